"""Marks for a class's result codes. Every answer and every challenge is solved again here."""

import json
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gdssl_core.common import progress
from gdssl_core.common.errors import InputError
from gdssl_core.lessons.catalogue import HOW_TO_KEEP
from gdssl_core.lessons.course import Course, CourseStep
from gdssl_core.lessons.result_code import NO_PREDICTION, Result, read_codes
from gdssl_core.lessons.steps import Link, Step
from gdssl_core.readers.notes import format_lines
from gdssl_core.scene.links import parse

MADE, RIGHT, MET = TOTALS = ("predictions made", "predictions right", "challenges met")
WHOLE_CODE = "whole code"


@dataclass
class Marks:
    # By column. Empty if no code can be read, which is not the same as a mark of 0.
    scores: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    # What would be a coincidence in two students' codes, by a name for it.
    traits: dict[str, Hashable] = field(default_factory=dict)
    # The recorded steps that no lesson has.
    void: set[str] = field(default_factory=set)
    # The lesson and title of each step that has its mark. Its earlier form then earns no second.
    settled: set[tuple[str, str]] = field(default_factory=set)
    # The assignments that the codes have work on, which is not marked here.
    assignments: set[str] = field(default_factory=set)

    def settle(self, tasks: Sequence[CourseStep]) -> None:
        self.settled.update((task.lesson, task.step.title) for task in tasks)

    def credit(self, tasks: Sequence[CourseStep], total: str) -> None:
        for column in (total, *map(_column, tasks)):
            self.scores[column] += 1


class ClassMarks(NamedTuple):
    # By title, a cell for each answer.
    columns: dict[str, list[int | str]]
    rows_with_void_work: int
    assignments: list[str]


def _column(task: CourseStep) -> str:
    """The title of a step's column of marks. Questions share their lesson's."""
    return f"{task.lesson}: {task.step.title if task.step.challenge else 'right'}"


class CodeMarker:
    def __init__(self, course: Course) -> None:
        self.course = course
        every = [task for tasks in course.tasks.values() for task in tasks]
        self.columns = [*TOTALS, *dict.fromkeys(_column(t) for t in every if not t.is_retired)]
        self._right: dict[str, list[int] | InputError] = {}

    def _is_right(self, step: Step, pick: int) -> bool:
        if step.id not in self._right:
            try:
                self._right[step.id] = step.right_choices()
            except InputError as error:
                self._right[step.id] = error
        if isinstance(right := self._right[step.id], InputError):
            raise right
        return pick - 1 in right

    def _open_tasks(self, marks: Marks, recorded: str, *, is_challenge: bool) -> list[CourseStep]:
        """The step that a record belongs to and its copies, unless it has its mark already."""
        found = (task for one in self.course.find(recorded) for task in self.course.tasks[one])
        tasks = [task for task in found if bool(task.step.challenge) == is_challenge]
        if not tasks:
            marks.void.add(recorded)
        for task in tasks:
            marks.scores.setdefault(_column(task), 0)
        is_settled = any((task.lesson, task.step.title) in marks.settled for task in tasks)
        return [] if is_settled else tasks

    def _score_prediction(self, marks: Marks, tasks: Sequence[CourseStep], pick: int) -> None:
        marks.settle(tasks)
        if pick == NO_PREDICTION:
            return
        marks.scores[MADE] += 1
        try:
            if self._is_right(tasks[0].step, pick):
                marks.credit(tasks, RIGHT)
        except InputError as error:
            marks.notes.append(f"“{tasks[0].step.title}” could not be marked. {error}")

    def _score_challenge(self, marks: Marks, tasks: Sequence[CourseStep], attempt: Link) -> None:
        step = tasks[0].step
        try:
            if not step.is_met_by(attempt):
                raise InputError("Its scene does not reach the goal.")
        except InputError as error:
            marks.notes.append(f"“{step.title}” is not met. {error}")
            return
        marks.settle(tasks)
        marks.credit(tasks, MET)
        # A slider has few places, so honest students often agree on it. Clicked points have many.
        if edits := parse(attempt).settings.edits:
            marks.traits[f"labels in “{step.title}”"] = tuple(sorted(edits))

    def _note_void_work(self, marks: Marks) -> None:
        changed = [self.course.changed_step(recorded) for recorded in sorted(marks.void)]
        for title in dict.fromkeys(task.step.title for task in changed if task):
            marks.notes.append(f"The task of “{title}” has changed, so this work on it is void.")
        if lacking := changed.count(None):
            marks.notes.append(
                f"Steps in the code that these lessons lack: {lacking}. Give --lessons the folder "
                "of your own lessons."
            )
        if changed:
            marks.notes.append(HOW_TO_KEEP)

    def mark(self, text: str) -> Marks:
        try:
            found = read_codes(text)
        except InputError as error:
            return Marks(notes=[str(error)])
        results = [one for one in found if isinstance(one, Result)]
        notes = [
            f"Code {number} of {len(found)}: {one}" if len(found) > 1 else str(one)
            for number, one in enumerate(found, 1)
            if isinstance(one, InputError)
        ]
        if not results:
            return Marks(notes=notes)
        if len(results) > 1:
            notes.append(f"{len(results)} codes were joined. Where they differ, the first counts.")
        answers = [answer for result in results for answer in result.answers.items()]
        met = [attempt for result in results for attempt in result.met.items()]
        marks = Marks(dict.fromkeys(self.columns, 0), notes)
        marks.assignments = {one.assignment.name for one in results if one.assignment}
        if met or any(pick != NO_PREDICTION for _, pick in answers):
            whole = [dict(reversed(answers)), dict(reversed(met))]
            marks.traits[WHOLE_CODE] = json.dumps(whole, sort_keys=True)
        for recorded, pick in answers:
            if tasks := self._open_tasks(marks, recorded, is_challenge=False):
                self._score_prediction(marks, tasks, pick)
        for recorded, attempt in met:
            if tasks := self._open_tasks(marks, recorded, is_challenge=True):
                self._score_challenge(marks, tasks, attempt)
        self._note_void_work(marks)
        return marks


