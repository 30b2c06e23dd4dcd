from concurrent.futures import ThreadPoolExecutor

import pytest
from numpy.testing import assert_allclose, assert_array_equal

from gdssl_core import harmonic, knn_graph
from gdssl_core.numerics.solvers import grounded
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
