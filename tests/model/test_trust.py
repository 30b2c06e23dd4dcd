from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.datasets import load_wine
from sklearn.preprocessing import scale

from gdssl_core import GDSSL, GDSSLCV, LapRLS, SafeGDSSL, knn_graph
from gdssl_core.estimators.pipelines import pipeline_of
from gdssl_core.model import held_out, pipeline
from gdssl_core.model.trust.candidates import list_candidates
from gdssl_core.model.trust.evidence import agreement, held_out_scores, knows_the_classes
from tests.support import literal


@pytest.mark.filterwarnings("ignore::gdssl_core.UnreachedWarning")
@pytest.mark.parametrize(
    ("columns", "weight"), [(4, None), (20, None), (80, None), (20, "balanced")]
)
def test_held_out_scores_equal_refits_without_those_labels(columns, weight):
    X, Z, y, _ = literal.two_views(0, d=columns)
    seen, rows = np.arange(60) % 7 > 0, held_out.label_folds(y, 0)[0]
    whole, hidden = pipeline_of(GDSSLCV(class_weight=weight), X, y, Z, seen), y.copy()
    hidden[rows] = -1
    candidates = list(list_candidates(whole))[:6]
    for one, quick in zip(
        candidates, held_out_scores(whole.hiding(rows), candidates, rows), strict=True
    ):
        options = {"smoothness": one.smoothness, "ridge": one.ridge, "class_weight": weight}
        model = LapRLS(**options)
        if one.teacher:
            model = GDSSL(teacher=one.teacher, unlabeled_weight=one.unlabeled_weight, **options)
        extra = (Z, seen) if one.teacher_sees == "privileged" else ()
        assert_allclose(quick, model.fit(X, hidden, *extra).decision_function(X[rows]), atol=1e-7)


def test_no_candidate_is_told_a_hidden_label():
    X, Z, y, _ = literal.two_views(0, d=20)
    rows, other = held_out.label_folds(y, 0)[0], y.copy()
    other[rows] = np.roll(y[rows], 1)
    pipelines = [pipeline_of(GDSSLCV(), X, labels, Z) for labels in (y, other)]
    assert_allclose(
        *(held_out_scores(p.hiding(rows), list(list_candidates(p)), rows) for p in pipelines)
    )


def test_weighing_builds_two_graphs_and_three_factorisations():
    X, Z, y, _ = literal.two_views(0, d=20)
    with (
        mock.patch.object(pipeline, "find_neighbours", wraps=pipeline.find_neighbours) as search,
        mock.patch.object(pipeline, "Learner", wraps=pipeline.Learner) as factorise,
    ):
        GDSSLCV().fit(X, y, Z)
    assert (search.call_count, factorise.call_count) == (2, 3)


@given(st.lists(st.integers(1, 400), min_size=2, max_size=6), st.integers(0, 99), st.booleans())
def test_no_fold_takes_a_class_s_last_label(counts, seed, fewest):
    codes = np.repeat(range(-1, len(counts)), [5, *counts])
    folds = held_out.label_folds(codes, seed, fewest=fewest)
    assert sum(map(len, folds)) <= held_out.MOST_HELD_OUT
    for rows in folds:
        assert len(rows)
        assert (codes[rows] >= 0).all()
        assert set(np.delete(codes, rows)) == set(codes)


@pytest.mark.parametrize("share", [0.1, 0.5, 0.9, 0.97, 1])
@pytest.mark.parametrize("kind", [GDSSLCV, SafeGDSSL])
@pytest.mark.filterwarnings("ignore:X_privileged has no effect")
@pytest.mark.slow
def test_noise_gets_little_trust_at_any_share_of_labels(kind, share):
    X, truth = load_wine(return_X_y=True)
    for rng in map(np.random.default_rng, range(3)):
        y = np.where(rng.random(len(truth)) < share, truth, -1)
        assert kind().fit(scale(X[:, :5]), y, rng.normal(size=(len(y), 4))).trust_ < 0.15


def test_a_good_teacher_keeps_its_trust_with_many_labels():
    X, truth = load_wine(return_X_y=True)
    y = np.where(np.arange(len(truth)) % 5 < 3, truth, -1)
    assert GDSSLCV().fit(scale(X[:, :5]), y, scale(X[:, 5:])).trust_ > 0.5


def test_repeating_the_labels_is_no_agreement():
    _, Z, _, truth = literal.two_views(0)
    assert agreement(knn_graph(Z), truth, labels=truth) == 0
    assert agreement(knn_graph(Z), truth, labels=np.where(np.arange(60) < 3, truth, -1)) > 0.2


def test_a_teacher_that_always_answers_the_large_class_is_guessing():
    labels = np.repeat([0, 1], [180, 20])
    assert knows_the_classes(0 * labels, labels, confirmed=True) < 0.05
    assert knows_the_classes(labels, labels, confirmed=False) > 0.95
