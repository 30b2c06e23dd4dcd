import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import sparse

from gdssl_core import GDSSL, knn_graph
from tests.support import literal

seeds = st.integers(0, 10_000)


@given(seeds, st.integers(2, 40), st.integers(1, 50), st.sampled_from(["local", 0.5, 3.0]))
def test_graph_matches_the_definition(seed, n, k, width):
    X = np.random.default_rng(seed).normal(size=(n, 3))
    assert_allclose(knn_graph(X, k, width).toarray(), literal.graph(X, k, width), atol=1e-12)


@given(seeds, st.integers(1, 8), st.sampled_from([np.asarray, sparse.csr_matrix, np.float32]))
def test_ties_and_duplicates_go_to_the_earlier_row(seed, k, form):
    X = np.random.default_rng(seed).integers(0, 3, size=(40, 2))
    assert_allclose(knn_graph(form(X), k).toarray(), literal.graph(X, k), atol=1e-12)


def test_clusters_far_from_the_origin_and_from_each_other_keep_their_neighbours():
    X = np.random.default_rng(0).normal(size=(80, 5))
    X[:40] += 1e9
    assert_allclose(knn_graph(X, 5).toarray(), literal.graph(X, 5), atol=1e-12)


def test_unsigned_pixels_do_not_wrap_around():
    X = np.random.default_rng(0).integers(0, 256, size=(30, 6))
    assert_allclose(knn_graph(X.astype(np.uint8), 4).toarray(), literal.graph(X, 4))


def test_one_row_has_no_edges():
    assert knn_graph([[1.0, 2.0]]).nnz == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"n_neighbors": 0}, "n_neighbors"),
        ({"n_neighbors": 2.5}, "n_neighbors"),
        ({"kernel_width": 0}, "kernel_width"),
        ({"kernel_width": "wide"}, "kernel_width"),
        ({"kernel_width": np.nan}, "kernel_width"),
        ({"X": [[0.0], [np.nan]]}, "NaN"),
        ({"X": [[0.0], [1e200]]}, "too large"),
        ({"X": [["a"], ["b"]]}, "numbers"),
        ({"X": [1.0, 2.0]}, "shape"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        knn_graph(**{"X": np.eye(3), **arguments})


def test_a_large_fit_holds_no_square_matrix():
    n = 10_000
    X, Z, y, _ = literal.two_views(0, n=n, d=20)
    tracemalloc.start()
    GDSSL().fit(X, y, X_privileged=Z)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < n * n
