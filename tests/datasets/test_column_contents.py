"""What a column seems to hold, and the features that it becomes."""

import pickle
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer

from gdssl_core.common.errors import InputError
from gdssl_core.datasets.readers import roles
from tests.support.tables import (
    PETS,
    SIZES,
    assert_pets,
    cautions,
    dataset_of,
    lines,
    pets_with,
    table_of,
)


@pytest.mark.parametrize("marker", ["<null>", "(null)", "[NA]", "unknown", "not done"])
def test_a_word_that_recurs_among_measurements_is_a_gap(marker):
    dataset = dataset_of(pets_with(c=[marker if at % 4 == 0 else at / 7 for at in range(24)]))
    assert dataset.learner.columns == ("c", "a", "b")
    assert "median: 6." in " ".join(dataset.notes)
    assert (marker in cautions(dataset)) == marker[0].isalpha()


def test_a_word_among_a_few_numbers_is_a_category():
    dataset = dataset_of(pets_with(doors=["2", "3", "4", "more"] * 6), learner=["doors"])
    assert dataset.learner.columns[-1] == "doors = more"


def test_a_passenger_list_keeps_its_ids_names_tickets_and_cabins_out():
    rows = [
        [
            *[at + 1, at % 2, f'"Name{at}, Mr. John Paul"', "" if at % 5 == 0 else 20 + at % 41],
            "LINE" if at % 90 == 7 else f"PC {17000 + at}" if at % 4 == 0 else 340000 + at // 2 * 7,
            f"C{at}" if at % 3 == 0 else "",
        ]
        for at in range(200)
    ]
    dataset = dataset_of(lines("PassengerId,y,Name,Age,Ticket,Cabin", *rows))
    assert (dataset.learner.columns, dataset.file_rows.id_name) == (("Age",), "PassengerId")


def test_distinct_numbers_with_leading_zeros_are_ids():
    dataset = dataset_of(pets_with(sample=[f"{at * at + 7:04}" for at in range(24)]))
    assert_pets(dataset)
    assert dataset.file_rows.ids[0] == "0007"


def test_measurements_with_remarks_are_not_taken_for_ids():
    doses = [f"{at / 7:.2f}" + " mg" * (at % 4 == 0) for at in range(80)]
    with pytest.raises(InputError, match=r'line 2, "dose" is "0\.00 mg".*--missing'):
        dataset_of(lines("dose,y", *zip(doses, PETS * 4, strict=False)))


@pytest.mark.parametrize("negative", [r"(\1)", r"\1-"])
def test_negative_numbers_as_accounts_write_them(negative):
    assert_pets(dataset_of(re.sub(r"-([\d.]+)", negative, pets_with())))


def test_digits_of_other_scripts_are_numbers():
    arabic = str.maketrans("0123456789.", "٠١٢٣٤٥٦٧٨٩٫")
    assert_pets(dataset_of(pets_with().translate(arabic)))


@given(st.lists(st.text(max_size=6), min_size=24, max_size=24))
def test_any_cells_in_an_ignored_column_leave_the_rest_alone(cells):
    quoted = ['"x' + " ".join(cell.split()).replace('"', '""') + '"' for cell in cells]
    assert_pets(dataset_of(pets_with(c=quoted), ignore=["c"]))


def test_na_is_a_class_and_a_category_when_it_is_kept_as_text():
    content = pets_with(region=["EU", "NA", "APAC"] * 8, dose=["NA", *range(23)])
    lost = dataset_of(content, label="region")
    assert lost.class_names == ("APAC", "EU")
    for name in ("--keep-as-text", "keep_as_text=", '"Keep as text"'):
        assert name in cautions(lost)
    assert not cautions(dataset_of(content, label="region", unlabelled=["NA"]))
    assert dataset_of(content, label="region", keep_as_text=["NA"]).n_classes == 3
    kept = dataset_of(content, learner=["region", "dose"], keep_as_text=["NA"])
    assert kept.learner.columns == ("region = APAC", "region = EU", "region = NA", "dose")


def test_a_chosen_text_becomes_tf_idf_of_the_training_rows():
    rng, words = np.random.default_rng(0), ["red", "blue", "fast", "slow", "wet", "dry"]
    texts = [" ".join([*rng.choice(words, 5), f"only{at}"]) for at in range(24)]
    view = dataset_of(pets_with(text=texts), learner=["text"]).learner
    peer = TfidfVectorizer().fit(texts[:16])
    places = [view.columns.index(f"text: {word}") for word in peer.get_feature_names_out()]
    features = view.for_training(np.arange(16))
    np.testing.assert_allclose(features[:, places], peer.transform(texts).toarray())
    assert not np.delete(features, places, axis=1).any()


def test_each_column_of_a_wide_table_is_judged_for_itself():
    kinds = [SIZES[:, 0], ["x", "z", "w"] * 8, [7] * 24, range(24), ["", *SIZES[1:, 1]]]
    table = table_of(pets_with(**{f"c{at}": kinds[at % 5] for at in range(500)}))
    found = [(column.is_numeric, column.unfit) for column in table.columns.values()]
    expected = [(True, None), (False, None), (True, "constant"), (True, "ids"), (True, None)]
    assert found[:500] == expected * 100


def test_a_table_and_what_is_made_of_it_survive_pickling_without_growing():
    content = pets_with(
        text=[f"a b c seen on day {at}" for at in range(24)],
        **{f"c{at}": SIZES[:, 1] for at in range(300)},
    )
    table = table_of(content)
    prepared = roles.prepare(table, roles.assign(table, "y", ["text"]))
    assert len(pickle.dumps(table)) < 10 * len(content)
    table, again = pickle.loads(pickle.dumps((table, prepared)))
    assert again.dataset.key == prepared.dataset.key
    assert roles.prepare(table, roles.assign(table, "y", ["text"])).notes == again.notes
    assert again.dataset.teacher.for_training(np.arange(9)).shape[0] == 24
