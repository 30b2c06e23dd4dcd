"""Where GDSSL's gain comes from: the same learner, given one more kind of help on each rung."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gdssl_core.common import progress
from gdssl_core.common.arrays import Matrix
from gdssl_core.scene import Scene
from gdssl_core.scene.cached_pipeline import Fit
from gdssl_core.studies.scoring import score
from gdssl_core.studies.sensitivity import over_seeds
from gdssl_core.studies.verdicts import percent

# Rungs that are closer than this are called level, even if every seed puts them in one order.
LEVEL = 0.03


class Rung(NamedTuple):
    title: str
    role: str
    fit: Callable[[Scene], Fit]


def _taught_by(teacher: str, fit: str) -> Callable[[Scene], Fit]:
    return lambda scene: getattr(scene.changed(teacher=teacher), fit)


RUNGS = {
    "labels": Rung("Labels only", "alone", lambda scene: scene.changed(smoothness=0.0).alone),
    "penalty": Rung("With the graph penalty", "alone", lambda scene: scene.alone),
    "own": Rung(
        "Paper's teacher, no privilege", "unprivileged", _taught_by("harmonic", "unprivileged")
    ),
    "better": Rung(
        "Balanced teacher, no privilege", "unprivileged", _taught_by("balanced", "unprivileged")
    ),
    "privileged": Rung("Paper's teacher, privileged", "taught", _taught_by("harmonic", "taught")),
    "both": Rung("Balanced teacher, privileged", "taught", _taught_by("balanced", "taught")),
    "every": Rung("Every label given", "fully_labelled", lambda scene: scene.fully_labelled),
}


def climb(scene: Scene) -> dict[str, Matrix]:
    """By rung, the test accuracy of each seed. The last rung needs labels that a file may lack."""
    names = [name for name in RUNGS if name != "every" or not scene.dataset.partly_labelled]
    scenes = over_seeds(scene, scene.settings.seed_count)
    rows = [
        [score(one, RUNGS[name].fit(one).answers).test for name in names]
        for one in progress.counted(scenes, len(scenes), "Seeds")
    ]
    return dict(zip(names, np.transpose(rows), strict=True))


def finding(rungs: dict[str, Matrix]) -> str:
    """Sets the paper's recipe against the better of the two teachers that have no privilege."""
    rival = max(("own", "better"), key=lambda name: rungs[name].mean())
    lead = rungs["privileged"] - rungs[rival]
    margin = max(LEVEL, 2 * lead.std(ddof=1) / np.sqrt(len(lead))) if len(lead) > 1 else LEVEL
    alone, without, privileged = (
        percent(rungs[n].mean()) for n in ("penalty", rival, "privileged")
    )
    teacher = "the balanced teacher" if rival == "better" else "the same teacher"
    figures = (
        f"From {alone} with no teacher, the paper's privileged teacher takes the learner to "
        f"{privileged}, and {teacher} without privilege to {without}."
    )
    if max(rungs[rival].mean(), rungs["privileged"].mean()) < rungs["penalty"].mean() + LEVEL:
        return f"Neither teacher clearly helps here. {figures}"
    if lead.mean() > margin:
        return f"Privileged features clearly matter here. {figures}"
    if lead.mean() < -margin:
        return f"Privileged features are the worse choice here. {figures}"
    return f"A teacher without privilege gains as much here, within the noise. {figures}"
