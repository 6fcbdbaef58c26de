"""The solver for any kernel. `solver.py` holds the algorithm; the other modules hold its tuning."""
