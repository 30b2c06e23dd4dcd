import warnings

import numpy as np
import pandas as pd
import pytest
import sklearn
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.semi_supervised import LabelPropagation, LabelSpreading, SelfTrainingClassifier
from sklearn.svm import SVC, SVR
from sklearn.tree import DecisionTreeClassifier

import gdssl_core as library
from gdssl_core import GDSSL, GDSSLCV, Distilled, UnreachedWarning, load_example, sweep
from tests.support import literal
from tests.support.sklearn_checks import assert_passes_estimator_checks

X, Z, Y, TRUTH = literal.two_views(0)
SEEN = np.arange(60) % 7 < 6
TAKE_Z = [GDSSL(), GDSSLCV(), library.SVMPlus(), library.L2SVMPlus(), Distilled(Ridge())]


def test_our_own_propagation_as_an_estimator_teaches_as_the_harmonic_teacher_does():
    named, given = (
        GDSSL(teacher=t).fit(X, Y, Z, SEEN) for t in ("harmonic", library.GraphPropagation())
    )
    assert_allclose(given.coef_, named.coef_, atol=1e-5)
    assert_array_equal(given.unreached_, ~SEEN)


@pytest.mark.parametrize("kind", [GDSSL, GDSSLCV, Distilled])
def test_scikit_learns_teacher_is_fitted_to_the_privileged_features_and_left_as_it_was(kind):
    teacher, names = LabelSpreading("knn"), np.array(["a", "b", "c", None])[Y]
    model = kind(teacher=teacher).fit(X, names, Z)
    assert not hasattr(teacher, "classes_")
    assert model.score(X, np.array(["a", "b", "c"])[TRUTH]) > 0.5
    if kind is not GDSSLCV:
        assert_allclose(model.teacher_scores_, teacher.fit(Z, Y).label_distributions_)


@pytest.mark.parametrize(
    ("teacher", "rows"),
    [
        (SelfTrainingClassifier(LogisticRegression()), slice(None)),
        (make_pipeline(StandardScaler(), LabelPropagation(gamma=1)), slice(None)),
        (library.TransductiveSVM(), slice(None)),
        (LogisticRegression(), Y >= 0),
        (SVC(), Y >= 0),
    ],
)
def test_any_kind_of_teacher_gives_its_own_answers(teacher, rows):
    answers = GDSSL(teacher=teacher).fit(X, Y, Z).soft_labels_.argmax(axis=1)
    assert_array_equal(answers, teacher.fit(Z[rows], Y[rows]).predict(Z))


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("model", [GDSSL(teacher=LabelSpreading("knn")), GDSSLCV(), Distilled()])
def test_unreached_rows_get_a_warning(model):
    apart = Z + 1e3 * (np.arange(60) >= 40)[:, None]
    with pytest.warns(UnreachedWarning, match="20 of 60") as caught:
        model.fit(X, Y, apart)
    assert (len(caught), caught[0].filename) == (1, __file__)
    assert model.unreached_.sum() == 20


def test_a_ridge_regressor_learns_what_gdssl_does_without_smoothness():
    shared = {"temperature": 0.3, "unlabeled_weight": 0.5, "class_weight": "balanced"}
    ours = GDSSL(smoothness=0, fit_intercept=False, **shared).fit(X, Y, Z, SEEN)
    theirs = Distilled(Ridge(0.1, fit_intercept=False), **shared).fit(X, Y, Z, SEEN)
    assert_allclose(theirs.decision_function(X), ours.decision_function(X), atol=1e-9)
    assert_allclose(theirs.predict_proba(X), ours.predict_proba(X), atol=1e-5)


@pytest.mark.parametrize("routing", [False, True])
def test_a_tree_in_a_pipeline_learns_the_soft_labels_by_heart(routing):
    learner = make_pipeline(StandardScaler(), DecisionTreeClassifier())
    with sklearn.config_context(enable_metadata_routing=routing):
        model = Distilled(learner, temperature=1).fit(X, Y, Z)
    assert_allclose(model.predict_proba(X)[Y < 0], model.soft_labels_[Y < 0])


