"""The examples that the home page follows, and the training points behind a test point's answer."""

from typing import NamedTuple

import numpy as np

from gdssl_core.common.arrays import UNLABELLED, Indices, Matrix
from gdssl_core.datasets.structure import Dataset
from gdssl_core.scene import Scene

MOST_INFLUENCES = 5


class Influences(NamedTuple):
    """Why the taught learner prefers its answer to a rival. Both are places among the classes."""

    answer: int
    rival: int
    # How far the answer's score is above the rival's. The shares of all points add up to it.
    lead: float
    # The training points with the largest shares of the lead, for or against.
    points: Indices
    shares: Matrix


def _typical(dataset: Dataset, rows: Indices, scores: Matrix) -> int:
    """The place among `rows` of the one whose top score is the median. The surest would flatter.

    Among photos, it is one whose shadow is plain to see.
    """
    places = np.arange(len(rows))
    if light := dataset.lighting:
        is_plain = (light.strength > 0.5) & (light.brightness > 0.85) & (abs(light.offset) < 0.3)
        if is_plain[rows].any():
            places = places[is_plain[rows]]
    order = np.argsort(scores[places].max(axis=1).round(4), kind="stable")
    return int(places[order[len(order) // 2]])


def followed_point(scene: Scene) -> int:
    """The chosen training point, or a typical one on which the learner took the teacher's word."""
    train, teaching = scene.split.train, scene.teaching
    if len(chosen := np.flatnonzero(train == scene.settings.followed_row)):
        return int(chosen[0])
    alone, taught = scene.alone.answers[train], scene.taught.answers[train]
    persuaded = scene.unlabelled & (taught != alone) & (taught == teaching.answers)
    candidates = np.flatnonzero(persuaded) if persuaded.any() else np.arange(len(train))
    return int(candidates[_typical(scene.dataset, train[candidates], teaching.scores[candidates])])


def scored_test_rows(scene: Scene) -> Indices:
    test = scene.split.test
    return test[scene.dataset.truth[test] != UNLABELLED]


def wall_groups(scene: Scene) -> list[Indices]:
    """The test rows that teaching fixed and broke, those still wrong, and those right twice."""
    rows = scored_test_rows(scene)
    before, after = (
        fit.answers[rows] == scene.dataset.truth[rows] for fit in (scene.alone, scene.taught)
    )
    masks = ~before & after, before & ~after, ~before & ~after, before & after
    return [rows[mask] for mask in masks]


def tested_row(scene: Scene) -> int:
    """The chosen test row, or a typical one of those that teaching changed in the commoner way."""
    rows = scored_test_rows(scene)
    if scene.settings.tested_row in rows:
        return scene.settings.tested_row
    changed = max(wall_groups(scene)[:2], key=len)
    rows = changed if len(changed) else rows
    return int(rows[_typical(scene.dataset, rows, scene.scores(scene.taught.theta)[rows])])


def influences(scene: Scene, row: int) -> Influences:
    """Exact, as the learner's scores are a weighted sum of the training points' targets.

    The rival is the answer of the learner alone, or the runner-up if the two learners agree.
    """
    pipeline = scene.pipeline
    inputs = scene.test_design[np.searchsorted(scene.split.test, row)]
    scores = inputs @ scene.taught.theta
    answer, runner_up = np.argsort(-scores, kind="stable")[:2]
    alone = (inputs @ scene.alone.theta).argmax()
    rival = runner_up if alone == answer else alone
    targets = pipeline.targets
    shares = pipeline.learner.influence(inputs) * (targets[:, answer] - targets[:, rival])
    points = np.argsort(-np.abs(shares).round(9), kind="stable")[:MOST_INFLUENCES]
    return Influences(int(answer), int(rival), float(shares.sum()), points, shares[points])