def _duplicate_notes(rows: Sequence[Marks], students: Sequence[Hashable]) -> list[str]:
    """For each row, names other students' rows that share a trait. A shared code implies all."""
    having = defaultdict(list)
    for number, marks in enumerate(rows, 1):
        for trait in marks.traits.items():
            having[trait].append(number)
    told = []
    for marks, student in zip(rows, students, strict=True):
        found, twins = [], set[int]()
        for name, value in marks.traits.items():
            sharing = (other for other in having[name, value] if students[other - 1] != student)
            if others := [other for other in sharing if other not in twins]:
                rows_word = "rows" if len(others) > 1 else "row"
                found.append(f"Same {name} as {rows_word} {format_lines(others)}.")
            if name == WHOLE_CODE:
                twins = set(others)
        told.append(" ".join(found))
    return told


def mark_class(codes: Sequence[str], students: Sequence[Hashable], course: Course) -> ClassMarks:
    """Marks each row's codes.

    `students` is equal on the rows of one student, who may have made several attempts.
    """
    marker, distinct = CodeMarker(course), set(codes)
    marked = {
        code: marker.mark(code) for code in progress.counted(distinct, len(distinct), "Codes")
    }
    rows = [marked[code] for code in codes]
    # A retired step has a column only if someone worked on it.
    titles = dict.fromkeys([*marker.columns, *(title for marks in rows for title in marks.scores)])
    scores: dict[str, list[int | str]] = {
        title: [marks.scores.get(title, 0) if marks.scores else "" for marks in rows]
        for title in titles
    }
    columns: dict[str, list[int | str]] = {title: scores[title] for title in TOTALS}
    columns |= {
        "note": [" ".join(dict.fromkeys(marks.notes)) for marks in rows],
        "row": list(range(1, len(rows) + 1)),
        "identical": list(_duplicate_notes(rows, students)),
    }
    assignments = sorted({name for marks in rows for name in marks.assignments})
    return ClassMarks(columns | scores, sum(bool(marks.void) for marks in rows), assignments)
