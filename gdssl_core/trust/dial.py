"""GDSSLCV on a scene, and along the teacher-quality dial."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from gdssl_core import progress
from gdssl_core.arrays import Matrix
from gdssl_core.experiments.report import NOTICEABLE, Verdict, judge, percent, score
from gdssl_core.experiments.sensitivity import other_seeds
from gdssl_core.figures.comparisons import banded_lines
from gdssl_core.figures.style import GREY, ROLES, axis, chart
from gdssl_core.scene import LEARNER, Fit, Scene, stage
from gdssl_core.trust.estimator import GDSSLCV

QUALITIES = np.linspace(0, 1, 5)
SEEDS = 3


@stage(*LEARNER, "teacher_quality", "temperature", "label_weight")
def careful(scene: Scene) -> tuple[Fit, dict[str, Any], str]:
    """The fit, the table of candidates and the reason, on the scene's own graphs."""
    scene.require_two_classes()
    settings, present = scene.settings, np.setdiff1d(scene.labels, -1)
    model = GDSSLCV(
        temperature=settings.temperature,
        label_weight=settings.label_weight,
        smoothness=settings.smoothness,
        ridge=settings.ridge,
    )
    codes = np.where(scene.unlabelled, -1, np.searchsorted(present, scene.labels))
    graphs = {"own": scene.learner_graph, "privileged": scene.teacher_graph}
    theta = model._weigh(scene.design[scene.split.train], graphs, codes, scene.has_privileged)
    scores = np.full((len(scene.design), scene.n_classes), -np.inf)
    scores[:, present] = scene.design @ theta
    return Fit(theta, scores), model.cv_results_, model.reason_


def accuracies_on_test(scene: Scene) -> dict[str, float]:
    """By role."""
    fits = {"alone": scene.alone, "taught": scene.taught, "careful": careful(scene)[0]}
    return {role: score(scene, fit.answers).test for role, fit in fits.items()}


def along_quality(scene: Scene) -> dict[str, Matrix]:
    """By role, test accuracy (seeds, qualities)."""
    scenes = [
        one.changed(teacher_quality=float(quality))
        for one in (scene, *other_seeds(scene, SEEDS - 1))
        for quality in QUALITIES
    ]
    found = [accuracies_on_test(one) for one in progress.counted(scenes, len(scenes), "Fits")]
    return {role: np.reshape([f[role] for f in found], (-1, len(QUALITIES))) for role in found[0]}


def verdict(scene: Scene) -> Verdict:
    now = accuracies_on_test(scene)
    found = judge("Following the teacher", now["alone"], now["taught"], "on test points")
    if found.outcome == "unknown":
        return found
    behind = now["careful"] < max(now["alone"], now["taught"]) - NOTICEABLE
    ending = ", which is below the better of the two." if behind else "."
    return Verdict(
        found.outcome, f"{found.sentence} GDSSLCV reaches {percent(now['careful'])}{ending}"
    )


def dial_chart(scene: Scene) -> go.Figure:
    runs = along_quality(scene)
    lines = {(ROLES[role].title, ROLES[role].colour): values for role, values in runs.items()}
    title = f"Test accuracy: mean and range of {len(runs['alone'])} seeds"
    figure = banded_lines(QUALITIES, lines, title, axis("teacher quality"), height=340)
    now = scene.settings.teacher_quality
    line = {"type": "line", "x0": now, "x1": now, "y0": 0, "y1": 1, "yref": "paper"}
    return figure.update_layout(shapes=[line | {"line": {"color": GREY, "dash": "dot"}}])


def share_chart(results: dict[str, Any]) -> go.Figure:
    roles = {None: "alone", "privileged": "taught", "own": "unprivileged"}
    bars = {
        **{"type": "bar", "orientation": "h", "x": results["share"], "y": results["name"]},
        **{"texttemplate": "%{x:.0%}", "textposition": "outside", "hoverinfo": "skip"},
        "marker": {"color": [ROLES[roles[side]].colour for side in results["teacher_sees"]]},
    }
    across = axis(range=[0, 1.25], showticklabels=False, showgrid=False)
    title = "What GDSSLCV chose: each candidate's share"
    return chart([bars], 230, title, xaxis=across, yaxis=axis(autorange="reversed"))
