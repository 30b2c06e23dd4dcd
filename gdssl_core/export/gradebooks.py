"""A class's grades as files that Moodle and Canvas import. docs/marking.md names the sources.

Students may see what is imported, so these files hold none of the lecturer's notes.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gdssl_core.common.errors import InputError
from gdssl_core.export.csv_files import escape_formula, to_download
from gdssl_core.lessons.answers import read_number
from gdssl_core.lessons.grading.copying import some_of
from gdssl_core.lessons.grading.grades import Grades, Student
from gdssl_core.lessons.grading.ids import is_rounded, repaired
from gdssl_core.lessons.grading.roster import POINTS_POSSIBLE
from gdssl_core.lessons.grading.tasks import points_of

FEEDBACK = "Points by task: "


class GradebookFile(NamedTuple):
    text: str
    # How to import it, and what the lecturer must know of it.
    notes: list[str]


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").removesuffix(".")


def _grade(grades: Grades, student: Student, out_of: float, empty: str = "") -> str:
    if student.grade is None:
        return empty
    return _number(student.grade * out_of / (grades.assignment.points or 1))


def _scaling(grades: Grades, out_of: float) -> list[str]:
    own = grades.assignment.points
    return [] if out_of == own else [f"Grades are scaled from {own:g} points to its {out_of:g}."]


def _name(grades: Grades, student: Student) -> str:
    return " ".join(filter(None, map(student.cells.get, grades.table.name_columns)))


def _for_php(text: str) -> str:
    """Moodle reads a backslash before a quote as an escape."""
    return text.replace("\\", "")


def _feedback(grades: Grades, student: Student) -> str:
    parts = [
        f"{task.title} {points_of(task) * mark.is_right:g} of {points_of(task):g}"
        for task, mark in zip(grades.assignment.tasks, student.marks, strict=False)
        if points_of(task)
    ]
    return _for_php(f"{FEEDBACK}{'; '.join(parts)}.") if parts and student.grade is not None else ""


def _key(grades: Grades, student: Student, column: str) -> str:
    """The student's cell, as the course system has it."""
    cell = student.cells[column]
    is_as_typed = column == grades.id_column and cell == student.typed_id
    return cell if is_as_typed else repaired(cell)


def _known_by(grades: Grades, column: str) -> tuple[list[Student], list[str]]:
    """The students whom an importer can tell by this column, and a note on the others.

    Moodle gives a row with no id to the student before it. An id that looks like a formula can be
    neither escaped nor left as it is.
    """
    keys = [_key(grades, student, column) for student in grades.students]
    counts, known, others = Counter(map(str.casefold, keys)), [], []
    for student, key in zip(grades.students, keys, strict=True):
        if (
            key
            and counts[key.casefold()] == 1
            and escape_formula(key) == key
            and not is_rounded(key)
        ):
            known.append(student)
        else:
            others.append(student.name)
    notes = []
    if others:
        notes.append(
            f"Not in this file, as their “{column}” is missing, shared, rounded or like a formula: "
            f"{some_of(others)}. Enter their grades by hand."
        )
    if column == grades.id_column and any(
        one.typed_id.isdigit() and len(one.typed_id) > len(_key(grades, one, column))
        for one in known
    ):
        notes.append(
            f"Students typed leading zeros that “{column}” lacks. If a spreadsheet dropped them, "
            "the import will not find those students: download the list again."
        )
    return known, notes


def _clearing(students: Sequence[Student]) -> list[str]:
    has_gaps = any(student.grade is None for student in students)
    return ["Where a student has no grade, it clears any that you entered."] if has_gaps else []


def _csv(titles: Sequence[str], rows: Sequence[Mapping[str, str]]) -> str:
    return to_download({title: [row.get(title, "") for row in rows] for title in titles})


