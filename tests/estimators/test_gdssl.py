import json
import pickle

import numpy as np
import pandas as pd
import pytest
import sklearn
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.io import loadmat
from scipy.special import softmax
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from gdssl_core import GDSSL, LapRLS
from gdssl_core.model import learner
from tests.support import literal
from tests.support.sklearn_checks import assert_passes_estimator_checks

seeds = st.integers(0, 10_000)


@given(seeds, st.floats(0, 1), st.floats(0.01, 10), st.floats(0, 2), st.sampled_from([4, 90]))
def test_gdssl_matches_the_literal_implementation(seed, weight, temperature, unlabelled, d):
    X, Z, y, _ = literal.two_views(seed, d=d)
    model = GDSSL(label_weight=weight, temperature=temperature, unlabeled_weight=unlabelled)
    model.fit(X, y, X_privileged=Z)
    S = softmax(literal.teacher(literal.graph(Z), y) / temperature, axis=1)
    P = weight * literal.label_matrix(y) + (1 - weight) * S
    theta = literal.theta(X, literal.graph(X), P, np.where(y == -1, unlabelled, 1))
    assert_allclose(model.soft_labels_, S, atol=1e-8)
    assert_allclose(model.coef_, theta[:-1].T, atol=1e-8)
    assert_allclose(model.intercept_, theta[-1], atol=1e-8)


@given(seeds, st.integers(2, 4))
def test_laprls_is_gdssl_that_ignores_the_unlabelled_rows(seed, classes):
    X, Z, y, _ = literal.two_views(seed, classes=classes)
    alone = LapRLS().fit(X, y)
    deaf = GDSSL(label_weight=1, unlabeled_weight=0).fit(X, y, X_privileged=Z)
    assert_allclose(alone.decision_function(X), deaf.decision_function(X), atol=1e-10)
    assert_allclose(alone.decision_function(X), (X @ alone.coef_.T + alone.intercept_).squeeze())


@given(seeds, st.floats(1e-6, 1e3))
def test_temperature_never_changes_the_teachers_top_class(seed, temperature):
    X, Z, y, _ = literal.two_views(seed)
    model = GDSSL(temperature=temperature).fit(X, y, X_privileged=Z)
    assert_array_equal(model.soft_labels_.argmax(axis=1), model.teacher_scores_.argmax(axis=1))
    assert_allclose(model.soft_labels_.sum(axis=1), 1)


@pytest.mark.parametrize("estimator", [GDSSL(), GDSSL(teacher="vote"), LapRLS()], ids=repr)
def test_scikit_learns_estimator_checks(estimator):
    assert_passes_estimator_checks(estimator)


@pytest.mark.parametrize("d", [4, 90])
@pytest.mark.parametrize("largest_dense", [4000, 3])
def test_sparse_input_gives_the_dense_result(d, largest_dense, monkeypatch):
    X, Z, y, _ = literal.two_views(0, d=d)
    expected = GDSSL().fit(X, y, X_privileged=Z).decision_function(X)
    monkeypatch.setattr(learner, "LARGEST_DENSE_SYSTEM", largest_dense)
    model = GDSSL().fit(sparse.csc_matrix(X), y, X_privileged=sparse.coo_array(Z))
    assert_allclose(model.decision_function(sparse.csr_matrix(X)), expected, atol=1e-7)


def test_data_frames_text_labels_and_pickling():
    X, Z, y, _ = literal.two_views(0)
    frame, names = pd.DataFrame(X, columns=list("abcd")), np.array(["ant", "bee", "cat", None])
    model = GDSSL().fit(frame, pd.Series(names[y], dtype="string"), X_privileged=pd.DataFrame(Z))
    restored = pickle.loads(pickle.dumps(model))
    assert_array_equal(restored.predict(frame), names[GDSSL().fit(X, y, Z).predict(X)])
    assert list(restored.feature_names_in_) == list("abcd")


