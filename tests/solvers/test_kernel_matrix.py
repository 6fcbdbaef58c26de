import threading
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.metrics.pairwise import rbf_kernel
from threadpoolctl import threadpool_info

import lecture_lib as ll
from lecture_lib import kernels
from lecture_lib.solvers import threads
from lecture_lib.solvers.fast_gaussian import FastGaussian
from lecture_lib.solvers.kernel_matrix import CachedMatrix
from lecture_lib.solvers.points import centre_of
from lecture_lib.solvers.tiles import kernel_sums

rng = np.random.default_rng(0)


@pytest.mark.parametrize("form", [np.asarray, csr_array])
@pytest.mark.parametrize("density", [0.005, 0.1, 0.9])
def test_sums_over_tiles_are_those_of_the_whole_matrix(form, density):
    X = rng.normal(1, size=(700, 200)) * (rng.random((700, 200)) < density)
    points, c = form(X), rng.normal(size=700)
    for kernel, K in [
        (kernels.Linear(), X @ X.T),
        (kernels.Polynomial(5, 0.01, 2.0), (0.01 * X @ X.T + 2) ** 5),
        (FastGaussian(0.01, centre_of(points)), rbf_kernel(X, gamma=0.01)),
        (kernels.Gaussian(0.01), rbf_kernel(X, gamma=0.01)),
    ]:
        sums = kernel_sums(kernel, points, kernel.prepare(points), c)
        np.testing.assert_allclose(sums, K @ c, atol=1e-8)


def test_a_full_cache_forgets_rows_without_mixing_them_up():
    X = rng.normal(size=(700, 70))
    K, cache = X @ X.T, CachedMatrix(kernels.Linear(), X, budget=0)
    assert len(cache.values) < 700
    for count in [100, 300, 50, 700, 200]:
        rows, c = rng.choice(700, count), rng.normal(size=count)
        np.testing.assert_allclose(cache.times(rows, c), K[:, rows] @ c, atol=1e-9)
        np.testing.assert_allclose(cache.block(rows), K[np.ix_(rows, rows)], atol=1e-9)


def test_an_interrupt_drops_the_remaining_tiles():
    done = []

    def work(item):
        done.append(item)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        threads.for_each(work, range(1000))
    assert len(done) < 20


def test_a_fit_leaves_the_blas_threads_as_they_were():
    before = threadpool_info()
    ll.SVC().fit(*ll.datasets.moons())
    assert threadpool_info()[: len(before)] == before


def test_results_do_not_depend_on_the_number_of_cores(monkeypatch):
    X, y = ll.datasets.moons(3000, noise=0.4)
    together = ll.SVC().fit(X, y).alpha_
    monkeypatch.setattr(threads, "_cores", lambda: 1)
    assert np.array_equal(ll.SVC().fit(X, y).alpha_, together)


class BlasWithALimitForEachThread(threading.local):
    """As MKL has."""

    num_threads = 8

    def set_num_threads(self, count):
        self.num_threads = count


def test_every_helper_thread_limits_its_own_blas(monkeypatch):
    blas, both_busy, seen = BlasWithALimitForEachThread(), threading.Barrier(2, timeout=20), {}
    monkeypatch.setattr(threads, "_blas", lambda: SimpleNamespace(lib_controllers=[blas]))
    monkeypatch.setattr(threads, "_cores", lambda: 2)

    def work(_):
        both_busy.wait()
        seen[threading.get_ident()] = blas.num_threads

    with threads.serial_blas():
        threads.for_each(work, range(2))
    assert list(seen.values()) == [1, 1] and blas.num_threads == 8
