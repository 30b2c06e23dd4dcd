import pickle
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.datasets import make_circles, make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score
from sklearn.preprocessing import scale

from gdssl_core import GDSSL, CollapseWarning, SafeGDSSL
from gdssl_core.estimators.baseline import logistic_baseline
from gdssl_core.model.trust import ensemble
from tests.benchmarks.own_tables import relevant_features
from tests.support import literal
from tests.support.sklearn_checks import assert_passes_estimator_checks

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")
X, Z, Y, TRUTH = literal.two_views(0)


def first_labels(truth, count):
    y = np.full(len(truth), -1)
    for code in np.unique(truth):
        y[np.flatnonzero(truth == code)[:count]] = code
    return y


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("model", [SafeGDSSL(), logistic_baseline()], ids=["safe", "baseline"])
def test_it_passes_scikit_learns_checks(model):
    assert_passes_estimator_checks(model)


def test_the_baseline_is_balanced_logistic_regression_on_the_labelled_rows():
    y = np.where(np.arange(60) < 25, np.minimum(TRUTH, 1), -1)
    peer = LogisticRegression(class_weight="balanced").fit(X[:25], y[:25])
    assert_allclose(logistic_baseline().fit(X, y).predict_proba(X), peer.predict_proba(X))


@settings(max_examples=5)
@given(st.integers(0, 999))
def test_units_and_origins_change_no_probability(seed):
    rng = np.random.default_rng(seed)
    raw_X, raw_Z = ((one + 50) * 10.0 ** rng.integers(-4, 5, one.shape[1]) for one in (X, Z))
    found = SafeGDSSL().fit(raw_X, Y, raw_Z).predict_proba(raw_X)
    assert_allclose(found, SafeGDSSL().fit(X, Y, Z).predict_proba(X), atol=1e-3)


def test_sparse_input_frames_text_labels_and_pickles_give_the_same_answers():
    expected, names = SafeGDSSL().fit(X, Y, Z).predict_proba(X), np.array(["a", "b", "c", None])
    for form in sparse.csr_array, pd.DataFrame:
        model = pickle.loads(pickle.dumps(SafeGDSSL().fit(form(X), names[Y], form(Z))))
        assert_allclose(model.predict_proba(form(X)), expected, atol=1e-3)
        assert_array_equal(model.predict(form(X)), names[expected.argmax(axis=1)])


@settings(max_examples=12)
@given(
    st.integers(0, 999),
    st.integers(2, 30),
    st.sampled_from([0, 0.3, 1]),
    st.sampled_from([0, 0.5, 1]),
    st.sampled_from([1, 2, 50]),
)
def test_any_small_table_gets_probabilities_and_trust(seed, rows, labelled, privileged, values):
    rng = np.random.default_rng(seed)
    X, Z = rng.integers(values, size=(2, rows, 2)).astype(float)
    y, seen = (
        np.where(rng.random(rows) < labelled, rng.integers(3, size=rows), -1),
        rng.random(rows),
    )
    y[:2], seen = [0, 1], (seen < privileged) | (seen == seen.min())
    Z[~seen] = np.nan
    with warnings.catch_warnings(action="ignore", category=CollapseWarning):
        model = SafeGDSSL().fit(X, y, Z, seen)
    assert_allclose(model.predict_proba(X).sum(axis=1), 1)
    assert 0 <= model.trust_ <= 1


@pytest.mark.parametrize("labels", [1, 5])
def test_a_teacher_of_noise_spoils_nothing_and_the_reason_says_so(labels):
    rng, truth = np.random.default_rng(0), np.arange(120) % 2
    X, noise = 4 * truth[:, None] + rng.normal(size=(120, 2)), rng.normal(size=(120, 1))
    model = SafeGDSSL().fit(X, first_labels(truth, labels), noise)
    assert model.score(X, truth) > 0.97
    assert "mostly ignored" in model.reason_
    assert ("one label" in model.reason_) == (labels == 1)


@pytest.mark.slow
def test_a_good_teacher_helps_though_some_rows_lack_its_features():
    rng, truth = np.random.default_rng(0), np.arange(600) % 2
    X = np.c_[truth[:, None] + rng.normal(size=(600, 5)), rng.normal(size=(600, 30))]
    Z, seen = 5 * truth[:300, None] + rng.normal(size=(300, 2)), np.arange(300) % 5 < 4
    Z[~seen], y = np.nan, first_labels(truth[:300], 3)
    taught, alone = SafeGDSSL().fit(X[:300], y, Z, seen), SafeGDSSL().fit(X[:300], y)
    assert taught.score(X[300:], truth[300:]) > alone.score(X[300:], truth[300:]) + 0.05
    assert "guess the missing labels" in taught.reason_
    assert (alone.trust_, alone.reason_) == (0, "No privileged features were given.")


