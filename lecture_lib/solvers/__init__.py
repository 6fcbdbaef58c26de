"""The dual problem behind every support vector machine, and the solvers for it.

Read `dual.py` (the problem), `smo.py` (the plainest solver) and `solve.py` (which solver runs) first. Each
fast solver has a folder, in which `solver.py` holds the algorithm. `docs/solvers.md` is a guide to the rest.
"""
