import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdssl_core import GDSSL
from gdssl_core.common.labels import classes_of, columns_of, encode_labels, labelled_classes

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
FORMS = [list, np.array, pd.Series, lambda y: np.array(y, object), lambda y: np.array(y, "S")]


@given(st.lists(st.integers(-1, 9), min_size=1))
def test_columns_count_the_labelled_classes_and_lead_back_to_them(labels):
    classes = labelled_classes(np.array(labels))
    columns = columns_of(np.array(labels), classes)
    assert set(columns) - {-1} == set(range(len(classes)))
    assert classes_of(columns, classes).tolist() == labels


def test_a_class_without_a_label_has_a_column_that_no_answer_can_name():
    assert columns_of(np.array([2, 3, 5, 9, -1]), np.array([2, 5])).tolist() == [0, 2, 1, 2, -1]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("mark", ["", " \t", "nan", "NaN", "<NA>", "-1", " -1 ", "-1.0", "-1."])
def test_a_gap_that_became_text_is_no_class(mark, form):
    classes, codes = encode_labels(form(["b", mark, "a"]))
    assert (len(classes), codes.tolist()) == (2, [1, -1, 0])


def test_a_blank_among_numbers_is_unlabelled_in_fitting_and_in_scoring():
    X, y = [[0.0], [1.0], [0.2]], [3, 7, ""]
    model = GDSSL().fit(X, y)
    assert (model.classes_.tolist(), model.score(X, y)) == ([3, 7], 1)


@pytest.mark.parametrize(
    ("y", "name"),
    [
        (np.array(["a", "b", -1], "U1"), "-"),
        (np.array(["a", "b", -1], "S1"), "-"),
        (np.array(["aa", "bb", np.nan], "U2"), "na"),
        (np.array(["mild", "severe", None], str), "None"),
        (np.array([0, 1, -1]).astype(np.uint8), "255"),
        (pd.Series([0, 1, -1]).astype(np.uint16), "65535"),
        (np.array([0, 1, -1]).astype(np.uint64), str(2**64 - 1)),
        (np.array([0, 1, -(2**63)]), str(-(2**63))),
    ],
)
def test_a_mark_that_could_be_a_class_stays_one_with_a_warning(y, name):
    with pytest.warns(UserWarning, match=f'y holds "{name}", which is taken as a class'):
        assert len(GDSSL().fit([[0.0], [1.0], [2.0]], y).classes_) == 3


@pytest.mark.parametrize(
    "y", [np.array(["+", "-"]), [0, 255], np.arange(256, dtype=np.uint8), ["y", "n"], ["-10", "1"]]
)
def test_real_classes_that_look_like_marks_get_no_warning(y):
    assert encode_labels(y)[0].tolist() == sorted(y)
