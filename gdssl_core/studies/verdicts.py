"""A scene's results put into words: whether a method helps, and what to beware of."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from gdssl_core.common.arrays import UNLABELLED, Codes, Indices
from gdssl_core.scene import Scene
from gdssl_core.scene.sampling import usable_edits
from gdssl_core.studies.scoring import accuracy, score

# Smaller differences in accuracy are called no difference.
NOTICEABLE = 0.01
NO_TEST_POINTS = (
    "The accuracy is unknown, because there are too few labels to hold any out as test points. "
    "Label more points or, if a class has several labels, raise Test share under Split and labels "
    "in the sidebar."
)


def percent(share: float, decimals: int = 0) -> str:
    return "unknown" if np.isnan(share) else f"{share:.{decimals}%}"


@dataclass(frozen=True)
class Verdict:
    outcome: Literal["helps", "hurts", "same", "unknown"]
    sentence: str


def judge(subject: str, before: float, after: float, where: str) -> Verdict:
    if np.isnan(after):
        return Verdict("unknown", NO_TEST_POINTS)
    change = f"accuracy goes from {percent(before)} to {percent(after)} {where}"
    if after - before >= NOTICEABLE:
        return Verdict("helps", f"{subject} helps here: {change}.")
    if before - after >= NOTICEABLE:
        return Verdict("hurts", f"{subject} hurts here: {change}.")
    return Verdict("same", f"{subject} makes no real difference here: {change}.")


def why_unknown(scene: Scene, part: Literal["test", "unlabelled"] = "test") -> str:
    """Why no accuracy can be measured on these points, and what to do. Empty if it can be."""
    if part == "test":
        return "" if len(scene.split.test) else NO_TEST_POINTS
    if (scene.truth[scene.unlabelled] != UNLABELLED).any():
        return ""
    unknown = "The accuracy on unlabelled points is unknown"
    if not scene.unlabelled.any():
        return f"{unknown}, because there are none. Lower the labels per class."
    return (
        f"{unknown}, because your file does not give their true classes. To measure it, bring a "
        "file in which every row has a label, and the app will hide most of them."
    )


def why_labels_are_fixed(truth: Codes, things: str) -> str:
    """Why "Labels per class" does nothing to a file's rows or nodes. Empty if it works."""
    if not (blank := (truth == UNLABELLED).sum()):
        return ""
    return (
        f"Your file leaves {blank:,} of its {len(truth):,} {things} without a label, so its "
        f"labels are used as they are. This slider works if all {things} have one."
    )


def verdict(scene: Scene) -> Verdict:
    alone, taught = (score(scene, fit.answers).test for fit in (scene.alone, scene.taught))
    found = judge("The teacher", alone, taught, f"on {len(scene.split.test)} test points")
    return Verdict(found.outcome, found.sentence + _reason(scene))


def _reason(scene: Scene) -> str:
    # The teacher is judged on the points that it sees.
    seen, truth = scene.unlabelled & scene.has_privileged, scene.truth
    teacher = accuracy(scene.teaching.answers[seen], truth[seen])
    if teacher < accuracy(scene.alone.answers[scene.split.train][seen], truth[seen]) - NOTICEABLE:
        return " The teacher is wrong more often than the learner alone."
    ceiling = score(scene, scene.fully_labelled.answers).test
    if ceiling < teacher - 0.2:
        return f" This learner cannot follow: given every label, it reaches {percent(ceiling)}."
    return ""


def _listed(scene: Scene, codes: Indices) -> str:
    more = f" and {len(codes) - 5} more" if len(codes) > 5 else ""
    return ", ".join(scene.dataset.class_names[code] for code in codes[:5]) + more


def cautions(scene: Scene) -> list[str]:
    """What a visitor should know about these settings, each with its remedy."""
    notes, settings = [], scene.settings
    given = ~scene.unlabelled
    if len(unseen := np.setdiff1d(scene.labels[given], scene.labels[scene.has_privileged])):
        notes.append(
            "The teacher sees no label of these classes, because their labelled rows all lack "
            f"privileged values: {_listed(scene, unseen)}. It cannot teach them. For each, label a "
            "row that has privileged values, or fill in the values of a labelled row."
        )
    elif unreached := (scene.teaching.unreached & scene.has_privileged).sum():
        remedy = "Raise k" if settings.kernel_width == "local" else "Raise k or the kernel width"
        notes.append(
            f"{unreached} points have no path to a label in the teacher's graph. They are grey, "
            f"and count as wrong for the teacher. {remedy}, or label one of them."
        )
    if len(missing := scene.classes_without_label):
        notes.append(
            f"Classes with no labelled point: {_listed(scene, missing)}. The teacher and the "
            "learner never predict them. Add labels on the Propagation page."
        )
    used = usable_edits(settings.edits, scene.split.train, scene.n_classes)
    if idle := len(settings.edits) - len(used):
        notes.append(f"Label edits set aside, as they name no training point or class: {idle}.")
    if not scene.unlabelled.any():
        notes.append("Every training point is labelled. Lower the labels per class.")
    return notes
