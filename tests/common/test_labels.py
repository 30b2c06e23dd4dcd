import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from gdssl_core.common.labels import classes_of, columns_of, labelled_classes


@given(st.lists(st.integers(-1, 9), min_size=1))
def test_columns_count_the_labelled_classes_and_lead_back_to_them(labels):
    classes = labelled_classes(np.array(labels))
    columns = columns_of(np.array(labels), classes)
    assert set(columns) - {-1} == set(range(len(classes)))
    assert classes_of(columns, classes).tolist() == labels


def test_a_class_without_a_label_has_a_column_that_no_answer_can_name():
    assert columns_of(np.array([2, 3, 5, 9, -1]), np.array([2, 5])).tolist() == [0, 2, 1, 2, -1]
