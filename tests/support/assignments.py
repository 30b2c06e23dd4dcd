"""Codes for an assignment, and a made-up class's files as Moodle and Canvas write them."""

import csv
import io
import json
import zipfile

from gdssl_core.lessons.students import problem_of
from tests.support.lessons import read
from tests.support.result_codes import packed

# Each task is on a graph of a few nodes, so that a class is marked in milliseconds.
_GRAPHS = "".join(
    f"    nodes=11A.{free}1x.{end}1B\n" for end in range(3, 9) for free in range(2, end)
)
_SCORE = "scene = walk_from=b\nshow = hand_graph\nquestion = What is it?\ntolerance = 0.0001\n"
SHEET_TEXT = f"""\
[lesson]
format = 3
title = Sheet 1
assignment = yes

[First]
{_SCORE}answer = walk_score
points = 2
variants =
{_GRAPHS}
[Second]
{_SCORE}answer = 1 - walk_score
variants =
{_GRAPHS}    nodes=11A.31x.91B

[Third]
{_SCORE}answer = walk_score + walk_score
variants =
{_GRAPHS}    nodes=11A.41x.91B

[A fact]
question = Is $L$ symmetric?
choices =
    [x] Yes
    [ ] No

[Why]
question = Why does a cut graph leave points with no answer?
answer = written
"""
SHEET = read(SHEET_TEXT)


def right_answer(task, student):
    problem = problem_of(task, student)
    if problem.challenge:
        return dict(problem.challenge.solution)
    if problem.choices:
        return problem.right_choices()[0] + 1
    if number := problem.assigned.number:
        return f"{number.value(problem.scenes(problem.link(revealed=True))):.6f}"
    return f"Because of {student}."


def right_work(student, lesson=SHEET):
    """By each task's title."""
    return {task.title: right_answer(task, student) for task in lesson.tasks}


def code_of(student, work=None, lesson=SHEET, changed=1, name=None):
    """`work` is by title, and all right if it is left out."""
    ids = {task.title: task.id for task in lesson.tasks}
    work = right_work(student, lesson) if work is None else work
    assignment = {"name": name or lesson.name, "student": student, "changed": changed}
    assignment["work"] = {ids.get(title, title): answer for title, answer in work.items()}
    return packed(json.dumps({"answers": {}, "met": {}, "assignment": assignment}).encode())


def as_csv(rows, separator=","):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue()


def as_zip(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


# In each of these, `codes` is by a student's number n, and their id is "s" and n in three digits.
def moodle_worksheet(codes, most="100.00", feedback=""):
    """An assignment's "Download grading worksheet", with online text."""
    head = ["Identifier", "Full name", "ID number", "Email address", "Status", "Grade"]
    head += ["Maximum grade", "Grade can be changed", "Last modified (submission)", "Online text"]
    rows = [[*head, "Last modified (grade)", "Feedback comments"]]
    for n, code in codes.items():
        who = [f"Participant {700 + n}", f"Student {n}", f"s{n:03}", f"student{n}@example.org"]
        status = ["Submitted for grading", "", most, "Yes", "Monday, 2 March 2026, 9:00 AM"]
        rows.append([*who, *status, code and f"<p>{code}</p>", "-", feedback])
    return "\ufeff" + as_csv(rows)


def moodle_responses(attempts):
    """A quiz's report of responses, with a row for each (n, code)."""
    head = ["Last name", "First name", "ID number", "Email address", "State", "Grade/10.00"]
    rows = [[*head, "Response 1"]]
    for n, code in attempts:
        who = [f"No. {n}", "Student", f"s{n:03}", f"student{n}@example.org"]
        rows.append([*who, "Finished", "Not yet graded", code or "-"])
    return "\ufeff" + as_csv(rows)


def moodle_zip(codes):
    return as_zip(
        {
            f"Student {n}_{700 + n}_assignsubmission_onlinetext/onlinetext.html": f"<p>{code}</p>"
            for n, code in codes.items()
        }
    )


def canvas_gradebook(numbers, item="Sheet 1 (55)", grade="", separator=","):
    blank = [""] * 4
    head = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    rows = [
        [*head, "Essay (54)", item, "Current Score"],
        ["", *blank, "Manual Posting", "", ""],
        [
            "    Points Possible",
            *blank,
            "20.00",
            "10.00" if separator == "," else "10,00",
            "(read only)",
        ],
    ]
    for n in numbers:
        who = [f"No. {n}, Student", 9000 + n, f"s{n:03}", f"student{n}@example.org", "Group A"]
        rows.append([*who, "12.00", grade, "60.00"])
    return as_csv(rows, separator)


def canvas_analysis(attempts):
    """A classic quiz's "Student Analysis", with a row for each (n, code)."""
    head = ["name", "id", "sis_id", "section", "section_id", "section_sis_id", "submitted"]
    rows = [[*head, "attempt", "81: Paste your code.", "1.0", "n correct", "n incorrect", "score"]]
    for n, code in attempts:
        who = [f"Student {n}", 9000 + n, f"s{n:03}", "Group A", 3, ""]
        rows.append([*who, "2026-03-02 09:00:00 UTC", 1, code, 0, 0, 1, 0.0])
    return as_csv(rows)


def canvas_zip(codes):
    page = "<html><head><title>Sheet 1: Student {}</title></head><body><p>{}</p></body></html>"
    return as_zip(
        {f"student{n}_{9000 + n}_text.html": page.format(n, code) for n, code in codes.items()}
    )
