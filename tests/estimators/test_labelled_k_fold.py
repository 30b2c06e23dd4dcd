import numpy as np
import pytest
import sklearn
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import f1_score, log_loss
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from gdssl_core import GDSSL, LabelledKFold
from tests.support import literal

X, Z, _, TRUTH = literal.two_views(0)
Y = np.where(np.arange(60) < 18, TRUTH, -1)


@given(
    st.lists(st.integers(1, 9), min_size=1, max_size=5),
    st.integers(2, 5),
    st.booleans(),
    st.none() | st.integers(0, 99),
)
def test_each_label_is_tested_once_and_all_else_trains(counts, splits, shuffle, seed):
    y = np.repeat(range(-1, len(counts) + 1), [7, 5, *counts])
    folds = list(LabelledKFold(splits, shuffle=shuffle, random_state=seed).split(y[:, None], y))
    assert len(folds) == splits
    testable = np.flatnonzero((y >= 0) & (np.bincount(y + 1)[y + 1] > 1))
    assert_array_equal(np.sort(np.concatenate([test for _, test in folds])), testable)
    for train, test in folds:
        assert sorted([*train, *test]) == list(range(len(y)))
        assert set(y[train]) == set(y)


@pytest.mark.parametrize("y", [Y, np.array(["a", "b", "c", None])[Y], np.where(Y < 0, np.nan, Y)])
def test_cross_validation_scores_labelled_rows_and_splits_the_privileged_ones(y):
    cv = LabelledKFold(3)
    found = cross_val_score(GDSSL(), X, y, scoring="f1_macro", cv=cv, params={"X_privileged": Z})
    by_hand = [
        f1_score(
            Y[test], GDSSL().fit(X[train], Y[train], Z[train]).predict(X[test]), average="macro"
        )
        for train, test in cv.split(X, Y)
    ]
    assert_allclose(found, by_hand)


@pytest.mark.parametrize(
    ("routing", "name"), [(False, "gdssl__X_privileged"), (True, "X_privileged")]
)
def test_a_search_over_a_pipeline_can_score_probabilities(routing, name):
    steps = make_pipeline(StandardScaler(), GDSSL(privileged_transformer=StandardScaler()))
    grid = {"gdssl__privileged_transformer__with_std": [False, True]}
    search = GridSearchCV(
        steps, grid, scoring="neg_log_loss", cv=LabelledKFold(3), error_score="raise"
    )
    with sklearn.config_context(enable_metadata_routing=routing):
        search.fit(X, Y, **{name: Z * [1, 1, 1000]})
    assert len(set(search.cv_results_["mean_test_score"])) == 2


def test_too_few_labels_or_folds_are_named():
    with pytest.raises(ValueError, match="only 18 labels can be tested"):
        list(LabelledKFold(19).split(X, Y))
    with pytest.raises(ValueError, match="n_splits must be"):
        LabelledKFold(1)
    with pytest.raises(ValueError, match="needs y"):
        LabelledKFold().split(X)


@given(st.lists(st.tuples(st.integers(-1, 2), st.integers(0, 9)), max_size=60), st.integers(0, 99))
def test_no_group_is_on_both_sides_and_every_class_trains(rows, seed):
    y, groups = np.array([(0, 10), (0, 11), (0, 12), (1, 13), (1, 14), *rows]).T
    folds = list(LabelledKFold(3, random_state=seed).split(y[:, None], y, groups))
    for train, test in folds:
        in_tested_group = np.isin(groups, groups[test])
        assert len(test)
        assert_array_equal(test, np.flatnonzero(in_tested_group & (y >= 0)))
        assert_array_equal(train, np.flatnonzero(~in_tested_group))
        assert set(y[train]) >= set(y) - {-1}
    tested = np.concatenate([test for _, test in folds])
    assert len(set(tested)) == len(tested)


def test_groups_are_dealt_evenly_by_class():
    y, groups = np.repeat([0, 1], [24, 6]), np.arange(30) // 2
    for _, test in LabelledKFold(3).split(y[:, None], y, groups):
        assert np.bincount(y[test]).tolist() == [8, 2]


@pytest.mark.parametrize("routing", [False, True])
def test_groups_reach_the_splitter_from_cross_validation_and_from_a_search(routing):
    cv, patients = LabelledKFold(3), np.array([f"patient {row % 10}" for row in range(60)])
    by_hand = [
        -log_loss(Y[test], GDSSL().fit(X[train], Y[train], Z[train]).predict_proba(X[test]))
        for train, test in cv.split(X, Y, patients)
    ]
    given = {"params": {"X_privileged": Z}}
    (given["params"] if routing else given)["groups"] = patients
    with sklearn.config_context(enable_metadata_routing=routing):
        found = cross_val_score(GDSSL(), X, Y, scoring="neg_log_loss", cv=cv, **given)
        search = GridSearchCV(GDSSL(), {"ridge": [0.1]}, scoring="neg_log_loss", cv=cv)
        search.fit(X, Y, X_privileged=Z, groups=patients)
    assert_allclose(found, by_hand)
    assert search.best_score_ == pytest.approx(np.mean(by_hand))


@pytest.mark.parametrize(
    ("groups", "cause"),
    [
        (np.arange(60) % 2, "only 2 groups can be tested"),
        (TRUTH, "only 0 groups can be tested"),
        ([None, *range(59)], "groups is empty on 1 of 60 rows"),
        (range(59), "y has 60 rows but groups has 59"),
        (X, "one value for each row"),
    ],
)
def test_groups_that_cannot_be_split_are_named(groups, cause):
    with pytest.raises(ValueError, match=cause):
        LabelledKFold(3).split(X, Y, groups)
