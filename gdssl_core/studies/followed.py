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


def _by_confidence(scene: Scene, rows: Indices) -> Indices:
    """The rows, by the taught learner's rising top score. Of photos, those with a plain shadow."""
    if light := scene.dataset.lighting:
        is_plain = (light.strength > 0.5) & (light.brightness > 0.85) & (abs(light.offset) < 0.3)
        if is_plain[rows].any():
            rows = rows[is_plain[rows]]
    top = scene.scores(scene.taught.theta)[rows].max(axis=1)
    return rows[np.argsort(top.round(4), kind="stable")]


def followed_point(scene: Scene) -> int:
    """The chosen training point, or the clearest on which the learner took the teacher's word."""
    train, row = scene.split.train, scene.settings.followed_row
    if row not in train:
        alone, taught = scene.alone.answers[train], scene.taught.answers[train]
        persuaded = scene.unlabelled & (taught != alone) & (taught == scene.teaching.answers)
        row = _by_confidence(scene, train[persuaded] if persuaded.any() else train)[-1]
    return int(np.searchsorted(train, row))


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
    ranked = _by_confidence(scene, changed if len(changed) else rows)
    # Visitors put this one to the test, where the surest would flatter the method.
    return int(ranked[len(ranked) // 2])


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