def test_a_rare_class_is_found_as_well_as_by_balanced_logistic_regression():
    X, truth = make_classification(500, 6, weights=[0.85], n_clusters_per_class=1, random_state=0)
    y = np.where(np.arange(500) < 50, truth, -1)
    found, peer = (
        balanced_accuracy_score(truth, model.fit(X, y).predict(X))
        for model in (SafeGDSSL(), logistic_baseline())
    )
    assert found > max(peer - 0.03, 0.8)


def test_with_every_row_labelled_a_good_teacher_corrects_wrong_labels_and_noise_does_no_harm():
    rng, truth = np.random.default_rng(0), np.arange(1150) % 3
    X = np.c_[2 * np.eye(3)[truth], np.zeros((1150, 20))] + rng.normal(size=(1150, 23))
    Z = 5 * np.eye(3)[truth[:150]] + rng.normal(size=(150, 3))
    y = np.where(rng.random(150) < 0.4, rng.integers(3, size=150), truth[:150])
    models = [SafeGDSSL().fit(X[:150], y, one) for one in (None, Z, rng.permutation(Z))]
    alone, taught, misled = (model.score(X[150:], truth[150:]) for model in models)
    assert taught > alone + 0.02
    assert misled == pytest.approx(alone, abs=0.005)
    assert "doubtful labels" in models[1].reason_


def test_a_sample_of_the_rows_is_enough_to_learn_a_curve(monkeypatch):
    monkeypatch.setattr(ensemble, "KERNEL_ROWS", 150)
    monkeypatch.setattr(ensemble, "ROWS_AT_A_TIME", 70)
    X, truth = make_circles(400, noise=0.08, factor=0.3, random_state=0)
    seen = np.arange(400) % 3 > 0
    model = SafeGDSSL().fit(X, first_labels(truth, 10), (X**2).sum(axis=1, keepdims=True), seen)
    assert model.score(X, truth) > 0.95
    assert model.trust_ > 0.2


def test_a_sample_keeps_a_rare_class_and_leaves_room_for_unlabelled_rows():
    labels = np.repeat([-1, 0, 1], [50_000, 50_000, 3])
    assert np.bincount(labels[ensemble._sample(labels, 0)] + 1).tolist() == [2000, 2000, 3]


def test_a_table_of_categories_leaves_no_row_unreached():
    rng = np.random.default_rng(0)
    answers = rng.integers(3, size=(400, 2))
    X, truth = np.eye(3)[answers].reshape(400, 6), (answers[:, 0] > 0).astype(int)
    y = first_labels(truth, 4)
    with pytest.warns(UserWarning, match="Repeated rows .* SafeGDSSL"):
        GDSSL(class_weight="balanced").fit(X, y)
    assert SafeGDSSL().fit(X, y).score(X, truth) == 1


def test_one_label_for_each_of_many_classes_needs_no_warning():
    X, y = np.tile(np.eye(25), (2, 1)), np.r_[range(25), [-1] * 25]
    for model in SafeGDSSL(), logistic_baseline():
        assert_array_equal(model.fit(X, y).predict(X[25:]), range(25))


def test_with_every_label_right_a_teacher_that_knows_the_relevant_features_still_helps():
    with_z, shuffled, without = np.mean([relevant_features(seed) for seed in (200, 201)], axis=0)
    assert with_z > without + 5
    assert abs(shuffled - without) < 1


@pytest.mark.slow
def test_clusters_that_are_not_the_classes_cost_little_with_three_labels_a_class():
    truth, leads = np.arange(240) % 2, []
    for seed in range(40):
        rng = np.random.default_rng(seed)
        of_class = 3 * truth + rng.normal(size=240)
        clusters = 6 * rng.normal(size=(4, 3))[rng.integers(4, size=240)]
        X, y = scale(np.c_[of_class, clusters + rng.normal(size=(240, 3))]), first_labels(truth, 3)
        with warnings.catch_warnings(action="ignore", category=CollapseWarning):
            safe, peer = SafeGDSSL().fit(X, y), logistic_baseline().fit(X, y)
        leads.append(safe.score(X[6:], truth[6:]) - peer.score(X[6:], truth[6:]))
    assert np.mean(leads) > -0.03
