"""`gdssl mark --assignment`: one grade a student, and a note on every row that is not plain."""

import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdssl_core.cli import main
from gdssl_core.lessons.answers import NumericAnswer
from gdssl_core.lessons.catalogue import FOLDER_VARIABLE
from gdssl_core.lessons.grading.grades import grade_class
from gdssl_core.lessons.grading.roster import ClassTable
from gdssl_core.lessons.grading.tasks import Assignment
from gdssl_core.lessons.result_code import PREFIX
from tests.support import assignments as files
from tests.support.assignments import SHEET, SHEET_TEXT, as_csv, code_of, right_work
from tests.support.lessons import ASSIGNMENT, read
from tests.support.result_codes import GOOD

A, B, C = "s001", "s002", "s003"


@pytest.fixture
def mark(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, "")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my.ini").write_text(SHEET_TEXT, encoding="utf-8")

    def run(content, *flags, name="class.csv", assignment="my.ini"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        failed = main(["mark", name, *(["--assignment", assignment] if assignment else []), *flags])
        out, run.said = capsys.readouterr()
        return None if failed else list(csv.DictReader(io.StringIO(out)))

    return run


def listing(*rows):
    return as_csv([["Id", "Code"], *rows])


def graded(*rows, lesson=SHEET, earlier=()):
    """Each student's grade and note, from rows of an id and an answer."""
    table = ClassTable(["Id"], [{"Id": row[0]} for row in rows], [row[1] for row in rows], [])
    students = grade_class(table, Assignment(lesson, earlier), "Id").students
    return [(student.grade, student.note) for student in students]


def test_a_row_has_the_grade_first_and_the_lists_own_columns_last(mark):
    work = right_work(A) | {"Second": "7", "Why": "=1+1, as\nthey are cut off"}
    del work["Third"]
    table = as_csv([["Grade", "Name", "No", "Code"], ["007", "=Student", A, code_of(A, work)]])
    (row,) = mark(table)
    assert list(row)[:6] == ["No", "Name", "grade", "out of", "note", "1. First: points"]
    assert list(row.values())[:9] == [A, "'=Student", "3", "5", "", "2", "0", "0", "1"]
    assert (row["2. Second: given"], row["3. Third: given"]) == ("7", "")
    assert float(row["2. Second: right"]) == pytest.approx(float(right_work(A)["Second"]), abs=1e-5)
    assert (row["4. A fact: given"], row["4. A fact: right"]) == ("Yes", "Yes")
    assert list(row.items())[-2:] == [
        ("5. Why: written", "'=1+1, as\nthey are cut off"),
        ("Grade (given)", "007"),
    ]
    assert 'The ids are in "No".\n1 of 1 student graded, with a mean of 3.0 out of 5' in mark.said


def test_a_friends_code_earns_nothing_and_both_rows_say_so():
    assert graded((A, code_of(A)), (B, code_of(A)), (C, f"{code_of(C)} {code_of(A)}")) == [
        (5, f"{B} handed in a code made for this id. {C} handed in a code made for this id."),
        (0, f"Handed in a code of {A}, which earns nothing."),
        (5, f"Handed in a code of {A}, which earns nothing."),
    ]


def test_a_friends_answers_fail_and_are_pointed_out():
    work = right_work(A) | {"Why": "No walk from such a point ever reaches a label."}
    shouted = work | {"Why": work["Why"].upper()}
    assert graded((A, code_of(A, work)), (B, code_of(B, shouted)), (C, code_of(C))) == [
        (5, f"Same words in “Why” as {B}."),
        (1, f"Same words in “Why” as {A}. 3 wrong answers are the right ones that {A} gave."),
        (5, ""),
    ]


def test_a_code_for_an_id_that_nobody_has_is_left_to_the_lecturer(mark):
    rows = [[A, "a@example.org", code_of(A)], [B, "b@example.org", code_of("B@example.org")]]
    rows += [[C, "c@example.org", code_of("s0003")], ["", "d@example.org", code_of("s004")]]
    _, email, typo, blank = mark(as_csv([["Id", "Email", "Code"], *rows]), "--id", "1")
    assert [row["grade"] for row in (email, typo, blank)] == ["", "", ""]
    assert (
        "“B@example.org”, which is this row's “Email”. The code would earn 5 of 5." in email["note"]
    )
    assert "“s0003”, which is nobody's id in the list. The code would earn 5 of 5." in typo["note"]
    assert blank["note"].startswith("There is no id in “Id”.")
    assert "Only 1 of 4 codes were made for the id in “Id”." in mark.said


def test_the_wrong_column_is_refused_at_once(mark):
    table = as_csv([["Name", "No", "Code"], ["Student 1", A, code_of(A)]])
    assert mark(table, "--id", "name") is None
    assert '1 of 1 codes were made for the id in "No", and 0 for that in "Name"' in mark.said
    assert mark(table, "--id", "Nr") is None
    assert 'no column "Nr", only "Name", "No"' in mark.said


def test_the_latest_work_counts_and_not_the_best():
    best, latest = code_of(A, changed=1), code_of(A, right_work(A) | {"First": "9"}, changed=2)
    assert graded((A, latest), (B, ""), (A.upper(), best)) == [(3, ""), (None, "No code.")]
    assert graded((A, f"{latest} or {best}")) == [(3, "")]
    ((grade, note),) = graded((A, best), (A, code_of(A, {"A fact": 1}, changed=2)))
    assert (grade, note) == (
        1,
        "The latest code counts. It leaves out 4 tasks that an earlier one answers.",
    )


def test_two_people_under_one_id_both_keep_their_row(mark):
    rows = [[f"{who}@example.org", A, code_of(A)] for who in "ab"]
    found = mark(as_csv([["Email", "Id", "Code"], *rows]))
    assert [(row["grade"], row["Email"][0]) for row in found] == [("", "a"), ("", "b")]
    assert found[0]["note"] == f"The list gives this id to {A} too. The code would earn 5 of 5."


@pytest.mark.parametrize("listed", [A, "none"])
@pytest.mark.slow
def test_students_stay_apart_under_headings_in_any_language(mark, listed):
    rows = [[who, listed, code_of(A)] for who in ("Erste", "Zweite")]
    found = mark(as_csv([["Wer", "Nr", "Antwort"], *rows]), "--id", "Nr")
    assert [(row["Wer"], row["grade"]) for row in found] == [("Erste", ""), ("Zweite", "")]
    assert len(graded(("none", code_of(A)), ("none", code_of(B)))) == 2


OTHER = read(SHEET_TEXT.replace("walk_from=b", "walk_from=a").replace("symmetric", "square"))
BAD_ROWS = {
    "No code.": "-",
    "There is no code here": "I was ill.",
    "damaged": code_of(B)[:-9],
    "from the lessons": GOOD.replace(PREFIX, "GDSSL2."),
    "version 9": code_of(B).replace(PREFIX, "GDSSL9."),
    "another assignment, “sheet-2”": code_of(B, lesson=OTHER, name="sheet-2"),
    "an answer that no page gives": code_of(B, {"First": {"k": "2"}, "A fact": -1}),
    "no longer has: 1": code_of(B, {"\ud800": 1}),
}


@pytest.mark.parametrize("cause", BAD_ROWS)
def test_a_bad_row_has_a_note_and_no_grade_and_spoils_no_other(cause):
    good, (grade, note) = graded((A, code_of(A)), (B, BAD_ROWS[cause]))
    assert (good, grade) == ((5, ""), None)
    assert cause in note


def test_a_code_with_no_answers_earns_0():
    assert graded((A, code_of(A, {}))) == [(0, "")]


def test_a_solvers_error_costs_one_task_and_each_answer_is_solved_once(monkeypatch):
    fact, asked = {"A fact": 1}, []

    def fail(self, typed, scenes):
        asked.append(typed)
        raise MemoryError

    monkeypatch.setattr(NumericAnswer, "accepts", fail)
    rows = [(f"s{n}", code_of(f"s{n}", fact | {"First": "1"})) for n in range(60)]
    assert set(graded(*rows)) == {
        (1, "“First” is not marked. The solver failed with “MemoryError()”.")
    }
    assert len(asked) <= len(SHEET.tasks[0].variants) < len(rows)


@pytest.mark.slow
@given(
    st.text(st.characters()),
    st.dictionaries(
        st.sampled_from([task.title for task in SHEET.tasks]) | st.text(),
        st.integers() | st.text(st.characters()) | st.dictionaries(st.text(), st.text()),
    ),
)
def test_no_code_costs_a_student_their_row(typed, work):
    first, (_, note) = graded(("first id", code_of("first id")), (B, code_of(typed, work)))
    assert first[0] == 5
    assert note.encode().decode() == note


@pytest.mark.slow
def test_a_challenge_is_solved_again():
    lesson = read(ASSIGNMENT)
    attempts = {A: {"k": "2"}, B: {"k": "11"}, C: {"k": "2", "seed": "5"}}
    rows = [(who, code_of(who, {"Cut it": link}, lesson)) for who, link in attempts.items()]
    assert graded(*rows, lesson=lesson) == [
        (3, ""),
        (0, "“Cut it” is handed in as met, but does not reach the goal."),
        (None, "“Cut it” is not marked. It changes seed, which is not among its controls."),
    ]


def test_work_follows_a_rewording_a_new_file_name_and_a_corrected_answer():
    reworded = read(SHEET_TEXT.replace("What is it?", "Find it.").replace("[Why]", "[Say why]"))
    assert graded((A, code_of(A)), lesson=reworded) == [(5, "")]
    assert graded((A, code_of(A, name="draft"))) == [(5, "")]
    corrected = read(SHEET_TEXT.replace("[x] Yes", "[ ] Yes").replace("[ ] No", "[x] No"))
    assert graded((A, code_of(A)), lesson=corrected) == [(4, "")]


@pytest.mark.slow
def test_work_on_a_changed_task_is_marked_by_its_earlier_copy_or_reported(mark, tmp_path):
    changed = SHEET_TEXT.replace("nodes=11A.31x.91B", "nodes=11A.51x.91B")
    (tmp_path / "my.ini").write_text(changed, encoding="utf-8")
    table = listing((A, code_of(A)), (B, code_of(B, lesson=read(changed))))
    old, _ = mark(table)
    assert (old["grade"], old["2. Second: points"]) == ("4", "")
    assert old["note"] == "“Second” is not marked. The task has changed since this work was done."
    assert "a folder named earlier" in mark.said
    (tmp_path / "earlier").mkdir()
    (tmp_path / "earlier" / "my.ini").write_text(SHEET_TEXT, encoding="utf-8")
    rows = mark(table, "--lessons", ".", assignment="my")
    assert [(row["grade"], row["note"]) for row in rows] == [("5", "")] * 2
    assert mark(table) == rows


@pytest.mark.parametrize(
    ("typed", "cell"),
    [
        ("007", "7"),
        ("007", "'007"),
        ("007", '="007"'),
        ("1234", "1234.0"),
        ("1234", "1234,00"),
        ("1234567", "1,234,567"),
        ("123456789012", "1.23456789012E+11"),
        ("12.0", "12.0"),
        ("12e34", "12E34"),
        ("a.b@example.org", " A.B@Example.org"),
    ],
)
def test_an_id_is_found_however_a_spreadsheet_left_it(typed, cell):
    assert graded((cell, code_of(typed))) == [(5, "")]


def test_rounded_ids_are_named_as_the_cause_and_merge_nobody(mark):
    table = listing(*(("1.23E+11", code_of(f"12300000000{n}")) for n in (1, 2)))
    assert mark(table) is None
    assert 'A spreadsheet has rounded the ids in "Id", as to 1.23E+11' in mark.said
    rows = mark(table, "--id", "Id")
    assert [row["grade"] for row in rows] == ["", ""]
    assert all("rounded the id" in row["note"] and "would earn 5" in row["note"] for row in rows)


def test_a_workbook_of_marks_keeps_text_and_has_numbers(mark, tmp_path):
    mark(listing(("007", code_of("007", {"Why": "=1+1\0\ud800"})), (B, "")), "--output", "m.xlsx")
    head, first, second = openpyxl.load_workbook(tmp_path / "m.xlsx").active.values
    assert (first[:3], second[:3]) == (("007", 0, 5), (B, None, 5))
    assert first[head.index("5. Why: written")] == "=1+1\ufffd\ufffd"


CODES = {1: code_of(A), 2: code_of(A), 4: code_of("s004")}


@pytest.mark.parametrize(
    ("submissions", "roster"),
    [
        (files.canvas_zip(CODES), files.canvas_gradebook([1, 2, 3])),
        (files.moodle_zip(CODES), files.moodle_worksheet(dict.fromkeys([1, 2, 3], ""))),
    ],
    ids=["Canvas", "Moodle"],
)
@pytest.mark.slow
def test_a_zip_needs_a_roster_and_everyone_in_either_has_a_row(mark, tmp_path, submissions, roster):
    assert mark(submissions, name="all.zip") is None
    assert f'the students typed, such as "{A}", "s004". Add a roster' in mark.said
    (tmp_path / "roster.csv").write_text(roster, encoding="utf-8")
    rows = mark(submissions, "--roster", "roster.csv", name="all.zip")
    assert [next(iter(row.values())) for row in rows] == [A, B, C, ""]
    assert [row["grade"] for row in rows] == ["5", "0", "", ""]
    assert (list(rows[3].values())[1], "would earn 5" in rows[3]["note"]) == ("Student 4", True)
    assert "are not in roster.csv" in mark.said
    (tmp_path / "roster.csv").write_text(files.canvas_gradebook([7, 8]), encoding="utf-8")
    assert mark(submissions, "--roster", "roster.csv", name="all.zip") is None
    assert "No column of roster.csv names the students" in mark.said


@pytest.mark.slow
def test_a_worksheet_in_another_language_is_joined_by_name_unless_two_share_one(mark, tmp_path):
    rows = [["ID", "Vollständiger Name", "Matrikelnummer"], ["Teilnehmer/in701", "Student 1", A]]
    (tmp_path / "roster.csv").write_text(as_csv(rows), encoding="utf-8")
    submissions = files.moodle_zip({1: code_of(A)})
    (row,) = mark(submissions, "--roster", "roster.csv", name="all.zip")
    assert (row["Matrikelnummer"], row["grade"]) == (A, "5")
    rows.append(["Teilnehmer/in702", "Student 1", B])
    (tmp_path / "roster.csv").write_text(as_csv(rows), encoding="utf-8")
    assert mark(submissions, "--roster", "roster.csv", name="all.zip") is None


def test_codes_in_several_columns_are_all_read(mark):
    (row,) = mark(as_csv([["Id", "Lessons", "Sheet"], [A, GOOD, code_of(A)]]))
    assert (row["grade"], row["note"]) == ("5", "")


@pytest.mark.slow
def test_the_command_says_what_it_needs(mark):
    table = listing((A, code_of(A)))
    (row,) = mark(table, assignment=None)
    assert row["predictions made"] == "0"
    assert "the assignment “my”. To grade it, give its name with --assignment." in mark.said
    for flags, assignment, cause in [
        (["--id", "Id"], None, "--id needs --assignment"),
        ([], "sheet", 'There is no assignment "sheet"'),
        ([], "graphs", "is no assignment"),
        (["--moodle", "class.csv"], "my.ini", "would overwrite"),
        (["--moodle", "a.xlsx"], "my.ini", "imports CSV"),
        (["--canvas", "a.csv", "--output", "a.csv"], "my.ini", "a file of their own"),
    ]:
        assert mark(table, *flags, assignment=assignment) is None
        assert cause in mark.said


def test_the_command_writes_both_gradebooks(mark, tmp_path):
    mark(listing((A, code_of(A))), "--moodle", "m.csv", "--canvas", "c.csv")
    assert (tmp_path / "m.csv").read_text("utf-8-sig").splitlines()[1].startswith(f"{A},,5,")
    assert (tmp_path / "c.csv").read_text("utf-8-sig").splitlines()[2] == f",,{A},{A},,5"
