"""A class's grades as a table for the lecturer, with a row for each student."""

from gdssl_core.lessons.grading.grades import Grades
from gdssl_core.lessons.grading.roster import free_title
from gdssl_core.lessons.grading.tasks import Mark, kind_of, points_of

Cells = list[str | float | None]


def task_titles(grades: Grades) -> list[str]:
    """Numbered, as two tasks can have one title."""
    return [f"{at}. {task.title}" for at, task in enumerate(grades.assignment.tasks, 1)]


def _points(mark: Mark | None, points: float) -> float | None:
    return None if mark is None or mark.fault else points * mark.is_right


def marks_table(grades: Grades, *, with_right_answers: bool = True) -> dict[str, Cells]:
    students = grades.students
    points, answers, written = dict[str, Cells](), dict[str, Cells](), dict[str, Cells]()
    for at, (task, title) in enumerate(
        zip(grades.assignment.tasks, task_titles(grades), strict=True)
    ):
        marks = [student.marks[at] if student.marks else None for student in students]
        given: Cells = [mark.given if mark else "" for mark in marks]
        if kind_of(task) == "written":
            written[f"{title}: written"] = given
            continue
        points[f"{title}: points"] = [_points(mark, points_of(task)) for mark in marks]
        answers[f"{title}: given"] = given
        if with_right_answers and not task.challenge:
            answers[f"{title}: right"] = [mark.right if mark else "" for mark in marks]
    results: dict[str, Cells] = {
        "grade": [student.grade for student in students],
        "out of": [grades.assignment.points] * len(students),
        "note": [student.note for student in students],
    }
    results |= points | answers | written
    first = dict.fromkeys([grades.id_column, *grades.table.name_columns])
    front, back = dict[str, Cells](), dict[str, Cells]()
    for title in [*first, *(one for one in grades.table.titles if one not in first)]:
        part = front if title in first else back
        part[free_title(title, [*results, *front, *back])] = [one.cells[title] for one in students]
    return front | results | back
