"""Every method on one data set: accuracy against the number of labels, and decision regions."""

from collections.abc import Sequence

import joblib
import numpy as np
import plotly.graph_objects as go

from gdssl_core.arrays import Matrix
from gdssl_core.cache import remember
from gdssl_core.experiments.comparison import compare
from gdssl_core.experiments.protocol import Task, fit
from gdssl_core.experiments.report import percent
from gdssl_core.experiments.scoring import accuracy
from gdssl_core.figures import points
from gdssl_core.figures.comparisons import banded_lines, even_axis
from gdssl_core.methods.registry import METHODS
from gdssl_core.scene import LABELS, Scene

LABEL_COUNTS = np.array([1, 3, 10])
SEEDS = 3
REGION_CELLS = 70


def accuracy_by_labels(
    scene: Scene, names: Sequence[str]
) -> tuple[dict[str, Matrix], dict[str, str]]:
    """By name: test accuracy (seeds, label counts), and why each other method could not run."""
    scenes = [
        scene.changed(seed=scene.settings.seed + shift, labels_per_class=int(count), edits=())
        for shift in range(SEEDS)
        for count in LABEL_COUNTS
    ]
    results, refusals = compare(names, scenes)
    return {name: ours.test.reshape(SEEDS, -1) for name, ours in results.items()}, refusals


def label_curves(accuracies: dict[str, Matrix], height: int) -> go.Figure:
    lines = {(METHODS[name].title, METHODS[name].colour): runs for name, runs in accuracies.items()}
    title = f"Test accuracy: mean and range of {SEEDS} seeds"
    across = even_axis("labels per class", LABEL_COUNTS)
    return banded_lines(
        np.arange(len(LABEL_COUNTS), dtype=float), lines, title, across, height=height
    )


def regions(scene: Scene, name: str) -> go.Figure:
    """For a learner that sees two columns."""
    method, names, test = METHODS[name], scene.dataset.class_names, scene.split.test
    estimator, seen, truth = method.make(scene.settings), scene.features, scene.dataset.truth

    def draw() -> tuple[list[points.Trace], float]:
        model = fit(estimator, Task.of(scene))
        traces = [
            points.region_trace(points.sample_regions(model.predict, seen, REGION_CELLS)),
            *points.class_traces(seen[test], truth[test], names, size=4),
            *points.label_traces(seen[scene.split.train], scene.labels, names),
        ]
        return traces, accuracy(model.predict(seen)[test], truth[test])

    key = "regions", joblib.hash(estimator), scene.key(*LABELS, "teacher_quality")
    traces, share = remember(key, draw)
    return points.thumbnail(traces, f"{method.title}: {percent(share)}")
