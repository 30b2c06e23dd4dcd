"""The paper's baselines and the kernel learner, each against its own optimality conditions."""

import re

import numpy as np
import piqp
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import make_blobs, make_moons
from sklearn.metrics.pairwise import euclidean_distances, rbf_kernel

from gdssl_core import GDSSL, LPDGL, L2SVMPlus, LapRLS, ReLISH, SVMPlus, knn_graph
from gdssl_core.common.labels import label_matrix, one_hot
from gdssl_core.scene import Scene
from gdssl_core.scene.settings import Settings
from gdssl_core.studies.comparison import compare
from tests.support.sklearn_checks import assert_passes_estimator_checks

PULLS = {ReLISH: lambda d: 1 / d, LPDGL: lambda d: 1 - d / d.sum()}
SEEDS = st.integers(0, 10_000)


def problem(seed, labels=18):
    X, truth = make_blobs(60, 4, centers=3, cluster_std=4, random_state=seed, shuffle=False)
    order = np.arange(60).reshape(3, 20).T.ravel()
    X, truth = X[order] / 5, truth[order]
    Z = truth[:, None] + np.random.default_rng(seed).normal(size=(60, 2))
    return X, np.where(np.arange(60) < labels, truth, -1), Z


def penalty(kind, X, y):
    W = knn_graph(X).toarray()
    d = W.sum(axis=1)
    return np.diag(y >= 0) + 0.7 * (np.diag(d) - W) + 0.3 * np.diag(PULLS[kind](d))


@pytest.mark.parametrize("kind", PULLS)
@given(SEEDS)
def test_shrunken_methods_have_zero_gradient(kind, seed):
    X, y, _ = problem(seed)
    M, Y = penalty(kind, X, y), one_hot(y, 3)
    model = kind(smoothness=0.7, shrinkage=0.3, ridge=0.2, kernel="linear").fit(X, y)
    assert_allclose(M @ model.transductive_scores_, Y, atol=1e-7)
    assert_allclose(X.T @ (M @ X @ model.coef_.T - Y) + 0.2 * model.coef_.T, 0, atol=1e-8)
    assert_array_equal(model.transduction_, np.linalg.solve(M, Y).argmax(axis=1))


@pytest.mark.parametrize("kind", PULLS)
def test_shrunken_kernel_form_is_the_papers(kind):
    X, y, _ = problem(1)
    model = kind(smoothness=0.7, shrinkage=0.3, ridge=0.2, kernel="rbf", rbf_width=1).fit(X, y)
    S = np.linalg.solve(
        penalty(kind, X, y) @ rbf_kernel(X, gamma=0.5) + 0.2 * np.eye(60), one_hot(y, 3)
    )
    new = X[:9] + 0.3
    assert_allclose(model.decision_function(new), rbf_kernel(new, X, gamma=0.5) @ S, atol=1e-6)


def test_faint_scores_keep_their_top_class_along_a_chain():
    X, y = np.arange(400.0)[:, None], np.r_[0, np.full(398, -1), 1]
    assert_array_equal(ReLISH(2, 1.0).fit(X, y).transduction_, np.arange(400) >= 200)


def test_kernel_gdssl_has_zero_gradient():
    X, y, Z = problem(2)
    model = GDSSL(kernel="rbf", rbf_width=1, fit_intercept=False).fit(X, y, Z)
    W, K = knn_graph(X).toarray(), rbf_kernel(X, gamma=0.5)
    P, F = 0.4 * label_matrix(y, 3) + 0.6 * model.soft_labels_, model.decision_function(X)
    assert_allclose(K @ (F - P + 0.1 * (np.diag(W.sum(axis=1)) - W) @ F) + 0.1 * F, 0, atol=1e-6)


@pytest.mark.parametrize("kind", [GDSSL, LapRLS])
def test_a_kernel_follows_the_moons_and_a_line_cannot(kind):
    for seed in range(3):
        X, truth = make_moons(400, noise=0.07, random_state=seed)
        y = np.where(np.arange(400) < 30, truth, -1)
        line, curve = (kind(kernel=k).fit(X, y).score(X, truth) for k in ("linear", "rbf"))
        assert line < 0.92
        assert curve > 0.97


