"""Draws a task's variants: other places for a By hand graph's nodes, or else other seeds."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count as count_from
from itertools import islice
from random import Random

from gdssl_core.common.errors import InputError
from gdssl_core.common.progress import report
from gdssl_core.figures.registry import HAND_FIGURES
from gdssl_core.lessons.expressions import BEFORE
from gdssl_core.lessons.file_format import MAX_VARIANTS
from gdssl_core.lessons.steps import Link, Step
from gdssl_core.lessons.variants.problems import Problem, answers_accepted, link_text
from gdssl_core.lessons.variants.search import find_solution
from gdssl_core.lessons.variants.small_graphs import moved_nodes
from gdssl_core.scene.links import parse
from gdssl_core.studies import by_hand

BLIND_GUESSES = ("0", "0.5", "1")
# For each variant wanted: the sound candidates to choose among, and the most that are tried.
SURPLUS, SURPLUS_OF_CHALLENGES, TRIES = 3, 1.5, 15
# It gives up if none of the first few candidates is sound.
FIRST_TRIES = 40
FEWEST_VARIANTS = 10
# Variants are of no use if one answer is right on a larger share of them.
MOST_ALIKE = 0.9
MAX_SECONDS = 300

_NO_SOUND_ONES = {
    "number": "the answer is seldom a number that a guess of 0, 0.5 or 1 would miss. Ask for "
    "another number, or lower the tolerance.",
    "choice": "there is seldom exactly one right choice. Make the conditions cover every case, "
    "and not overlap.",
    "challenge": "the goal is met from the start, or no solution was found. Word it with "
    "before., as in teacher >= before.teacher + 5%, or make it easier.",
    "written": "the scene cannot be solved.",
}
_ALL_ALIKE = {
    "number": "Ask for a number that depends on the {}, or lower the tolerance.",
    "choice": "Move the limits between the choices, so that the {} decide.",
    "challenge": "Narrow the goal, or let students click labels, so that the {} matter.",
}


def _deciding_names(step: Step) -> set[str]:
    """The numbers on which the right answer depends."""
    assert step.assigned is not None
    if step.assigned.number:
        return step.assigned.number.names
    conditions = [step.challenge.met] if step.challenge else [one.condition for one in step.choices]
    return {name for condition in conditions for name in condition.names}


def _varied_key(step: Step) -> str:
    if not step.assigned:
        raise InputError("Only a task of an assignment can differ from student to student.")
    names = {name.removeprefix(BEFORE) for name in _deciding_names(step)}
    if step.assigned.kind == "written":
        if not step.show:
            raise InputError("This question has no figure, so there is nothing to vary.")
        return "nodes" if step.show in HAND_FIGURES else "seed"
    if not names:
        raise InputError(
            "A ticked choice or a fixed number is the same for every student. Let the solver "
            "decide: give each choice a condition, or name a number as the answer."
        )
    key = "nodes" if names & by_hand.NUMBERS.keys() else "seed"
    if key in step.controls or key in step.change:
        raise InputError(f"Each student gets their own {key}, so the task must not change that.")
    return key


def _candidates(step: Step, key: str, random: Random) -> Iterator[Link]:
    settings = parse(step.scene).settings
    # Seeds go up from 1 in every task, so that a site stores few of them.
    for seed in count_from(1):
        yield {key: moved_nodes(settings, random) if key == "nodes" else str(seed)}


def _sound_problem(step: Step, random: Random, keep: Callable[[Step], bool]) -> Problem | None:
    if not keep(step):
        return None
    if step.challenge:
        solved = replace(step.challenge, solution=find_solution(step, random))
        return Problem(replace(step, challenge=solved)) if solved.solution else None
    problem = Problem(step)
    if problem.number:
        is_sound = problem.answer and not any(map(problem.accepts, BLIND_GUESSES))
        return problem if is_sound else None
    return problem if not step.choices or len(problem.right_choices) == 1 else None


def _sound_problems(
    step: Step, key: str, count: int, keep: Callable[[Step], bool], seconds: float
) -> list[Problem]:
    # The title keeps two tasks on one scene from drawing the same graphs.
    random, started = Random(step.title), time.monotonic()
    wanted = round(count * (SURPLUS_OF_CHALLENGES if step.challenge else SURPLUS))
    most, found = max(TRIES * count, FIRST_TRIES), dict[str, Problem]()
    for tried, link in enumerate(islice(_candidates(step, key, random), most), 1):
        share = max(len(found) / wanted, (tried - 1) / most)
        report(f"Problems found: {len(found):,}", share)
        candidate = replace(step, scene={**step.scene, **link})
        if problem := _sound_problem(candidate, random, keep):
            found[link[key]] = problem
        if len(found) == wanted or (tried == FIRST_TRIES and not found):
            break
        # Past a tenth of the time, the pace so far tells whether the rest would fit.
        if time.monotonic() - started > seconds * max(share, 0.1):
            raise InputError(
                f"Drawing {count:,} problems would take over {seconds / 60:g} minutes. Choose "
                "smaller data, such as wine or moons, or an easier goal."
            )
    report(f"Problems found: {len(found):,}", 1)
    return list(found.values())


def _least_alike(problems: list[Problem], count: int) -> tuple[list[Problem], float]:
    """Picks, each time, the problem whose right answers have so far been right least often.

    Also gives the largest share of those picked that one answer solves.
    """
    left, solved = dict(enumerate(answers_accepted(problems))), Counter[str]()
    picked: list[int] = []
    while left and len(picked) < count:
        picked.append(min(left, key=lambda at: sum(solved[answer] for answer in left[at])))
        solved.update(left.pop(picked[-1]))
    return [problems[at] for at in sorted(picked)], max(solved.values(), default=0) / len(picked)


def draw_variants(
    step: Step,
    count: int = 100,
    *,
    keep: Callable[[Step], bool] = lambda _: True,
    seconds: float = MAX_SECONDS,
) -> str:
    """The text of a task's `variants` field. The same task always gets the same text.

    It has fewer than `count` lines if sound problems are rare. `keep` is the author's own test of
    each candidate. Work that would take over `seconds` is refused.
    """
    key = _varied_key(step)
    assert step.assigned is not None
    if not 2 <= count <= MAX_VARIANTS:
        raise InputError(f"A task can have from 2 to {MAX_VARIANTS} variants.")
    kind, varied = step.assigned.kind, "graphs" if key == "nodes" else "labels"
    plain = replace(step, assigned=replace(step.assigned, variants=()))
    problems = _sound_problems(plain, key, count, keep, seconds)
    if len(problems) < min(count, FEWEST_VARIANTS):
        raise InputError(f"With other {varied}, {_NO_SOUND_ONES[kind]}")
    picked, alike = _least_alike(problems, count)
    if alike > MOST_ALIKE:
        advice = _ALL_ALIKE[kind].format(varied)
        raise InputError(f"One answer would be right for nearly every student. {advice}")
    return "\n".join(
        link_text({key: one.step.scene[key]}) + (f" | {one.answer}" if step.challenge else "")
        for one in picked
    )
