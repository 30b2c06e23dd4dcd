"""The app gives a visitor nothing of an assignment's answers."""

import pytest

from gdssl_core.lessons.catalogue import FOLDER_VARIABLE
from gdssl_core.lessons.steps import Step
from tests.support.app_test import open_page
from tests.support.lessons import SECRETS, read

SHEET = read(SECRETS)


@pytest.fixture(autouse=True)
def lecturers_folder(tmp_path, monkeypatch):
    (tmp_path / "sheet.ini").write_text(SECRETS, encoding="utf-8")
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))


def sent(app):
    return " ".join(str(getattr(one, "proto", "")) for one in app.main)


@pytest.mark.parametrize("step", range(1, len(SHEET.steps) + 1))
def test_a_presenter_needs_no_id_and_gets_no_answer_notes_or_vote(step):
    app = open_page("lessons", lesson="sheet", step=step, phase="reveal", present=1, k=1, set=1)
    assert app.title[0].value == SHEET.steps[step - 1].title
    assert [*app.error, *app.success] == []
    assert "Reveal" not in [button.label for button in app.button]
    text = sent(app)
    assert "go-next" in text
    assert [one for one in ("SECRET", "123.456", "0.54321", "Class vote") if one in text] == []
    if SHEET.steps[step - 1].challenge:
        assert (app.query_params["seed"], app.query_params.get("k")) == ("700", None)


def test_a_student_sees_no_task_before_they_give_an_id():
    app = open_page("lessons", lesson="sheet", step=2)
    assert app.title[0].value == "Sheet"
    assert "How much?" not in sent(app)


def test_a_slide_of_words_loads_no_data(monkeypatch):
    monkeypatch.delattr(Step, "scenes")
    assert "Hello." in sent(open_page("lessons", lesson="sheet", present=1))
