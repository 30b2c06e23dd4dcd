import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.metrics import balanced_accuracy_score

from gdssl_core import GDSSL, GDSSLCV, CollapseWarning, Distilled, LapRLS, sweep
from gdssl_core.model.teachers import TEACHERS
from tests.support import literal


def uneven(seed):
    """Classes of 80% and 20%, with 40 and 10 labels."""
    X, truth = make_classification(1200, weights=[0.8], random_state=seed)
    y = np.full(600, -1)
    for code, count in enumerate([40, 10]):
        y[np.flatnonzero(truth[:600] == code)[:count]] = code
    return X[:600], y, X[600:], truth[600:]


@pytest.mark.parametrize(
    "model", [GDSSL(), GDSSLCV(), LapRLS(), Distilled(LogisticRegression())], ids=repr
)
def test_balanced_weights_reach_weighted_logistic_regression(model):
    model, gaps = clone(model).set_params(class_weight="balanced"), []
    for X, y, X_test, y_test in map(uneven, range(5)):
        peer = LogisticRegression(class_weight="balanced").fit(X[y >= 0], y[y >= 0])
        with warnings.catch_warnings(action="error"):
            ours = balanced_accuracy_score(y_test, model.fit(X, y).predict(X_test))
        gaps.append(ours - balanced_accuracy_score(y_test, peer.predict(X_test)))
    assert np.mean(gaps) > -0.03


def test_a_collapse_is_named_with_its_remedy_at_the_users_line():
    X, y, *_ = uneven(0)
    names = np.array(["well", "ill", None])[y]
    with pytest.warns(CollapseWarning, match='get "well", which has 80%.*"balanced"') as caught:
        GDSSL().fit(X, names)
    assert caught[0].filename == __file__


@pytest.mark.parametrize("weight", ["balanced", {0: 3.0}])
def test_without_a_graph_the_weighted_learner_is_scikit_learns(weight):
    X, y, X_test, _ = uneven(1)
    ours = LapRLS(smoothness=0, fit_intercept=False, class_weight=weight).fit(X, y)
    peer = RidgeClassifier(0.1, fit_intercept=False, class_weight=weight).fit(X[y >= 0], y[y >= 0])
    assert_allclose(ours.decision_function(X_test), peer.decision_function(X_test), atol=1e-9)


@pytest.mark.parametrize("teacher", TEACHERS)
def test_even_weights_change_nothing_and_a_heavy_class_gains_rows(teacher):
    X, Z, y, _ = literal.two_views(0)
    plain, even, heavy = (
        GDSSL(teacher=teacher, class_weight=weight).fit(X, y, Z)
        for weight in (None, {0: 1}, {2: 5})
    )
    assert_allclose(even.coef_, plain.coef_, atol=1e-9)
    assert (heavy.predict(X) == 2).sum() > (plain.predict(X) == 2).sum()


def test_a_sweep_follows_the_class_weights():
    X, y, X_test, y_test = uneven(0)
    model = GDSSL(class_weight="balanced", label_weight=0.7, temperature=0.1)
    grid = sweep(model, X, y, label_weights=[0.7], temperatures=[0.1], X_test=X_test, y_test=y_test)
    assert grid.test_accuracy[0, 0] == model.fit(X, y).score(X_test, y_test)


@pytest.mark.parametrize(
    ("weight", "cause"),
    [("even", "must be None"), ([1, 2], "dict"), ({7: 1}, "names 7"), ({0: 0}, "of 0 must be")],
)
def test_bad_weights_are_named(weight, cause):
    X, _, y, _ = literal.two_views(0)
    with pytest.raises(ValueError, match=cause):
        GDSSL(class_weight=weight).fit(X, y)
