"""Mending a proof that only the noise in c spoils."""

import numpy as np

from lecture_lib.solvers import primal
from lecture_lib.solvers.dual import Dual


def test_noise_in_the_free_coefficients_does_not_cost_the_proof(monkeypatch):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(300, 4))
    problem = Dual.regression(X.sum(axis=1) + rng.normal(size=300), C=1, epsilon=0.1)
    clean = primal.PrimalSolver(X * 1e14).solve(problem, tol=1e-3)
    snap = primal.snap

    def spoiled(problem, c, largest):
        """Until it is realigned, c is off in its eighth digit."""
        c = snap(problem, c, largest)
        return c * (1 + 1e-8 * ((problem.lo < c) & (c < problem.hi)))

    def realigned(solver, A, found):
        assert found.gap > 0.5
        monkeypatch.setattr(primal, "snap", snap)
        return realign(solver, A, found)

    realign = primal.PrimalSolver._realign
    monkeypatch.setattr(primal, "snap", spoiled)
    monkeypatch.setattr(primal.PrimalSolver, "_realign", realigned)
    found = primal.PrimalSolver(X * 1e14).solve(problem, tol=1e-3)
    assert primal.snap is snap and found.gap < 1e-9
    assert np.allclose(found.w, clean.w, rtol=1e-9, atol=0)
