"""A scene's results, scored against the truth and put into words."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from gdssl_core.arrays import UNLABELLED, Codes, Graph, Indices
from gdssl_core.experiments.scoring import accuracy
from gdssl_core.experiments.splits import usable_edits
from gdssl_core.graph import components, edge_list, find_unreached
from gdssl_core.scene import Scene

# Smaller differences in accuracy are called no difference.
NOTICEABLE = 0.01


class Accuracies(NamedTuple):
    unlabelled: float
    test: float


def percent(share: float, decimals: int = 0) -> str:
    return "unknown" if np.isnan(share) else f"{share:.{decimals}%}"


def score(scene: Scene, answers: Codes) -> Accuracies:
    """`answers` runs over every row of the data set."""
    truth, split = scene.dataset.truth, scene.split
    parts = split.train[scene.unlabelled], split.test
    return Accuracies(*(accuracy(answers[rows], truth[rows]) for rows in parts))


def score_unlabelled(scene: Scene, answers: Codes) -> float:
    """`answers` runs over the training points, as a teacher's do."""
    return accuracy(answers[scene.unlabelled], scene.truth[scene.unlabelled])


def fixed_and_broken(scene: Scene) -> tuple[Indices, Indices]:
    """The test rows that only the taught learner gets right, and those it alone gets wrong."""
    test = scene.split.test
    before, after = (
        fit.answers[test] == scene.dataset.truth[test] for fit in (scene.alone, scene.taught)
    )
    return test[after & ~before], test[before & ~after]


@dataclass(frozen=True)
class Verdict:
    outcome: Literal["helps", "hurts", "same", "unknown"]
    sentence: str


def judge(subject: str, before: float, after: float, where: str) -> Verdict:
    if np.isnan(after):
        return Verdict("unknown", "No labelled point is held out, so the accuracy is unknown.")
    change = f"accuracy goes from {percent(before)} to {percent(after)} {where}"
    if after - before >= NOTICEABLE:
        return Verdict("helps", f"{subject} helps here: {change}.")
    if before - after >= NOTICEABLE:
        return Verdict("hurts", f"{subject} hurts here: {change}.")
    return Verdict("same", f"{subject} makes no real difference here: {change}.")


def verdict(scene: Scene) -> Verdict:
    alone, taught = (score(scene, fit.answers).test for fit in (scene.alone, scene.taught))
    found = judge("The teacher", alone, taught, f"on {len(scene.split.test)} test points")
    return Verdict(found.outcome, found.sentence + _reason(scene))


def _reason(scene: Scene) -> str:
    teacher = score_unlabelled(scene, scene.teaching.answers)
    if teacher < score(scene, scene.alone.answers).unlabelled - NOTICEABLE:
        return " The teacher is wrong more often than the learner alone."
    ceiling = score(scene, scene.fully_labelled.answers).test
    if ceiling < teacher - 0.2:
        return f" This learner cannot follow: given every label, it reaches {percent(ceiling)}."
    return ""


class GraphSummary(NamedTuple):
    edges: int
    across_classes: int
    components: int
    unreached: int


def summarise_graph(scene: Scene, graph: Graph) -> GraphSummary:
    ends = scene.truth[edge_list(graph)]
    across = (ends[:, 0] != ends[:, 1]) & (ends != UNLABELLED).all(axis=1)
    unreached = find_unreached(graph, scene.labels)
    return GraphSummary(len(ends), across.sum(), components(graph).max() + 1, unreached.sum())


def cautions(scene: Scene) -> list[str]:
    """What a visitor should know about these settings, each with its remedy."""
    notes, settings = [], scene.settings
    if unreached := (scene.teaching.unreached & scene.has_privileged).sum():
        remedy = "Raise k" if settings.kernel_width == "local" else "Raise k or the kernel width"
        notes.append(
            f"{unreached} points have no path to a label in the teacher's graph. They are grey, "
            f"and count as wrong for the teacher. {remedy}, or label one of them."
        )
    if len(missing := scene.classes_without_label):
        names = ", ".join(scene.dataset.class_names[code] for code in missing[:5])
        notes.append(f"No point is labelled {names}, so nothing is put there. Give one that label.")
    used = usable_edits(settings.edits, scene.split.train, scene.n_classes)
    if idle := len(settings.edits) - len(used):
        notes.append(f"Label edits set aside, as they name no training point or class: {idle}.")
    if not scene.unlabelled.any():
        notes.append("Every training point is labelled. Lower the labels per class.")
    return notes
