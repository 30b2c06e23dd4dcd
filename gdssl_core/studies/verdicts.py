"""A scene's results put into words: whether a method helps, and what to beware of."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from gdssl_core.scene import Scene
from gdssl_core.scene.sampling import usable_edits
from gdssl_core.studies.scoring import score, score_unlabelled

# Smaller differences in accuracy are called no difference.
NOTICEABLE = 0.01


def percent(share: float, decimals: int = 0) -> str:
    return "unknown" if np.isnan(share) else f"{share:.{decimals}%}"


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
        more = f" and {len(missing) - 5} more" if len(missing) > 5 else ""
        notes.append(
            f"Classes with no labelled point: {names}{more}. The teacher and the learner never "
            "predict them. Add labels on the Propagation page."
        )
    used = usable_edits(settings.edits, scene.split.train, scene.n_classes)
    if idle := len(settings.edits) - len(used):
        notes.append(f"Label edits set aside, as they name no training point or class: {idle}.")
    if not scene.unlabelled.any():
        notes.append("Every training point is labelled. Lower the labels per class.")
    return notes
