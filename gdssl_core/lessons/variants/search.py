"""Looks for a challenge's solution as a student would: try a few moves, and keep the best."""

import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeVar

import numpy as np

from gdssl_core.common.arrays import UNLABELLED
from gdssl_core.common.errors import InputError
from gdssl_core.lessons.expressions import COMPARISONS, Condition, Scenes, total
from gdssl_core.lessons.steps import Link, Step
from gdssl_core.scene import Scene
from gdssl_core.scene.setting_kinds import Choice, Number
from gdssl_core.scene.settings import BY_KEY

ROUNDS = 10
# The search ends after this many rounds in a row that get no nearer.
IDLE_ROUNDS = 2
# In each round: the clicks of each kind that are tried, and the places of each control.
CLICKS, PLACES = 8, 32

Item = TypeVar("Item")


def _some(items: Sequence[Item], most: int, random: Random) -> list[Item]:
    return random.sample(items, min(most, len(items)))


def _gap(goal: Condition, scenes: Scenes) -> float:
    """0 if the goal holds. Each comparison adds under 1, so that no count drowns a share."""
    gap = 0.0
    for left, sign, right in goal.comparisons:
        sides = total(left, scenes), total(right, scenes)
        if not COMPARISONS[sign](*sides):
            distance = abs(sides[0] - sides[1]) + 1e-6
            gap += distance / (1 + distance) if math.isfinite(distance) else 1
    return gap


def _places(key: str) -> list[str]:
    setting = BY_KEY[key]
    if isinstance(setting, Number):
        return [setting.format(place) for place in setting.places]
    return [*setting.options] if isinstance(setting, Choice) else ["0", "1"]


def _clicks(scene: Scene, random: Random) -> Iterator[Link]:
    """True labels, where the teacher errs and anywhere; labels removed; and labels flipped."""
    labels, truth = scene.labels, scene.truth.clip(0)
    is_mistake = scene.unlabelled & (scene.teaching.answers != truth)
    flipped = (np.where(scene.unlabelled, truth, labels) + 1) % scene.n_classes
    unedited = scene.changed(edits=()).labels
    for among, new in (
        (is_mistake, truth),
        (~scene.unlabelled, np.full_like(labels, UNLABELLED)),
        (scene.unlabelled, truth),
        (np.ones_like(is_mistake), flipped),
    ):
        for point in _some(np.flatnonzero(among).tolist(), CLICKS, random):
            row = int(scene.split.train[point])
            edits = dict(scene.settings.edits) | {row: int(new[point])}
            if new[point] == unedited[point]:
                del edits[row]
            yield {"edits": BY_KEY["edits"].format(tuple(sorted(edits.items())))}


def _moves(step: Step, scene: Scene, random: Random) -> Iterator[Link]:
    places = {key: _places(key) for key in step.controls if key != "edits"}
    if len(places) > 1:
        for _ in range(PLACES):
            yield {key: random.choice(texts) for key, texts in places.items()}
    for key, texts in places.items():
        yield from ({key: text} for text in _some(texts, PLACES, random))
    if "edits" in step.controls:
        yield from _clicks(scene, random)


def find_solution(step: Step, random: Random) -> Link:
    """Settings that the controls reach, and that meet the challenge.

    Empty if the search finds none, or if the challenge is met from the start.
    """
    assert step.challenge is not None
    goal, tried = step.challenge.met, set()
    best: Link = {}
    scenes = step.scenes(step.scene)
    least, idle = _gap(goal, scenes), 0
    for _ in range(ROUNDS):
        if least == 0 or idle == IDLE_ROUNDS:
            break
        start, idle = best, idle + 1
        for move in _moves(step, scenes.now, random):
            attempt = {**start, **move}
            if (key := frozenset(attempt.items())) in tried:
                continue
            tried.add(key)
            try:
                moved = step.scenes({**step.scene, **attempt})
                moved.now.require_two_classes()
                gap = _gap(goal, moved)
            except InputError:
                continue
            if gap == 0:
                return attempt
            if gap < least:
                best, scenes, least, idle = attempt, moved, gap, 0
    return {}