def grams(model, X, y, Z):
    def gram(rows):
        spread = euclidean_distances(rows, squared=True).mean()
        return rows @ rows.T if model.kernel == "linear" else rbf_kernel(rows, gamma=1 / spread)

    return gram(X[y >= 0]), gram(Z[y >= 0]), 2 * one_hot(y[y >= 0], 3) - 1


@given(SEEDS, st.sampled_from(["linear", "rbf"]), st.sampled_from([0.01, 1]))
def test_svm_plus_closes_its_duality_gap(seed, kernel, gamma):
    X, y, Z = problem(seed)
    model = SVMPlus(C=2, gamma=gamma, kernel=kernel).fit(X, y, Z)
    K, Ks, signs = grams(model, X, y, Z)
    margins, a = signs * model.decision_function(X[y >= 0]), signs * model.dual_coef_
    assert min(a.min(), model.slacks_.min(), (margins + model.slacks_ - 1).min()) > -1e-5
    centre = np.eye(len(K)) - 1 / len(K)
    for coef, slacks, total in zip(model.dual_coef_.T, model.slacks_.T, a.sum(axis=0), strict=True):
        # The smallest privileged function that gives these slacks.
        size = gamma * slacks @ np.linalg.pinv(centre @ Ks @ centre, 1e-13, True) @ slacks
        primal = (coef @ K @ coef + size) / 2 + 2 * slacks.sum()
        assert primal == pytest.approx(total - (coef @ K @ coef + size) / 2, rel=1e-3, abs=1e-5)


@given(SEEDS, st.sampled_from(["linear", "rbf"]))
def test_l2_svm_plus_meets_its_optimality_conditions(seed, kernel):
    X, y, Z = problem(seed)
    model = L2SVMPlus(C=2, gamma=0.1, kernel=kernel).fit(X, y, Z)
    _, Ks, signs = grams(model, X, y, Z)
    a = signs * model.dual_coef_
    slacks = np.linalg.solve(0.1 * np.eye(len(Ks)) + 2 * (Ks + 1), (Ks + 1) @ a)
    room = signs * model.decision_function(X[y >= 0]) + slacks - 1
    assert min(a.min(), room.min()) > -1e-6
    assert_allclose(room[a > 1e-9], 0, atol=1e-6)


def test_a_comparison_says_once_and_in_the_apps_words_that_svm_plus_failed(monkeypatch):
    solvers, make = [], piqp.DenseSolver

    def impatient():
        solvers.append(solver := make())
        solver.settings.max_iter = 1
        return solver

    monkeypatch.setattr(piqp, "DenseSolver", impatient)
    scenes = [Scene(Settings(dataset="blobs", size=61, seed=61))]
    for _ in range(2):
        (refusal,) = compare(["svm_plus"], scenes)[1].values()
        assert "found no solution" in refusal
        assert not re.search("gamma|PIQP|Standardise", refusal)
    assert len(solvers) == 1
    X, y, Z = problem(0)
    with pytest.raises(ValueError, match="found no solution") as caught:
        SVMPlus().fit(X, y, Z)
    assert "larger gamma" in caught.value.__notes__[0]


@pytest.mark.parametrize("kind", [SVMPlus, L2SVMPlus])
def test_the_machines_use_privileged_features_and_no_unlabelled_row(kind):
    X, y, Z = problem(0)
    scores = kind().fit(X, y, Z).decision_function(X)
    assert_allclose(kind().fit(X[:18], y[:18], Z[:18]).decision_function(X), scores)
    assert not np.allclose(kind().fit(X, y, Z[::-1]).decision_function(X), scores, atol=1e-3)


@pytest.mark.parametrize(
    "estimator", [ReLISH(), LPDGL(), SVMPlus(), L2SVMPlus(), GDSSL(kernel="rbf")], ids=repr
)
@pytest.mark.slow
def test_estimator_checks(estimator):
    assert_passes_estimator_checks(estimator)