def _moodle_worksheet(grades: Grades) -> GradebookFile:
    table = grades.table
    most = table.find("Maximum grade")
    if not (out_of := most and read_number("".join(table.filled(most)[:1]))):
        raise InputError("Moodle's assignment is not graded in points. Change its type of grade.")
    students, notes = _known_by(grades, "Identifier")
    titles = ["Identifier", "Full name", "Grade", "Last modified (grade)"]
    if "Feedback comments" in table.titles:
        if all(cell.startswith(FEEDBACK) for cell in table.filled("Feedback comments")):
            titles.append("Feedback comments")
        else:
            notes.append("It has no feedback, which would replace your own comments.")
    rows = [
        one.cells
        | {
            "Full name": _for_php(_name(grades, one)),
            "Grade": _grade(grades, one, out_of),
            "Feedback comments": _feedback(grades, one),
        }
        for one in students
    ]
    how = "In Moodle's assignment, choose “Upload grading worksheet”."
    return GradebookFile(_csv(titles, rows), [how, *_scaling(grades, out_of), *notes])


def moodle_file(grades: Grades) -> GradebookFile:
    """A grading worksheet if the list is one, and else a file for the gradebook's own import."""
    table, assignment = grades.table, grades.assignment
    if {"Identifier", "Grade", "Last modified (grade)"} <= {*table.titles}:
        return _moodle_worksheet(grades)
    # A spreadsheet spoils numbers, but no addresses.
    columns = filter(None, [table.email_column, table.find("Username"), grades.id_column])
    column = max(columns, key=lambda title: len(table.filled(title)))
    students, notes = _known_by(grades, column)
    key, name, grade, feedback = titles = [column, "Name", "Grade", "Feedback"]
    if column in titles[1:]:
        key = titles[0] = "Id"
    rows = [
        {
            key: _key(grades, one, column),
            name: _for_php(_name(grades, one)),
            # A new grade item takes no empty cell.
            grade: _grade(grades, one, assignment.points, "-"),
            feedback: _feedback(grades, one),
        }
        for one in students
    ]
    how = (
        f"In Moodle, choose Grades, Import, CSV file. Identify users by “{key}”, and map “Grade” "
        f"to an item whose maximum is {assignment.points:g}."
    )
    return GradebookFile(_csv(titles, rows), [how, *_clearing(students), *notes])


def _canvas_assignment(grades: Grades) -> tuple[str, float] | None:
    """The gradebook's column with the lesson's title or name, and its points."""
    lesson = grades.assignment.lesson
    for wanted in (lesson.title, lesson.name):
        for title, cell in grades.table.points_possible.items():
            is_named = re.fullmatch(rf"{re.escape(wanted)} \(\d+\)", title, re.IGNORECASE)
            if is_named and (points := read_number(cell)):
                return title, points
    return None


def canvas_file(grades: Grades) -> GradebookFile:
    table, assignment = grades.table, grades.assignment
    titles = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    if found := _canvas_assignment(grades):
        item, out_of = found
        how = f"The grades go to “{item}”."
    else:
        item, out_of = assignment.lesson.title, assignment.points
        item += " grade" if item in titles else ""
        how = (
            f"If it asks what “{item}” is, choose an assignment of {out_of:g} points, or a new one."
        )
    # Canvas tries its own number first, and then the other two ids.
    sources = {
        "ID": table.canvas_column,
        "SIS User ID": table.find("SIS User ID", "sis_id"),
        "SIS Login ID": table.find("SIS Login ID"),
        "Section": table.find("Section"),
    }
    if not table.canvas_column:
        sources["SIS User ID"] = sources["SIS User ID"] or grades.id_column
        sources["SIS Login ID"] = sources["SIS Login ID"] or table.email_column or grades.id_column
    students, notes = _known_by(grades, table.canvas_column or grades.id_column)
    rows = [{"Student": POINTS_POSSIBLE, item: _number(out_of)}]
    for one in students:
        # An empty cell would clear a grade that was entered by hand.
        grade = _grade(grades, one, out_of, one.cells[item] if found else "")
        cells = {title: _key(grades, one, column) for title, column in sources.items() if column}
        name = _name(grades, one).replace(POINTS_POSSIBLE, POINTS_POSSIBLE.lower())
        rows.append({"Student": name, **cells, item: grade})
    notes = [*(_scaling(grades, out_of) if found else _clearing(students)), *notes]
    how = f"In Canvas, choose Grades, Import. {how}"
    return GradebookFile(_csv([*titles, item], rows), [how, *notes])


GRADEBOOKS = {"Moodle": moodle_file, "Canvas": canvas_file}
