import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

from gdssl_core import UnreachedWarning, harmonic, knn_graph
from gdssl_core.model.teachers import TEACHERS, teach
from tests.support import literal

seeds = st.integers(0, 10_000)


@given(seeds, st.sampled_from([30, 300]))
def test_harmonic_matches_the_dense_closed_form(seed, n):
    _, Z, y, _ = literal.two_views(seed, n)
    W = knn_graph(Z)
    F = harmonic(W, y)
    assert_allclose(F, literal.teacher(W.toarray(), y), atol=1e-6)
    assert_allclose(F.sum(axis=1), 1, atol=1e-6)


@given(seeds, st.sampled_from([1e-200, 1e200]))
def test_reordering_points_and_rescaling_weights_change_nothing(seed, scale):
    _, Z, y, _ = literal.two_views(seed, 240)
    W, order = knn_graph(Z), np.random.default_rng(seed).permutation(240)
    assert_allclose(
        harmonic(scale * W[order][:, order], y[order]), harmonic(W, y)[order], atol=1e-5
    )


@given(seeds, st.sampled_from([3, 12, 40, 250]))
def test_weights_over_many_orders_of_magnitude_match_exact_arithmetic(seed, decades):
    rng = np.random.default_rng(seed)
    linked = np.triu(rng.random((12, 12)) < 0.25, 1) | np.eye(12, k=1, dtype=bool)
    W = linked * 10 ** -rng.uniform(0, decades, (12, 12))
    y = rng.permutation([0, 1, 2] + [-1] * 9)
    assert_allclose(harmonic(W + W.T, y), literal.exact_teacher(W + W.T, y), atol=1e-8)


@pytest.mark.parametrize("n", [300, 30_000])
def test_scores_are_linear_along_a_chain(n):
    assert_allclose(harmonic(*literal.chain(n))[:, 1], np.linspace(0, 1, n), atol=1e-6)


@pytest.mark.parametrize("decades", [4, 30, 200])
def test_an_uneven_chain_follows_its_resistances(decades):
    weights = 10 ** -np.random.default_rng(0).uniform(0, decades, 2999)
    along = np.concatenate([[0], np.cumsum(1 / weights)])
    assert_allclose(harmonic(*literal.chain(3000, weights))[:, 1], along / along[-1], atol=1e-6)


@pytest.mark.parametrize("size", [150, 2500])
@pytest.mark.parametrize("faintness", [1e-7, 1e-12, 1e-30, 1e-280])
def test_a_faintly_attached_cluster_takes_the_mean_of_its_links(size, faintness):
    rng = np.random.default_rng(0)
    main, cluster = (knn_graph(rng.normal(size=(size, 12))) for _ in range(2))
    y = np.concatenate([[0, 1], np.full(2 * size - 2, -1)])
    inside = harmonic(main, y[:size])
    W = sparse.block_diag([main, cluster], format="lil")
    W[0, size] = W[size, 0] = faintness
    W[7, size + 5] = W[size + 5, 7] = 3 * faintness
    F = harmonic(W, y)
    assert_allclose(F[:size], inside, atol=1e-5)
    assert_allclose(F[size:], np.tile((inside[0] + 3 * inside[7]) / 4, (size, 1)), atol=1e-5)


def test_points_without_a_path_keep_equal_scores_and_are_counted():
    with pytest.warns(UnreachedWarning, match="2 of 4"):
        F = harmonic(knn_graph([[0], [1], [100], [101]], 1), [0, 1, -1, -1])
    assert_array_equal(F, [[1, 0], [0, 1], [0.5, 0.5], [0.5, 0.5]])


def test_self_loops_and_stored_zeros_are_no_edges():
    W = sparse.csr_array(([5.0, 0.0, 0.0, 1.0, 1.0], ([2, 0, 2, 1, 3], [2, 2, 0, 3, 1])))
    with pytest.warns(UnreachedWarning, match="1 of 4"):
        assert_array_equal(harmonic(W, [0, 1, -1, -1])[2:], [[0.5, 0.5], [0, 1]])


@pytest.mark.parametrize(
    ("W", "cause"),
    [
        ([[0, -1, 0], [-1, 0, 1], [0, 1, 0]], "negative edge weight"),
        ([[0, 1, 0], [0, 0, 1], [0, 1, 0]], "not symmetric"),
        ([[0, np.nan, 0], [np.nan, 0, 1], [0, 1, 0]], "NaN"),
        (np.ones((3, 2)), "square"),
        (np.ones((4, 4)), "4 rows but y has 3"),
    ],
)
def test_bad_graphs_are_named(W, cause):
    with pytest.raises(ValueError, match=cause):
        harmonic(W, [0, 1, -1])


@given(seeds)
def test_vote_is_the_top_class_of_the_damped_system(seed):
    _, Z, y, _ = literal.two_views(seed)
    W = knn_graph(Z)
    expected = literal.teacher(W.toarray(), y, damping=1000).argmax(axis=1)
    assert_array_equal(teach("vote", W, y).scores, np.eye(3)[expected])


def test_vote_does_not_underflow_far_from_the_labels():
    assert_array_equal(teach("vote", *literal.chain(600)).answers, np.repeat([0, 1], 300))


@pytest.mark.parametrize("name", TEACHERS)
def test_every_teacher_accepts_a_fully_labelled_graph(name):
    y = np.array([0, 0, 1, 1])
    assert_array_equal(teach(name, literal.chain(4)[0], y).answers, y)


@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize("problem", ["cloud", "chain"])
def test_snapshots_are_the_true_iterates_and_end_at_the_closed_form(problem, compiled, monkeypatch):
    monkeypatch.setattr("gdssl_core.numerics.compiled.worth_using", lambda _: compiled)
    _, Z, y, _ = literal.two_views(0, 300)
    W, y = (knn_graph(Z), y) if problem == "cloud" else literal.chain(80)
    limit = harmonic(W, y)
    snapshots = dict(TEACHERS["harmonic"].iterate(W, y, limit))
    F, free = np.where((y == -1)[:, None], 0, limit), y == -1
    for step in range(max(snapshots) + 1):
        if step in snapshots:
            assert_allclose(snapshots[step], F, atol=2e-6)
        F[free] = (W @ F / W.sum(axis=1)[:, None])[free]
    assert max(snapshots) > 100
    assert_allclose(snapshots[max(snapshots)], limit, atol=0.004)
