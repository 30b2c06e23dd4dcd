"""Reads and grades a lecturer's class list. Each function runs in a worker process.

`files` are the list or zip with the codes, and perhaps a roster.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gdssl_core.common.errors import InputError
from gdssl_core.lessons.grading.grades import Grades, grade_class
from gdssl_core.lessons.grading.handed_in import read_answer
from gdssl_core.lessons.grading.ids import id_column
from gdssl_core.lessons.grading.roster import ClassTable, read_class
from gdssl_core.lessons.grading.tasks import Assignment
from gdssl_core.lessons.result_code import Submission
from gdssl_core.lessons.steps import Lesson
from gdssl_core.readers.files import File, ReadOptions
from gdssl_core.readers.notes import messages_for


class ClassOutline(NamedTuple):
    """What the page needs in order to choose the assignment and the column of ids."""

    titles: list[str]
    id_column: str
    # Some of the work on the assignment that most codes are for.
    samples: list[Submission]


def _table(files: Sequence[File], options: ReadOptions) -> ClassTable:
    return read_class(files[0], files[1] if len(files) > 1 else None, options)


@messages_for("page")
def outline(files: Sequence[File], options: ReadOptions) -> ClassOutline:
    table = _table(files, options)
    answers = list(map(read_answer, table.codes))
    every = [one for answer in answers for one in answer.submissions]
    if not every:
        raise InputError(
            f"No code in {files[0].name} has work on an assignment. Codes from the lessons are "
            "marked by the command gdssl mark."
        )
    ((name, _),) = Counter(one.name for one in every).most_common(1)
    samples = [one for one in every if one.name == name][:10]
    return ClassOutline(table.titles, id_column(table, answers), samples)


@messages_for("page")
def grades(
    files: Sequence[File],
    options: ReadOptions,
    column: str,
    lesson: Lesson,
    earlier: Sequence[Lesson],
) -> Grades:
    return grade_class(_table(files, options), Assignment(lesson, earlier), column)
