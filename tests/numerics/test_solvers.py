from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.sparse.linalg import spsolve

from gdssl_core import harmonic, knn_graph
from gdssl_core.model.graph import laplacian
from gdssl_core.numerics.solvers import clusters, grounded
from gdssl_core.numerics.solvers.flatness import is_large_and_flat
from tests.support import literal


@pytest.mark.parametrize("classes", [2, 15, 16, 40])
def test_the_compiled_solver_needs_no_fallback_on_an_ordinary_graph(classes, monkeypatch):
    _, Z, y, _ = literal.two_views(0, 700, classes=classes)
    W = knn_graph(Z)
    monkeypatch.setattr(grounded, "solve_by_clusters", None)
    assert_allclose(harmonic(W, y), literal.teacher(W.toarray(), y), atol=1e-6)


def test_visitors_who_solve_at_once_get_their_own_answers():
    def solve(seed):
        X, _, y, _ = literal.two_views(seed, 900, d=12, classes=20)
        return harmonic(knn_graph(X), y)

    with ThreadPoolExecutor(8) as pool:
        for seed, scores in enumerate(pool.map(solve, range(16))):
            assert_array_equal(scores, solve(seed))


def cloud(n, dimensions):
    return knn_graph(np.random.default_rng(0).random((n, dimensions)))


@pytest.mark.parametrize(("dimensions", "flat"), [(1, True), (2, True), (4, False)])
def test_lines_and_planes_are_flat(dimensions, flat):
    assert is_large_and_flat(cloud(12_000, dimensions)) == flat


def test_neither_many_dense_clusters_nor_one_beside_a_plane_are_flat():
    assert not is_large_and_flat(sparse.block_diag([cloud(600, 6)] * 20, format="csr"))
    assert not is_large_and_flat(sparse.block_diag([cloud(9000, 2), cloud(4000, 6)], format="csr"))


def test_a_large_plane_is_solved_directly_and_exactly(monkeypatch):
    W, y = cloud(12_000, 2), np.concatenate([np.arange(3), np.full(11_997, -1)])
    monkeypatch.setattr(clusters, "_iterate", None)
    exact = spsolve(laplacian(W)[3:, 3:].tocsc(), W[3:, :3].toarray())
    assert_allclose(harmonic(W, y)[3:], exact, atol=1e-9)
