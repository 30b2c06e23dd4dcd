"""One variant of a task, the answers that it accepts, and what a copied answer earns."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from gdssl_core.common.errors import InputError
from gdssl_core.common.lazy import lazy_property
from gdssl_core.common.progress import counted
from gdssl_core.lessons.expressions import Scenes
from gdssl_core.lessons.steps import Link, Step
from gdssl_core.scene.links import split_link

# Each solution that is tried on every variant of a challenge costs a solve of each.
SOLUTIONS_TRIED = 20


def link_text(link: Link) -> str:
    return urlencode(sorted(link.items()))


class Problem:
    """An answer is text: a number as typed, a choice's place, or a challenge's settings."""

    def __init__(self, step: Step) -> None:
        assert step.assigned is not None
        self.step, self.number = step, step.assigned.number

    @lazy_property
    def scenes(self) -> Scenes:
        return self.step.scenes(self.step.link(revealed=True))

    @lazy_property
    def right_choices(self) -> list[int]:
        return self.step.right_choices(self.scenes)

    @lazy_property
    def answer(self) -> str:
        """A right answer, or "" if none is known."""
        if self.step.challenge:
            return link_text(self.step.challenge.solution)
        if self.number:
            value = self.number.value(self.scenes)
            unit = "%" if self.number.is_percentage else ""
            return f"{value * (100 if unit else 1):.9f}{unit}" if math.isfinite(value) else ""
        return str(self.right_choices[0]) if self.right_choices else ""

    def accepts(self, answer: str) -> bool:
        if self.number:
            return self.number.accepts(answer, self.scenes)
        if not self.step.challenge:
            return answer in map(str, self.right_choices)
        try:
            return self.step.is_met_by(split_link(answer))
        except InputError:
            return False


def problems_of(step: Step) -> list[Problem]:
    return [Problem(step.with_variant(at)) for at in range(max(1, len(step.variants)))]


def answers_accepted(problems: Sequence[Problem], most: int = SOLUTIONS_TRIED) -> list[set[str]]:
    """For each problem, the problems' answers that are right for it.

    Of a challenge's solutions, only the `most` commonest are tried.
    """
    given = Counter(one.answer for one in problems if one.answer)
    tried = dict(given.most_common(most if problems[0].step.challenge else None))
    each = counted(problems, len(problems), "Problems compared")
    return [{answer for answer in tried if one.accepts(answer)} for one in each]


class Copying(NamedTuple):
    """Shares of the students who get a task right without doing it."""

    # With the right answer of one other student, who may have the same variant.
    from_a_friend: float
    # With whichever variant's answer is right most often.
    from_one_answer: float


def copying(step: Step, most: int = SOLUTIONS_TRIED) -> Copying:
    """For a challenge it is an estimate, from `most` of the solutions in the file.

    Both shares are 0 where no right answer is known, as in a written task.
    """
    problems = problems_of(step)
    solved = Counter(answer for found in answers_accepted(problems, most) for answer in found)
    shares = [solved[one.answer] / len(problems) for one in problems if one.answer in solved]
    return Copying(sum(shares) / len(shares), max(shares)) if shares else Copying(0, 0)
