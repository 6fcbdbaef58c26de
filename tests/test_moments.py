"""Sums and variances against NumPy on repeated rows."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.sparse import csr_array

from lecture_lib.moments import class_moments, class_sums


@pytest.mark.parametrize("form", [np.ascontiguousarray, np.asfortranarray, csr_array])
@pytest.mark.parametrize(("classes", "columns"), [(1, 3), (2, 3), (5, 3), (5, 4000)])
def test_each_class_has_the_moments_of_its_rows(form, classes, columns):
    rng = np.random.default_rng(0)
    y, weights, X = np.arange(300) % classes, rng.integers(1, 4, 300), 1.0 * rng.poisson(1, (300, columns))
    X[y == 0, 0] += 1e9
    parts = [X[y == k].repeat(weights[y == k], axis=0) for k in range(classes)]
    assert_allclose(class_sums(form(X), y, 1.0 * weights), [part.sum(axis=0) for part in parts])
    means, variances = class_moments(form(X), y, 1.0 * weights)
    assert_allclose(means, [part.mean(axis=0) for part in parts], rtol=1e-12)
    assert_allclose(variances, [part.var(axis=0) for part in parts], rtol=1e-9)
