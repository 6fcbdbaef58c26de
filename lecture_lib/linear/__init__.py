"""Logistic regression. Read `logistic.py` for the model, then `objective.py`, then `solver.py`."""
