"""The examples that the home page follows, and the training points behind a test point's answer."""

from typing import NamedTuple

import numpy as np

from gdssl_core.common.arrays import UNLABELLED, Indices, Matrix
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


def _median_of(candidates: Indices, confidence: Matrix) -> int:
    """The median is typical, where the surest would flatter the method."""
    order = np.argsort(confidence[candidates].round(4), kind="stable")
    return int(candidates[order[len(order) // 2]])


def followed_point(scene: Scene) -> int:
    """The chosen training point, or a typical one on which the learner took the teacher's word."""
    train, teaching = scene.split.train, scene.teaching
    if len(chosen := np.flatnonzero(train == scene.settings.followed_row)):
        return int(chosen[0])
    alone, taught = scene.alone.answers[train], scene.taught.answers[train]
    persuaded = scene.unlabelled & (taught != alone) & (taught == teaching.answers)
    candidates = np.flatnonzero(persuaded) if persuaded.any() else np.arange(len(train))
    return _median_of(candidates, teaching.scores.max(axis=1))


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


def tested_row(scene: Scene, taught_scores: Matrix) -> int:
    """The chosen test row, or a typical one of those that teaching changed in the commoner way."""
    rows = scored_test_rows(scene)
    if scene.settings.tested_row in rows:
        return scene.settings.tested_row
    changed = max(wall_groups(scene)[:2], key=len)
    return _median_of(changed if len(changed) else rows, taught_scores.max(axis=1))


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
