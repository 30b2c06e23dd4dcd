"""Marks for a class's result codes. Every answer and every challenge is solved again here."""

import json
from collections import ChainMap, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from gdssl_core.common import progress
from gdssl_core.common.errors import InputError
from gdssl_core.datasets.readers.notes import listed_lines
from gdssl_core.lessons.result_code import Result, read_codes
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
        self.steps = {step.key: step for lesson in lessons.values() for step in lesson.steps}
        # By a step's key. Questions share their lesson's column, and a copied step has two.
        self.columns_of: dict[str, list[str]] = defaultdict(list)
        for name, lesson in lessons.items():
            for step in (step for step in lesson.steps if step.choices or step.challenge):
                self.columns_of[step.key].append(
                    f"{name}: {'right' if step.choices else step.title}"
                )
        self.columns = [*TOTALS, *dict.fromkeys(chain(*self.columns_of.values()))]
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
        asked = [step for key, step in self.steps.items() if step.choices and key in result.answers]
        tried = [step for key, step in self.steps.items() if step.challenge and key in result.met]
        marks.scores["predictions made"] = len(asked)
        for step in asked:
            self._score_prediction(marks, step, result.answers[step.key])
        for step in tried:
            self._score_challenge(marks, step, result.met[step.key])
        if unknown := len(result.answers) + len(result.met) - len(asked) - len(tried):
            marks.notes.append(
                f"Steps in the code that these lessons lack: {unknown}. Give --lessons the files "
                "that the students had."
            )
        return marks

    def _credit(self, marks: Marks, step: Step, total: str) -> None:
        for column in (total, *self.columns_of[step.key]):
            marks.scores[column] += 1

    def _score_prediction(self, marks: Marks, step: Step, pick: int) -> None:
        try:
            if self._is_right(step, pick):
                self._credit(marks, step, "predictions right")
        except InputError as error:
            marks.notes.append(f"“{step.title}” could not be marked. {error}")

    def _score_challenge(self, marks: Marks, step: Step, attempt: Link) -> None:
        try:
            if not step.is_met_by(attempt):
                raise InputError("Its scene does not reach the goal.")
        except InputError as error:
            marks.notes.append(f"“{step.title}” is not met. {error}")
            return
        self._credit(marks, step, "challenges met")
        # A slider has few places, so honest students often agree on it. Clicked points have many.
        if edits := parse(attempt).settings.edits:
            marks.traits[f"labels in “{step.title}”"] = tuple(sorted(edits))

    def mark(self, text: str) -> Marks:
        try:
            results = read_codes(text)
        except InputError as error:
            return Marks(notes=[str(error)])
        result = Result(
            dict(ChainMap(*(one.answers for one in results))),
            dict(ChainMap(*(one.met for one in results))),
        )
        marks = self._score(result)
        if len(results) > 1:
            marks.notes.append(
                f"{len(results)} codes were joined. Where they differ, the first counts."
            )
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
