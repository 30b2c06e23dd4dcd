"""Charts that set methods, or published and recomputed figures, side by side."""

from collections.abc import Mapping

import joblib
import numpy as np
import plotly.graph_objects as go

from gdssl_core.common.arrays import Matrix
from gdssl_core.common.cache import remember
from gdssl_core.common.workers import apart
from gdssl_core.figures.charts import points
from gdssl_core.figures.charts.blocks import Trace, axis, banded_lines, chart, even_axis, share_axis
from gdssl_core.figures.style import GREY, ROLES
from gdssl_core.scene import Scene
from gdssl_core.scene.cached_pipeline import TRAINING_DATA
from gdssl_core.scene.methods import METHODS
from gdssl_core.studies.lecture.label_counts import LABEL_COUNTS, SEEDS
from gdssl_core.studies.paper.printed_tables import Row
from gdssl_core.studies.protocol import Results, Task, deviation, fit
from gdssl_core.studies.scoring import accuracy
from gdssl_core.studies.verdicts import percent

REGION_CELLS = 70


def paired_folds(accuracies: Mapping[str, Matrix], title: str) -> go.Figure:
    """A thin line joins the methods' accuracies on one fold."""
    titles = [METHODS[name].title for name in accuracies]
    table = np.array(list(accuracies.values()))
    thin = {"mode": "lines+markers", "line": {"color": GREY, "width": 0.6}, "marker": {"size": 4}}
    traces: list[Trace] = [
        {"x": titles, "y": fold, "name": "one fold", "showlegend": not number, **thin}
        for number, fold in enumerate(table.T)
    ]
    means = {
        **{"x": titles, "y": table.mean(axis=1), "name": "mean ± deviation", "mode": "markers"},
        "error_y": {"array": [deviation(row) for row in table], "color": GREY},
        "marker": {"size": 15, "color": [METHODS[name].colour for name in accuracies]},
    }
    traces = [{"type": "scatter", **trace} for trace in (*traces, means)]
    return chart(traces, 330, title, xaxis=axis(), yaxis=share_axis("accuracy"))


def published_and_recomputed(
    published: Mapping[str, Row], results: Mapping[str, Results]
) -> go.Figure:
    figures = {
        ("published", GREY): [published[name].test for name in results],
        ("recomputed", ROLES["taught"].colour): [
            (ours.test.mean(), deviation(ours.test)) for ours in results.values()
        ],
    }
    bars = [
        {
            **{"type": "bar", "name": name, "x": list(results), "marker": {"color": colour}},
            "y": [mean for mean, _ in pairs],
            "error_y": {"array": [spread for _, spread in pairs], "color": "#777"},
        }
        for (name, colour), pairs in figures.items()
    ]
    up = axis("test accuracy", tickformat=".0%")
    return chart(bars, 190, xaxis=axis(), yaxis=up, legend={})


def label_curves(accuracies: dict[str, Matrix], height: int) -> go.Figure:
    lines = {(METHODS[name].title, METHODS[name].colour): runs for name, runs in accuracies.items()}
    title = f"Test accuracy: mean and range of {SEEDS} seeds"
    x, across = even_axis("labels per class", LABEL_COUNTS)
    return banded_lines(x, lines, title, across, height=height)


def regions_thumbnail(scene: Scene, name: str) -> go.Figure:
    """One method's decision regions and test accuracy, for a learner that sees two columns."""
    method, test = METHODS[name], scene.split.test
    estimator = method.make(scene.settings)

    def draw() -> tuple[list[Trace], float]:
        model = apart(f"Fitting {method.title}", fit, estimator, Task.of(scene))
        traces = points.region_traces(scene, model.predict, REGION_CELLS, mark_size=4)
        return traces, accuracy(model.predict(scene.features)[test], scene.dataset.truth[test])

    traces, share = remember(("regions", joblib.hash(estimator), scene.key(*TRAINING_DATA)), draw)
    return points.thumbnail(traces, method.title + f": {percent(share)}" * bool(len(test)))
