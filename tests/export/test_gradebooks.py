"""The gradebooks' files, against the rules of Moodle's and Canvas's importers.

The rules are restated here from the sources that docs/marking.md names.
"""

import csv
import io
import re

import pytest

from gdssl_core.common.errors import InputError
from gdssl_core.export.gradebooks import canvas_file, moodle_file
from gdssl_core.lessons.grading.grades import grade_class
from gdssl_core.lessons.grading.roster import read_class
from gdssl_core.lessons.grading.tasks import Assignment
from gdssl_core.readers.files import File, ReadOptions
from tests.support import assignments as files
from tests.support.assignments import SHEET, as_csv, code_of

# All right, a friend's code, nothing, and one point of five.
CODES = {1: code_of("s001"), 2: code_of("s001"), 3: "", 4: code_of("s004", {"A fact": 1})}
HANDED_IN = {n: code for n, code in CODES.items() if code}
USERS = {f"student{n}@example.org": n for n in CODES}


def grades_of(work, roster=None):
    work = File("all.zip", work) if isinstance(work, bytes) else File("class.csv", work.encode())
    table = read_class(work, roster and File("roster.csv", roster.encode()), ReadOptions())
    return grade_class(table, Assignment(SHEET))


def moodle_rows(file):
    """Moodle drops a byte order mark, and refuses rows of unequal length."""
    assert '\\"' not in file.text
    head, *rows = csv.reader(io.StringIO(file.text.removeprefix("\ufeff")))
    return [dict(zip(head, row, strict=True)) for row in rows]


def worksheet_import(file, most):
    """It needs three headings, and passes over a grade that is empty or out of range."""
    grades = {}
    for row in moodle_rows(file):
        assert {"Identifier", "Grade", "Last modified (grade)"} <= row.keys()
        if row["Grade"] and 0 <= float(row["Grade"]) <= most:
            grades[int(row["Identifier"][len("Participant ") :]) - 700] = float(row["Grade"])
    return grades


def gradebook_import(file, users):
    """An unknown user ends it, and a row with none goes to the one before. A dash is no grade."""
    grades, user = {}, None
    for row in moodle_rows(file):
        key = next(iter(row.values()))
        user = users[key] if key else user
        grades[user] = None if row["Grade"] == "-" else float(row["Grade"])
    return grades


def canvas_import(file):
    """It knows a student by Canvas's number, or else by the SIS id, or else by the login."""
    head, *rows = csv.reader(io.StringIO(file.text))
    assert "Student" in head[0]
    assert head[1:5] == ["ID", "SIS User ID", "SIS Login ID", "Section"]
    (item,) = head[5:]
    assert not re.search("(Current|Final|Override) (Score|Points|Grade)", item)
    known = [{str(9000 + n): n for n in CODES}, {f"s{n:03}": n for n in CODES}, USERS]
    grades, points = {}, None
    for row in rows:
        if "Points Possible" in row[0]:
            points = float(row[5])
        else:
            user = next(by[key] for by, key in zip(known, row[1:4], strict=True) if key in by)
            grades[user] = float(row[5]) if row[5] else None
    return item, points, grades


@pytest.mark.parametrize(
    "given",
    [
        [files.moodle_worksheet(CODES)],
        [files.moodle_zip(HANDED_IN), files.moodle_worksheet(dict.fromkeys(CODES, ""))],
        [
            files.moodle_responses(HANDED_IN.items()),
            files.moodle_worksheet(dict.fromkeys(CODES, "")),
        ],
    ],
    ids=["worksheet", "zip", "quiz"],
)
def test_moodle_gets_its_worksheet_back_scaled_to_its_maximum(given):
    file = moodle_file(grades_of(*given))
    assert worksheet_import(file, 100) == {1: 100, 2: 0, 4: 20}
    assert "Grades are scaled from 5 points to its 100." in file.notes
    assert [row["Feedback comments"] for row in moodle_rows(file)][1:] == [
        "",
        "",
        "Points by task: First 0 of 2; Second 0 of 1; Third 0 of 1; A fact 1 of 1.",
    ]
    assert "s001" not in file.text


def test_a_worksheet_keeps_the_lecturers_comments_and_needs_points():
    file = moodle_file(grades_of(files.moodle_worksheet(CODES, "2.50", feedback="See me.")))
    assert worksheet_import(file, 2.5) == {1: 2.5, 2: 0, 4: 0.5}
    assert "Feedback comments" not in moodle_rows(file)[0]
    with pytest.raises(InputError, match="not graded in points"):
        moodle_file(grades_of(files.moodle_worksheet(CODES).replace("Maximum grade", "Scale")))


def test_a_moodle_quiz_goes_to_the_gradebook_by_email_with_one_row_a_student():
    attempts = [(1, code_of("s001", {}, changed=0)), *CODES.items()]
    file = moodle_file(grades_of(files.moodle_responses(attempts)))
    assert gradebook_import(file, USERS) == {1: 5, 2: 0, 3: None, 4: 1}
    assert len(moodle_rows(file)) == 4


def test_an_id_that_an_importer_would_misread_is_left_out_by_name():
    rows = [
        ['A\\"', "'007", code_of("007")],
        ["B", "", code_of("9")],
        ["=C", "12.0", code_of("12")],
    ]
    rows.append(["D", "=1+1", code_of("=1+1")])
    file = moodle_file(grades_of(as_csv([["Name", "No", "Code"], *rows])))
    assert gradebook_import(file, {"007": "A", "12": "C"}) == {"A": 5, "C": 5}
    assert moodle_rows(file)[1]["Name"] == "'=C"
    assert "B, D (=1+1). Enter their grades by hand." in file.notes[1]


def test_lost_leading_zeros_are_pointed_out():
    assert "leading zeros" in moodle_file(grades_of(f"No,Code\n7,{code_of('007')}")).notes[1]


@pytest.mark.parametrize("separator", ",;")
def test_canvas_gets_its_own_column_and_keeps_a_grade_that_was_entered_by_hand(separator):
    roster = files.canvas_gradebook(CODES, grade="3.00", separator=separator)
    file = canvas_file(grades_of(files.canvas_zip(HANDED_IN), roster))
    assert canvas_import(file) == ("Sheet 1 (55)", 10, {1: 10, 2: 0, 3: 3, 4: 2})


@pytest.mark.parametrize(
    "given",
    [
        [files.canvas_analysis(CODES.items())],
        [files.canvas_analysis(HANDED_IN.items()), files.canvas_gradebook(CODES, "Week 1 (55)")],
        # This form's "ID" counts its responses.
        [as_csv([["ID", "Number", "Code"], *([9005 - n, f"s{n:03}", CODES[n]] for n in CODES)])],
    ],
    ids=["quiz", "quiz and roster", "form"],
)
def test_canvas_gets_a_column_with_the_lessons_title_and_points(given):
    assert canvas_import(canvas_file(grades_of(*given))) == (
        "Sheet 1",
        5,
        {1: 5, 2: 0, 3: None, 4: 1},
    )
