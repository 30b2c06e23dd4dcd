import networkx
import numpy as np
import pytest
from autograd import grad
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from scipy.optimize import approx_fprime
from sklearn.datasets import make_blobs

from gdssl_core import GCN, knn_graph
from gdssl_core.common.errors import InputError
from gdssl_core.model.neural.graph_network import mixing_matrix, scores
from gdssl_core.scene.sampling import hide_labels
from tests.support.sklearn_checks import assert_passes_estimator_checks

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
CHAIN = np.eye(4, k=1) + np.eye(4, k=-1)


def blobs():
    X, truth = make_blobs(90, centers=[[5, 5], [12, 5], [8, 12]], random_state=0)
    return X, hide_labels(truth, 3, 0), truth


@pytest.mark.slow
def test_passes_scikit_learns_checks():
    assert_passes_estimator_checks(GCN(max_iter=40))


def test_two_layers_follow_the_formula_and_its_gradient():
    rng = np.random.default_rng(0)
    x, layers = rng.normal(size=(4, 3)), [rng.normal(size=s) for s in [(3, 5), 5, (5, 2), 2]]
    root = np.diag(np.array([2, 3, 3, 2]) ** -0.5)
    S = root @ (CHAIN + np.eye(4)) @ root
    mixing = mixing_matrix(sparse.csr_array(CHAIN))

    def with_first(first):
        return scores([first.reshape(3, 5), *layers[1:]], mixing, sparse.csr_array(x), 0.0, rng)

    expected = S @ np.maximum(S @ x @ layers[0] + layers[1], 0) @ layers[2] + layers[3]
    assert with_first(layers[0]) == pytest.approx(expected)

    def loss(first):
        return (with_first(first) ** 2).sum()

    start = layers[0].ravel()
    assert grad(loss)(start) == pytest.approx(approx_fprime(start, loss), abs=1e-4)


def test_without_a_graph_it_builds_the_neighbour_graph():
    X, y, truth = blobs()
    built, passed = (GCN(random_state=0).fit(X, y, graph=g) for g in (None, knn_graph(X)))
    assert np.array_equal(built.label_distributions_, passed.label_distributions_)
    assert np.mean(built.transduction_ == truth) > 0.95
    assert np.array_equal(built.predict(X), built.transduction_)
    assert built.predict([[4, 4], [13, 4], [8, 13]]).tolist() == [0, 1, 2]


@pytest.mark.parametrize("layers", [1, 2, 3])
def test_a_node_hears_from_as_many_edges_away_as_there_are_layers(layers):
    """A first step of no size leaves the same weights, whatever the features."""
    model = GCN(layers, max_iter=1, learning_rate=1e-30, random_state=0)
    chain, X, y = np.eye(7, k=1) + np.eye(7, k=-1), np.eye(7), [-1] * 5 + [0, 1]
    before = model.fit(X, y, graph=chain).label_distributions_
    X[0] *= -1
    moved = np.abs(model.fit(X, y, graph=chain).label_distributions_ - before).max(axis=1)
    assert np.flatnonzero(moved > 1e-6).tolist() == list(range(layers + 1))


@settings(max_examples=10)
@given(
    st.integers(0, 99),
    st.sampled_from([sparse.csr_matrix, sparse.coo_array, sparse.csc_array]),
    st.sampled_from([1e-200, 1, 1e200]),
)
def test_neither_the_storage_nor_the_units_matter(seed, storage, unit):
    X = np.random.default_rng(seed).integers(0, 3, size=(4, 5)).astype(float)
    y, model = ["a", None, None, "b"], GCN(max_iter=5, random_state=seed)
    expected, stored = model.fit(X, y, graph=CHAIN).label_distributions_, storage(unit * X)
    found = model.fit(stored, y, graph=storage(unit * CHAIN + np.eye(4))).label_distributions_
    assert found == pytest.approx(expected, abs=1e-4)
    assert np.array_equal(stored.toarray(), unit * X)


def test_a_column_far_from_zero_does_not_drown_the_others():
    X, y, truth = blobs()
    model = GCN(random_state=0).fit(np.c_[X + 100, np.full(90, 2020)], y)
    assert np.mean(model.transduction_ == truth) > 0.95


def test_a_fitted_model_does_not_follow_later_changes_to_X():
    X, y, _ = blobs()
    given = X.copy()
    model = GCN(max_iter=20, random_state=0).fit(given, y)
    given *= -1
    assert np.array_equal(model.predict(X), model.transduction_)


def test_no_edges_and_no_features_still_give_probabilities():
    model = GCN(max_iter=5).fit(np.zeros((4, 2)), [0, 1, -1, -1], graph=np.zeros((4, 4)))
    assert model.label_distributions_.sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize(
    ("graph", "cause"),
    [
        (np.triu(CHAIN), "graph is not symmetric"),
        (-CHAIN, "graph has a negative edge"),
        (CHAIN[:3, :3], "X has 4 rows but graph has 3"),
        (CHAIN[:, :2], "graph must be square"),
        (networkx.path_graph(4), "to_scipy_sparse_array"),
    ],
)
def test_a_bad_graph_is_named(graph, cause):
    with pytest.raises(InputError, match=cause):
        GCN().fit(np.eye(4), [0, 1, -1, -1], graph=graph)


@pytest.mark.parametrize("wrong", [{"n_layers": 0}, {"dropout": 1}, {"n_hidden": 1.5}])
def test_a_bad_parameter_is_named(wrong):
    with pytest.raises(InputError, match=f"{next(iter(wrong))} must be"):
        GCN(**wrong).fit(np.eye(4), [0, 1, -1, -1])
