"""What a student did under a release still counts."""

import pytest
from playwright.sync_api import expect

from gdssl_core.cli import main
from gdssl_core.lessons import catalogue
from gdssl_core.lessons.catalogue import FOLDER_VARIABLE, all_lessons, earlier_lessons, load_lesson
from gdssl_core.lessons.course import Course
from gdssl_core.lessons.result_code import Result, read_codes
from tests.released.recorded import SECOND, listing
from tests.support.own_files import records

PROGRESS = listing("progress", SECOND)


def rows_of(path):
    return records(path.read_text(encoding="utf-8-sig"))


def course():
    return Course(all_lessons() | {"lesson": load_lesson(SECOND / "lesson.ini")}, earlier_lessons())


def test_every_step_in_a_code_is_known():
    rows = rows_of(SECOND / "class.csv") + rows_of(SECOND / "class_on_real_data.csv")
    results = [read_codes(row["Answer"])[0] for row in rows if row["Student"] == "all right"]
    answers = {key for result in results for key in result.answers}
    met = {key for result in results for key in result.met}
    # The release shipped 40 questions and 10 challenges, and the recorded lesson has two of each.
    assert (len(answers), len(met)) == (42, 12)
    assert answers | met <= course().ids_by_key.keys()


def assert_marked_as_released(name, folder, monkeypatch):
    """A lesson added since has columns of its own, and a note may be worded anew."""
    # The command sets the variable, and this puts it back afterwards.
    monkeypatch.setenv(FOLDER_VARIABLE, "")
    given, output = SECOND / f"{name}.csv", folder / "marks.csv"
    main(["mark", str(given), "--lessons", str(SECOND), "--output", str(output)])
    for now, released in zip(rows_of(output), rows_of(SECOND / f"{name}_marks.csv"), strict=True):
        for remark in ("note", "identical"):
            assert bool(now[remark]) == bool(released.pop(remark)), now[remark]
        # A retired step on which nobody worked has no column.
        released = {title: it for title, it in released.items() if title in now or it not in "0"}
        assert {column: now[column] for column in released} == released


@pytest.mark.slow
@pytest.mark.parametrize("are_lessons_gone", [False, True])
def test_a_class_gets_the_marks_that_it_got(tmp_path, monkeypatch, are_lessons_gone):
    if are_lessons_gone:
        monkeypatch.setattr(catalogue, "lesson_files", lambda: {"lesson": SECOND / "lesson.ini"})
    assert_marked_as_released("class", tmp_path, monkeypatch)


@pytest.mark.slow
def test_a_class_gets_the_marks_that_it_got_on_the_papers_tables(tmp_path, monkeypatch, real_data):
    assert_marked_as_released("class_on_real_data", tmp_path, monkeypatch)


@pytest.mark.slow
def test_a_browsers_progress_gives_a_code_with_the_same_work(page, server, visit):
    page.goto(f"{server.url}/_stcore/health")
    page.evaluate("(stored) => Object.assign(localStorage, stored)", PROGRESS["localStorage"])
    code = visit("lessons").get_by_label("Your result code")
    expect(code).not_to_have_value("", timeout=30_000)
    (released,), ids = read_codes(PROGRESS["code"]), course().ids_by_key
    renamed = (
        {ids[key][0]: it for key, it in table.items()} for table in (released.answers, released.met)
    )
    assert read_codes(code.input_value()) == [Result(*renamed)]
    # The work on a lesson that this server lacks is kept too.
    assert page.evaluate("({ ...localStorage })").items() >= PROGRESS["localStorage"].items()
