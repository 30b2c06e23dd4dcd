"""Which assignments the page Mark a class grades, and what it gives away of them."""

import pytest

from gdssl_core.lessons import catalogue
from pages.parts import download_route
from tests.support.app_test import open_page
from tests.support.assignments import SHEET_TEXT, as_csv, code_of

CLASS = as_csv([["Name", "No", "Code"], ["Student 1", "s001", code_of("s001")]])


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "my.ini").write_text(SHEET_TEXT, encoding="utf-8")
    return tmp_path


def with_list():
    app = open_page("marks")
    app.session_state.uploads.store.add("class-list", "class.csv", CLASS.encode())
    assert not app.run().exception
    return app


def test_the_servers_own_assignment_marks_nothing(folder, monkeypatch):
    monkeypatch.setenv(catalogue.FOLDER_VARIABLE, str(folder))
    app = with_list()
    assert "Sheet 1" not in app.selectbox[0].options
    assert "Load its file" in app.info[0].value
    assert not app.tabs


def test_a_shipped_assignment_is_graded_without_its_right_answers(folder, monkeypatch):
    offered = {}
    monkeypatch.setattr(catalogue, "SHIPPED", folder)
    monkeypatch.setattr(download_route, "offer", lambda name, make: offered.update({name: make}))
    app = with_list()
    assert [box.value for box in app.selectbox] == ["Sheet 1", "No"]
    head, row = offered["gdssl-marks.csv"]().splitlines()
    assert row.startswith("s001,Student 1,5,5,")
    assert ": given" in head
    assert ": right" not in head
    assert "made for the id in" in app.selectbox[1].select("Name").run().error[0].value
    assert not app.selectbox[1].select("No").run().error
