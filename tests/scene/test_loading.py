import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from gdssl_core import load_example, load_table
from gdssl_core.common.errors import InputError
from tests.support.own_files import as_csv, patients
from tests.support.tables import pets_with

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.fixture
def load(tmp_path):
    """Loads a table of 60 rows, of which the first `labelled` have a label."""

    def write_and_load(labelled, **options):
        path = tmp_path / "t.csv"
        path.write_text(as_csv(patients(labelled=labelled)[0]), encoding="utf-8")
        return load_table(path, label="outcome", privileged=["scan", "marker"], **options)

    return write_and_load


def labels_in(data):
    return (data.y_train >= 0).sum()


def test_held_out_labels_never_reach_training(load):
    data = load(12, link="test=0.5")
    assert len(data.y_test) == labels_in(data) == 6
    assert not set(data.train_rows) & set(data.test_rows)
    assert_allclose(data.X_train[:, :2].mean(axis=0), 0, atol=1e-12)


def test_a_fully_labelled_file_keeps_one_label_a_class_and_says_so(load):
    with pytest.warns(UserWarning, match=r"all but 1 a class are hidden.*keep_labels=True") as said:
        assert labels_in(load(60)) == 2
    assert said[0].filename == __file__


def test_whoever_chose_how_many_labels_to_keep_is_not_warned(load):
    assert labels_in(load(60, keep_labels=False)) == 2
    assert labels_in(load(60, link="labels=1")) == 2
    assert labels_in(load(60, link="labels=5")) == 10


@pytest.mark.parametrize("labelled", [12, 60])
def test_keep_labels_gives_the_files_own(load, labelled):
    data, in_file = (
        load(labelled, keep_labels=True),
        np.array(patients(labelled=labelled)[0])[:, -1],
    )
    assert_array_equal(np.array([*data.class_names, ""])[data.y_train], in_file[data.train_rows])


def test_keep_labels_cannot_go_with_a_number_of_labels(load):
    with pytest.raises(InputError, match="not both"):
        load(60, keep_labels=True, link="labels=3")


def test_a_bare_name_of_a_data_set_gets_the_right_form():
    with pytest.warns(UserWarning, match='"wine" is not a setting. Write data=wine.') as said:
        assert len(load_example("wine").class_names) == 10
    assert said[0].filename == __file__
    assert len(load_example("data=wine").class_names) == 3


def test_a_note_that_needs_attention_is_a_warning(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text(pets_with().replace("dog", "-1", 3), encoding="utf-8")
    with pytest.warns(UserWarning, match='marked "-1".*keep_as_text=') as said:
        load_table(path, label="y", keep_labels=True)
    assert [warning.filename for warning in said] == [__file__]
    assert load_table(path, label="y", unlabelled=-1).class_names == ("cat", "dog")


def test_without_a_hold_out_every_row_trains_in_order(load):
    data = load(12, hold_out=False)
    assert (data.train_rows.tolist(), len(data.X_test), labels_in(data)) == ([*range(60)], 0, 12)
