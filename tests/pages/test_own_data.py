import pytest

from app import PAGES
from tests.pages.driver import open_page
from tests.support.own_files import as_csv, patients
from tests.support.tables import dataset_of

NAMES = [name for pages in PAGES.values() for name, _ in pages]


def upload(labelled):
    content = as_csv(patients(labelled=labelled)[0])
    return dataset_of(content, label="outcome", privileged=["scan", "marker"])


@pytest.mark.parametrize("labelled", [2, 20], ids=["nothing held out", "partly labelled"])
@pytest.mark.parametrize("page", NAMES)
def test_a_partly_labelled_upload_works_on_every_page(page, labelled):
    app = open_page(page, upload=upload(labelled), data="upload")
    assert app.title
    assert not app.error
    said = " ".join(e.value for kind in ("markdown", "caption", "info") for e in app.get(kind))
    assert "nan%" not in said


def test_accuracy_is_said_to_be_unknown_when_no_label_can_be_held_out():
    app = open_page("start", upload=upload(2), data="upload")
    assert "accuracy is unknown" in app.info[0].value


@pytest.mark.parametrize("page", NAMES)
def test_a_drawing_works_on_every_page(page):
    app = open_page(page, data="drawing")
    assert app.title
    assert not app.error


def test_a_link_made_from_an_upload_asks_for_the_file():
    assert "needs a file" in open_page("start", data="upload").error[0].value
