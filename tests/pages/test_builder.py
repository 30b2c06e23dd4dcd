import secrets
from functools import partial

import pytest

from gdssl_core.lessons import variants
from gdssl_core.lessons.catalogue import FOLDER_VARIABLE
from gdssl_core.lessons.drafts import Draft
from gdssl_core.lessons.file_format import read_lesson
from gdssl_core.server.routes import browser_cookie
from gdssl_core.server.uploads.lectures import LectureStore
from gdssl_core.server.uploads.store import UploadStore
from pages.parts import vote_room
from tests.support.app_test import open_page, press
from tests.support.lessons import ASSIGNMENT, OWN, SAMPLE


@pytest.fixture
def lectures(monkeypatch):
    """The store of the browser that every page is then opened in."""
    secret = secrets.token_hex(32)
    monkeypatch.setattr(browser_cookie, "secret_in", lambda _: secret)
    return LectureStore(UploadStore(secret))


def builder(step=1):
    return open_page("lessons", build=1, step=step)


def box(app, label):
    found = [*app.text_area, *app.text_input, *app.selectbox, *app.toggle]
    return next(one for one in found if one.label == label)


def slides(lectures):
    return Draft.read(lectures.open(lectures.current())).slides


def test_looking_changes_nothing_and_a_first_edit_keeps_the_ids(lectures):
    name = lectures.add("mine", SAMPLE.encode())
    before, app = read_lesson(lectures.open(name)), builder(2)
    assert lectures.open(name).content == SAMPLE.encode()
    box(app, "Speaker's notes").set_value("Ask.").run()
    after = read_lesson(lectures.open(name))
    assert [step.id for step in after.steps] == [step.id for step in before.steps]
    assert after.steps[1].notes == "Ask."


def test_two_tabs_keep_each_others_work_and_a_clash_is_offered_back(lectures):
    lectures.add("mine", ASSIGNMENT.encode())
    one, other = builder(), builder()
    box(one, "Text").set_value("One")
    press(one, "Move down")
    box(other, "Speaker's notes").set_value("Notes")
    box(other, "Text").set_value("Other").run()
    assert slides(lectures)[1].fields == {"text": "One", "notes": "Notes"}
    assert other.code[0].value == "Other"
    assert not press(other, "Save this instead").code
    assert slides(lectures)[1].fields["text"] == "Other"


def test_a_task_that_is_the_same_for_all_is_varied_and_a_later_edit_is_noticed(
    lectures, monkeypatch
):
    monkeypatch.setattr(variants, "draw_variants", partial(variants.draw_variants, count=4))
    lectures.add("mine", ASSIGNMENT.encode())
    app = press(builder(2), "Same for all")
    assert "Every student gets the same problem" in press(app, "Save as a file").warning[0].value
    app = press(builder(2), "Vary 1 task by student")
    assert len(slides(lectures)[1].fields["variants"].splitlines()) == 4
    assert any("The right answer is 0." in one.value for one in app.caption)
    box(app, "Tolerance").set_value("0.02").run()
    assert slides(lectures)[1].has_stale_variants
    press(app, "Check")
    assert not slides(lectures)[1].has_stale_variants


def test_a_copy_has_nothing_that_the_server_keeps_from_students(lectures, tmp_path, monkeypatch):
    (tmp_path / "sheet.ini").write_text(ASSIGNMENT, encoding="utf-8")
    (tmp_path / "cut.ini").write_text(f"# Private\n{OWN}", encoding="utf-8")
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    assert "Sheet 1" not in str(open_page("lessons").multiselect("deck").options)
    app = builder()
    assert "Sheet 1" not in str(box(app, "Start from").options)
    box(app, "Start from").set_value("cut")
    with monkeypatch.context() as voting:
        voting.setattr(vote_room, "withheld_steps", lambda lesson: lesson.steps)
        assert "A class is voting" in press(app, "Start").toast[0].value
    assert not lectures.names()
    press(app, "Start")
    content = lectures.open(lectures.current()).content.decode()
    assert "hint = Lower k." in content
    assert "solution" not in content
    assert "Private" not in content


def test_a_browser_with_no_cookie_is_told():
    assert "lost when you reload" in builder().warning[0].value
