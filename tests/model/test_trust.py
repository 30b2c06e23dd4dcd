from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from gdssl_core import GDSSL, GDSSLCV, LapRLS
from gdssl_core.estimators.pipelines import pipeline_of
from gdssl_core.model import held_out, pipeline
from gdssl_core.model.trust.candidates import list_candidates
from gdssl_core.model.trust.evidence import held_out_scores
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
    for one, quick in zip(candidates, held_out_scores(whole, candidates, rows), strict=True):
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
    assert_allclose(*(held_out_scores(p, list(list_candidates(p)), rows) for p in pipelines))


def test_weighing_builds_two_graphs_and_three_factorisations():
    X, Z, y, _ = literal.two_views(0, d=20)
    with (
        mock.patch.object(pipeline, "find_neighbours", wraps=pipeline.find_neighbours) as search,
        mock.patch.object(pipeline, "Learner", wraps=pipeline.Learner) as factorise,
    ):
        GDSSLCV().fit(X, y, Z)
    assert (search.call_count, factorise.call_count) == (2, 3)


@given(st.lists(st.integers(1, 400), min_size=2, max_size=6), st.integers(0, 99))
def test_no_fold_takes_a_class_s_last_label(counts, seed):
    codes = np.repeat(range(-1, len(counts)), [5, *counts])
    folds = held_out.label_folds(codes, seed)
    assert sum(map(len, folds)) <= held_out.MOST_HELD_OUT
    for rows in folds:
        assert len(rows)
        assert (codes[rows] >= 0).all()
        assert set(np.delete(codes, rows)) == set(codes)
