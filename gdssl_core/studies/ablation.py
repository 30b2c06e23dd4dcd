"""Where GDSSL's gain comes from: the same learner, given one more kind of help on each rung."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gdssl_core.common import progress
from gdssl_core.common.arrays import Matrix
from gdssl_core.scene import Scene
from gdssl_core.scene.scene import Fit
from gdssl_core.studies.scoring import score
from gdssl_core.studies.sensitivity import over_seeds
from gdssl_core.studies.significance import trend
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
    "labels": Rung(
        "Alone, labels only", "alone", lambda scene: scene.changed(smoothness=0.0).alone
    ),
    "penalty": Rung("Alone, with graph penalty", "alone", lambda scene: scene.alone),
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


def run_ablation(scene: Scene) -> dict[str, Matrix]:
    """Measures the test accuracy of each seed, by rung.

    The last rung needs labels that a file may lack.
    """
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
    shares = {name: percent(runs.mean()) for name, runs in rungs.items()}
    if max(rungs[rival].mean(), rungs["privileged"].mean()) < rungs["penalty"].mean() + LEVEL:
        conclusion = "Neither clearly beats having no teacher."
    elif abs(lead.mean()) <= LEVEL:
        conclusion = "So here, a good teacher without privilege gains about as much."
    elif trend(lead) < 0:
        conclusion = "So here, a teacher without privilege does better."
    elif lead.mean() < 0:
        conclusion = "So here, a good teacher without privilege gains at least as much."
    elif trend(lead) > 0:
        conclusion = "So here, privileged features clearly matter."
    else:
        conclusion = "It takes more seeds to tell that gap from luck."
    return (
        f"Alone, the learner gets {shares['penalty']}. The better teacher without privilege gives "
        f"{shares[rival]}, and the paper's with privilege {shares['privileged']}. {conclusion}"
    )
