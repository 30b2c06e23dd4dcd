from pathlib import Path

import pytest

from gdssl_core.server.uploads.store import Record, StoredFile, UploadStore, with_files
from pages.parts import uploads
from pages.parts.menu import PAGES
from tests.support.app_test import open_page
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
    app = open_page("learner", upload=upload(2), data="upload")
    assert "accuracy is unknown" in app.info[0].value


@pytest.mark.parametrize("page", NAMES)
def test_a_drawing_works_on_every_page(page):
    app = open_page(page, data="drawing")
    assert app.title
    assert not app.error


def test_a_link_made_from_an_upload_asks_for_the_file():
    assert "needs a file" in open_page("graphs", data="upload").error[0].value


def test_take_away_warns_that_a_waiting_file_is_not_what_it_shows(monkeypatch):
    waiting = Record((StoredFile("ward.csv", Path("absent")),), {})
    monkeypatch.setattr(UploadStore, "get", lambda _, slot: waiting if slot == "table-0" else None)
    assert "not for ward" in open_page("take_away", data="wine").warning[0].value


def test_learner_numbers_rows_as_the_downloads_do():
    app = open_page("learner", upload=upload(20), data="upload", show="point", point=30)
    assert app.selectbox(key="followed").options[app.selectbox(key="followed").index] == "31"
    assert any(said.value.startswith("Row 31 is") for said in app.markdown)


@pytest.mark.parametrize("k", [10, 30])
def test_compare_does_not_blame_k_for_rows_without_privileged_values(k):
    app = open_page("compare", upload=upload(20), data="upload", methods="gdssl,laprls", k=k)
    said = " ".join(one.value for kind in ("markdown", "info") for one in app.get(kind))
    assert "LapRLS" in said
    assert "no path to a label" not in said


def test_an_upload_of_an_earlier_release_opens_though_today_it_would_be_asked_about(monkeypatch):
    rows = [[*row[:-1], row[-1] or "unknown"] for row in patients()[0]]
    (store := UploadStore("a browser")).add("table-0", "ward.csv", as_csv(rows).encode())
    store.put("used-table", store.get("table-0").files, {"label": "outcome"})
    monkeypatch.setattr(
        uploads, "use", lambda kind, one: store.put(f"used-{kind}", one.files, one.details)
    )
    monkeypatch.setattr(uploads, "store", lambda: store)
    monkeypatch.setattr(uploads, "read", lambda _, *given: with_files(*given))
    assert uploads.table().class_names == ("géri", "ill", "unknown")