@pytest.mark.parametrize("routing", [False, True])
def test_privileged_features_pass_through_a_pipeline_and_a_search(routing):
    X, Z, _, truth = literal.two_views(0, n=90)
    y = np.where(np.arange(90) % 2, -1, truth)
    pipeline = make_pipeline(StandardScaler(), GDSSL())
    with sklearn.config_context(enable_metadata_routing=routing):
        search = GridSearchCV(pipeline, {"gdssl__label_weight": [0.2, 0.8]}, cv=3)
        search.fit(X, y, **{"X_privileged" if routing else "gdssl__X_privileged": Z})
    taught = search.best_estimator_[-1].teacher_scores_
    assert_allclose(taught, GDSSL().fit(X, y, X_privileged=Z).teacher_scores_)
    assert search.score(X, y) == (search.predict(X) == y)[y != -1].mean()


def test_rows_without_privileged_values_are_left_out_of_the_teaching():
    X, Z, y, _ = literal.two_views(0)
    seen = np.arange(60) < 45
    Z[~seen] = np.nan
    model = GDSSL().fit(X, y, X_privileged=Z, has_privileged=seen)
    assert_array_equal(model.unreached_, ~seen)
    assert_allclose(model.teacher_scores_[seen], literal.teacher(literal.graph(Z[seen]), y[seen]))
    P = 0.4 * literal.label_matrix(y) + 0.6 * model.soft_labels_
    assert_allclose(model.coef_, literal.theta(X, literal.graph(X), P, seen * 1.0)[:-1].T)


RELEASED = {"teacher": "vote", "n_neighbors": 9, "kernel_width": 1000, "fit_intercept": False}


@pytest.mark.parametrize(
    ("parameters", "scale", "teacher_size", "expected"),
    [
        (RELEASED, 1, 64, (0.7756, 0.7550, 0.6800)),
        (RELEASED, 1, 32, (0.7475, 0.7150, 0.6800)),
        ({"kernel_width": 1000}, 1, 64, (0.7444, 0.7150, 0.6750)),
        ({}, 255, 64, (0.7831, 0.7600, 0.7875)),
    ],
)
def test_orl_reference_rows(shared_data, parameters, scale, teacher_size, expected):
    small = loadmat(shared_data / "orl" / "ORL_32x32.mat")
    X, truth = small["X"] / scale, small["gnd"].ravel().astype(int)
    Z = loadmat(shared_data / "orl" / f"ORL_{teacher_size}x{teacher_size}.mat")["X"] / scale
    untaught = {name: value for name, value in parameters.items() if name != "teacher"}
    rows = []
    for fold in json.loads((shared_data / "orl" / "author-folds.json").read_text()):
        train, test = fold["train"], fold["test"]
        y = np.where(np.isin(train, fold["labelled"]), truth[train], -1)
        model = GDSSL(**parameters).fit(X[train], y, X_privileged=Z[train])
        alone = LapRLS(**untaught).fit(X[train], y)
        scored = [(model, train), (model, test), (alone, test)]
        rows.append([fitted.score(X[part], truth[part]) for fitted, part in scored])
    assert_allclose(np.mean(rows, axis=0), expected, atol=6e-5)


@pytest.mark.parametrize("dtype", [np.float32, np.uint8])
@pytest.mark.parametrize("transformer", [None, StandardScaler()])
def test_narrow_arrays_give_what_their_float64_copies_give(dtype, transformer):
    X, Z, y, _ = literal.two_views(0, 200)
    X, Z = (np.abs(20 * view).astype(dtype) for view in (X, Z * np.linspace(0.2, 1, Z.shape[1])))
    narrow, wide = (
        GDSSL(privileged_transformer=transformer).fit(X.astype(kind), y, Z.astype(kind))
        for kind in (dtype, float)
    )
    # A transformer gets the array as it was given, and may compute in its type.
    rounding = 1e-6 if transformer else 0
    assert_allclose(narrow.teacher_scores_, wide.teacher_scores_, rtol=0, atol=rounding)
    assert_allclose(narrow.coef_, wide.coef_, rtol=0, atol=rounding)
