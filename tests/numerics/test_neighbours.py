import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist

from gdssl_core import ApproximateNeighboursWarning, knn_graph
from gdssl_core.numerics import neighbours

DISTORTIONS = {
    "plain": lambda X: X,
    "far from the origin": lambda X: X + 1e8,
    "far apart": lambda X: X + 1e7 * (np.arange(len(X)) % 2)[:, None],
    "tiny": lambda X: X * 1e-100,
    "huge": lambda X: X * 1e100,
    "one outlier": lambda X: np.vstack([X[1:], X[0] * 1e25]),
    "ties": np.round,
    "duplicates": lambda X: X[np.arange(len(X)) % 7],
    "sorted": lambda X: np.cumsum(np.abs(X), axis=0),
}


def by_definition(X, count):
    squared = cdist(X, X, "sqeuclidean")
    np.fill_diagonal(squared, np.inf)
    order = np.argsort(squared, axis=1, kind="stable")[:, :count]
    return order, np.take_along_axis(squared, order, axis=1)


@pytest.mark.parametrize("distortion", DISTORTIONS)
@settings(max_examples=4)
@given(st.integers(0, 999), st.sampled_from([600, 1025, 2100]), st.sampled_from([2, 9, 40]))
def test_every_shortlist_ends_in_the_exact_neighbours(distortion, seed, n, width):
    X = DISTORTIONS[distortion](np.random.default_rng(seed).normal(size=(n, width)))
    found, (order, squared) = neighbours.find_neighbours(X, 10), by_definition(X, 10)
    assert_allclose(found.squared_distances, squared, rtol=1e-12)
    assert_array_equal(found.indices, order)


def test_many_equal_rows_link_to_their_earliest_copies():
    X = np.eye(8)[np.arange(20_000) % 8]
    found = neighbours.find_neighbours(X, 3)
    assert_array_equal(found.indices[[8, -1]], [[0, 16, 24], [7, 15, 23]])


def test_above_the_limit_the_user_is_told_the_measured_recall(monkeypatch):
    X = np.random.default_rng(0).normal(size=(900, 8))
    order, _ = by_definition(X, 17)
    monkeypatch.setattr(neighbours, "EXACT_UP_TO", 800)
    # A search that always misses the nearest of ten; the real one takes a minute to compile.
    monkeypatch.setattr(neighbours.shortlists, "by_descent", lambda *_: order[:, 1:])
    with pytest.warns(ApproximateNeighboursWarning, match=r"Above 800 rows.*90\.0%"):
        knn_graph(X)
