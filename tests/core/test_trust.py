import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

from gdssl_core import GDSSL, GDSSLCV, LapRLS
from gdssl_core.experiments.protocol import Task, fit
from gdssl_core.scene import Scene
from gdssl_core.settings import Settings
from gdssl_core.trust import dial, estimator, evidence
from tests import literal
from tests.sklearn_checks import assert_passes_estimator_checks


def test_it_passes_scikit_learns_checks():
    assert_passes_estimator_checks(GDSSLCV())


@pytest.mark.filterwarnings("ignore::gdssl_core.UnreachedWarning")
@pytest.mark.parametrize("columns", [4, 80])
def test_held_out_scores_equal_refits_without_those_labels(columns, monkeypatch):
    X, Z, y, _ = literal.two_views(0, d=columns)
    seen, found, weigh = np.arange(60) % 7 > 0, [], evidence.from_held_out
    monkeypatch.setattr(evidence, "from_held_out", lambda *a: found.append(a) or weigh(*a))
    GDSSLCV().fit(X, y, Z, seen)
    ((candidates, scores, _),) = found
    for one, quick in zip(candidates, scores, strict=True):
        options = {"smoothness": one.smoothness, "ridge": one.ridge}
        model = LapRLS(**options)
        if one.teacher:
            model = GDSSL(teacher=one.teacher, unlabeled_weight=one.unlabeled_weight, **options)
        extra = (Z, seen) if one.teacher_sees == "privileged" else ()
        slow = []
        for rows in evidence.label_folds(y, 0):
            hidden = np.where(np.isin(np.arange(60), rows), -1, y)
            slow.append(model.fit(X, hidden, *extra).decision_function(X[rows]))
        assert_allclose(quick, np.vstack(slow), atol=1e-7)


def test_it_builds_two_graphs_and_three_factorisations(monkeypatch):
    X, Z, y, _ = literal.two_views(0)
    contests, graphs, contest, graph = [], [], estimator.Contest, GDSSLCV._graph
    monkeypatch.setattr(
        estimator, "Contest", lambda *a: contests.append(contest(*a)) or contests[0]
    )
    monkeypatch.setattr(GDSSLCV, "_graph", lambda *a: graphs.append(a) or graph(*a))
    GDSSLCV().fit(X, y, Z)
    assert (len(graphs), len(set(contests[0].learners))) == (2, 3)


@given(st.lists(st.integers(1, 400), min_size=2, max_size=6), st.integers(0, 99))
def test_no_fold_takes_a_class_s_last_label(counts, seed):
    codes = np.repeat(range(-1, len(counts)), [5, *counts])
    folds = evidence.label_folds(codes, seed)
    assert sum(map(len, folds)) <= evidence.MOST_HELD_OUT
    for rows in folds:
        assert len(rows)
        assert (codes[rows] >= 0).all()
        assert set(np.delete(codes, rows)) == set(codes)


@pytest.mark.parametrize("labels", [1, 3])
def test_it_follows_a_good_teacher_and_ignores_a_shuffled_one(labels):
    scenes = [Scene(Settings(labels_per_class=labels, seed=seed)) for seed in range(3)]
    good, useless = (
        [dial.accuracies_on_test(scene.changed(teacher_quality=quality)) for scene in scenes]
        for quality in (1, 0)
    )
    assert np.mean([one["careful"] - one["alone"] for one in good]) > 0.05
    assert all(one["careful"] > one["alone"] > one["taught"] + 0.2 for one in useless)
    model = fit(GDSSLCV(), Task.of(scenes[0].changed(teacher_quality=0)))
    assert model.trust_ < 0.01
    assert ("one label" in model.reason_) == (labels == 1)
    assert model.cv_results_["share"].sum() == pytest.approx(1)


def test_the_page_shows_the_estimator_s_own_answers():
    scene = Scene(Settings(dataset="wine", labels_per_class=3))
    model = fit(GDSSLCV(), Task.of(scene))
    assert_array_equal(dial.careful(scene)[0].answers, model.predict(scene.features))


def test_sparse_input_text_labels_and_no_privileged_features():
    X, _, y, _ = literal.two_views(0)
    names = np.array(["a", "b", "c", None])[y]
    model = GDSSLCV().fit(sparse.csr_array(X), names)
    assert_allclose(model.coef_, GDSSLCV().fit(X, y).coef_, atol=1e-6)
    assert model.trust_ == 0
    with pytest.raises(ValueError, match="ridge"):
        GDSSLCV(ridge=0).fit(X, y)
