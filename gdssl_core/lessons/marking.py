"""Marks for a class's result codes. Every answer and every challenge is solved again here."""

import json
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field

from gdssl_core.common import progress
from gdssl_core.common.errors import InputError
from gdssl_core.datasets.readers.notes import listed_lines
from gdssl_core.lessons.result_code import Result, read_code
from gdssl_core.lessons.steps import Lesson, Link, Step
from gdssl_core.scene.links import parse

TOTALS = ("predictions made", "predictions right", "challenges met")
WHOLE_CODE = "whole code"


@dataclass
class Marks:
    # By column. Empty if the code cannot be read, which is not the same as a mark of 0.
    scores: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    # What would be a coincidence in two students' codes, by a name for it.
    traits: dict[str, Hashable] = field(default_factory=dict)


class Marker:
    def __init__(self, lessons: Mapping[str, Lesson]) -> None:
        # By a step's key: its column, and itself. Questions share their lesson's column.
        self.questions: dict[str, tuple[str, Step]] = {}
        self.challenges: dict[str, tuple[str, Step]] = {}
        for name, lesson in lessons.items():
            for step in lesson.steps:
                if step.challenge:
                    self.challenges[step.key] = f"{name}: {step.title}", step
                elif step.choices:
                    self.questions[step.key] = f"{name}: right", step
        tasks = [*self.questions.values(), *self.challenges.values()]
        self.columns = [*TOTALS, *dict.fromkeys(column for column, _ in tasks)]
        self._right: dict[str, list[int] | InputError] = {}

    def _is_right(self, step: Step, pick: int) -> bool:
        if step.key not in self._right:
            try:
                self._right[step.key] = step.right_choices()
            except InputError as error:
                self._right[step.key] = error
        if isinstance(right := self._right[step.key], InputError):
            raise right
        return pick - 1 in right

    def _score(self, result: Result) -> Marks:
        marks = Marks(dict.fromkeys(self.columns, 0))
        for key in filter(result.answers.__contains__, self.questions):
            column, step = self.questions[key]
            marks.scores["predictions made"] += 1
            try:
                right = self._is_right(step, result.answers[key])
            except InputError as error:
                marks.notes.append(f"“{step.title}” could not be marked. {error}")
                continue
            marks.scores["predictions right"] += right
            marks.scores[column] += right
        for key in filter(result.met.__contains__, self.challenges):
            self._score_challenge(marks, *self.challenges[key], result.met[key])
        unknown = len(result.answers.keys() - self.questions) + len(
            result.met.keys() - self.challenges
        )
        if unknown:
            marks.notes.append(
                f"Steps in the code that these lessons lack: {unknown}. Give --lessons the files "
                "that the students had."
            )
        return marks

    def _score_challenge(self, marks: Marks, column: str, step: Step, attempt: Link) -> None:
        try:
            if not step.is_met_by(attempt):
                raise InputError("Its scene does not reach the goal.")
        except InputError as error:
            marks.notes.append(f"“{step.title}” is not met. {error}")
            return
        marks.scores["challenges met"] += 1
        marks.scores[column] = 1
        # A slider has few places, so honest students often agree on it. Clicked points have many.
        if edits := parse(attempt).settings.edits:
            marks.traits[f"labels in “{step.title}”"] = edits

    def mark(self, code: str) -> Marks:
        try:
            result = read_code(code)
        except InputError as error:
            return Marks(notes=[str(error)])
        marks = self._score(result)
        if result.answers or result.met:
            marks.traits = {WHOLE_CODE: json.dumps(vars(result), sort_keys=True)} | marks.traits
        return marks


def _identical(rows: Sequence[Marks]) -> list[str]:
    """For each row, the others that share a trait with it. A shared code implies all the rest."""
    having = defaultdict(list)
    for number, marks in enumerate(rows, 1):
        for trait in marks.traits.items():
            having[trait].append(number)
    told = []
    for number, marks in enumerate(rows, 1):
        found, twins = [], {number}
        for name, value in marks.traits.items():
            if others := [other for other in having[name, value] if other not in twins]:
                found.append(f"Same {name} as row{'s' * (len(others) > 1)} {listed_lines(others)}.")
            twins |= {*others} if name == WHOLE_CODE else set()
        told.append(" ".join(found))
    return told


def mark_class(codes: Sequence[str], lessons: Mapping[str, Lesson]) -> dict[str, list[int | str]]:
    """By title, columns with a cell for each code."""
    marker, distinct = Marker(lessons), {*codes}
    marked = {
        code: marker.mark(code) for code in progress.counted(distinct, len(distinct), "Codes")
    }
    rows = [marked[code] for code in codes]
    scores = {title: [marks.scores.get(title, "") for marks in rows] for title in marker.columns}
    return {
        **{title: scores[title] for title in TOTALS},
        "note": [" ".join(marks.notes) for marks in rows],
        "row": [*range(1, len(rows) + 1)],
        "identical": [*_identical(rows)],
        **scores,
    }