@pytest.mark.parametrize(
    "learner",
    [
        RandomForestClassifier(20, random_state=0),
        SVC(),
        KNeighborsClassifier(),
        SVR(),
        KNeighborsRegressor(),
        make_pipeline(StandardScaler(), SVR()),
    ],
    ids=repr,
)
def test_learners_that_bend_part_the_rings(learner):
    data = load_example("data=circles&labels=2")
    model = Distilled(learner).fit(data.X_train, data.y_train, X_privileged=data.X_privileged)
    straight = GDSSL().fit(data.X_train, data.y_train, data.X_privileged)
    assert model.score(data.X_test, data.y_test) > straight.score(data.X_test, data.y_test) + 0.25
    assert_array_equal(model.predict_proba(data.X_test).argmax(axis=1), model.predict(data.X_test))


@pytest.mark.slow
def test_distilled_passes_scikit_learns_checks():
    assert_passes_estimator_checks(Distilled(LogisticRegression()))


@pytest.mark.parametrize("model", TAKE_Z, ids=repr)
def test_the_transformer_is_fitted_to_the_rows_that_have_privileged_values(model):
    raw = np.where(SEEN[:, None], Z * [1, 1000, 1], np.nan)
    before, scaled = raw.copy(), StandardScaler().fit_transform(raw)
    ours = clone(model).set_params(privileged_transformer=StandardScaler(copy=False))
    expected = model.fit(X, Y, scaled, SEEN).decision_function(X)
    assert_allclose(ours.fit(X, Y, raw, SEEN).decision_function(X), expected, atol=1e-5)
    assert_array_equal(raw, before)


@pytest.mark.parametrize("names", [[1, 2, 3], ["a", "b", "c"]])
@pytest.mark.parametrize(
    "around", [Distilled, lambda inner: GDSSL(teacher=inner), library.SelfTraining]
)
def test_an_inner_estimators_class_weights_name_the_users_classes(around, names):
    def scores(y, heavy):
        inner = make_pipeline(StandardScaler(), LogisticRegression(class_weight={heavy: 50}))
        found = around(inner).fit(X, y).decision_function(X)
        assert inner[-1].class_weight == {heavy: 50}
        return found

    named = [names[code] if code >= 0 else None for code in Y]
    with warnings.catch_warnings(action="ignore", category=library.CollapseWarning):
        assert_allclose(scores(named, names[0]), scores(Y, 0))
        assert not np.allclose(scores(Y, 0), scores(Y, 1))


def test_a_transformer_that_wants_labels_is_told_that_it_gets_none():
    with pytest.raises(ValueError, match=r"privileged_transformer.*without y"):
        GDSSL(privileged_transformer=SelectKBest(k=1)).fit(X, Y, Z)


def test_a_transformer_can_encode_a_table_with_text_in_a_sweep_too():
    table = pd.DataFrame({"ward": np.array(["x", "y", "z"])[TRUTH], "age": Z[:, 0]})
    encode = make_column_transformer((OneHotEncoder(), ["ward"]))
    model = GDSSL(25, privileged_transformer=encode).fit(X, Y, table)
    assert_array_equal(model.teacher_scores_.argmax(axis=1), TRUTH)
    grid = sweep(
        model, X, Y, table, label_weights=[0.4], temperatures=[0.01], X_test=X, y_test=TRUTH
    )
    assert grid.test_accuracy[0, 0] == model.score(X, TRUTH)
    with pytest.warns(UserWarning, match="given no X_privileged"):
        model.fit(X, Y)


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (GDSSL(teacher=LabelSpreading), r"LabelSpreading\(\)"),
        (GDSSL(teacher=StandardScaler()), "or a scikit-learn classifier"),
        (GDSSL(teacher=Ridge()), "or a scikit-learn classifier"),
        (GDSSL(privileged_transformer="scale"), "must be a scikit-learn transformer"),
        (Distilled("forest"), "classifier or regressor"),
        (Distilled(RandomForestClassifier), "classifier or regressor"),
        (Distilled(KNeighborsClassifier(), class_weight="balanced"), "takes no sample_weight"),
    ],
)
def test_a_wrong_part_is_named(model, cause):
    with pytest.raises(ValueError, match=cause):
        model.fit(X, Y, Z)
