import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import log_loss

from gdssl_core import (
    GDSSL,
    GDSSLCV,
    LPDGL,
    Distilled,
    GraphPropagation,
    LapRLS,
    ReLISH,
    load_example,
)
from tests.support import literal

pytestmark = pytest.mark.filterwarnings("ignore::gdssl_core.CollapseWarning")
MODELS = [GDSSL(), GDSSLCV(), LapRLS(), ReLISH(), LPDGL(induction="refit"), Distilled(Ridge())]


@given(
    st.sampled_from([*MODELS, GraphPropagation()]),
    st.integers(0, 999),
    st.integers(2, 4),
    st.integers(1, 5),
)
def test_probabilities_sum_to_one_and_agree_with_predict(model, seed, classes, labels):
    X, _, _, truth = literal.two_views(seed, classes=classes)
    model.fit(X, np.where(np.arange(60) < classes * labels, truth, -1))
    chances = model.predict_proba(3 * X)
    assert_allclose(chances.sum(axis=1), 1)
    assert chances.min() >= 0
    assert_array_equal(chances.argmax(axis=1), model.predict(3 * X))


@pytest.mark.parametrize("model", [GDSSL(), GDSSLCV(), Distilled(Ridge())], ids=repr)
def test_a_good_teacher_gives_a_lower_log_loss_than_logistic_regression(model):
    data = load_example("labels=3")
    given = data.y_train >= 0
    peer = LogisticRegression().fit(data.X_train[given], data.y_train[given])
    chances = model.fit(data.X_train, data.y_train, data.X_privileged).predict_proba(data.X_test)
    peers_loss = log_loss(data.y_test, peer.predict_proba(data.X_test))
    assert log_loss(data.y_test, chances) < 0.7 * peers_loss
    assert chances.max(axis=1).mean() == pytest.approx(
        model.score(data.X_test, data.y_test), abs=0.12
    )


@pytest.mark.parametrize("model", [GDSSL(kernel="rbf"), LapRLS(kernel="rbf")], ids=repr)
def test_labels_that_mean_nothing_give_even_probabilities_though_they_are_fitted(model):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(200, 30)), np.where(np.arange(200) < 80, np.arange(200) % 2, -1)
    assert model.fit(X, y).score(X, y) > 0.9
    assert model.predict_proba(rng.normal(size=(200, 30))).max(axis=1).mean() < 0.6


def test_calibration_changes_no_answer_and_can_be_switched_off():
    X, Z, y, _ = literal.two_views(0)
    plain = GDSSL(calibrate=False).fit(X, y, Z)
    assert_array_equal(plain.coef_, GDSSL().fit(X, y, Z).coef_)
    assert not hasattr(plain, "predict_proba")
    with pytest.warns(UserWarning, match="Fit it again"):
        pickle.loads(pickle.dumps(plain)).set_params(calibrate=True).predict_proba(X)


def test_a_model_that_needs_all_its_labels_still_fits():
    X, _, y, _ = literal.two_views(0)
    model = LapRLS(ridge=0, smoothness=0).fit(X, y)
    assert np.isfinite(model.predict_proba(X)).all()
