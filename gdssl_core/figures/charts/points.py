"""Charts of points in a plane: the data, and decision regions."""

from collections.abc import Callable
from typing import Any

import numpy as np
import plotly.graph_objects as go

from gdssl_core.common.arrays import UNLABELLED, Codes, Matrix
from gdssl_core.figures.charts.blocks import Trace, axis, chart, plain
from gdssl_core.figures.charts.class_names import (
    class_axis,
    extra_height,
    legend_height,
    legend_names,
)
from gdssl_core.figures.regions import Regions, sample_regions
from gdssl_core.figures.short_names import short_names
from gdssl_core.figures.style import CLASS_MARKS, GREY, ROLES, class_mark
from gdssl_core.scene import Scene
from gdssl_core.scene.cached_pipeline import Fit

MAX_MARKS = 1500
REGION_CELLS = 120
LONGEST_AXIS_TITLE = 24


def marks(points: Matrix, name: str, **marker: Any) -> Trace:
    x, y = points.T.astype(np.float32)
    return {"type": "scatter", "mode": "markers", "x": x, "y": y, "name": name, "marker": marker}


def class_traces(
    points: Matrix, codes: Codes, names: tuple[str, ...], **marker: Any
) -> list[Trace]:
    kept = np.random.default_rng(0).permutation(len(points))[:MAX_MARKS]
    points, codes, traces = points[kept], codes[kept], []
    keys = legend_names(names)
    for code in np.unique(codes):
        colour, shape = (GREY, "circle-open") if code == UNLABELLED else class_mark(code)
        name = "unknown" if code == UNLABELLED else keys[code]
        traces.append(marks(points[codes == code], name, color=colour, symbol=shape, **marker))
    return traces


def label_traces(points: Matrix, labels: Codes, names: tuple[str, ...]) -> list[Trace]:
    given = labels != UNLABELLED
    style = {"size": 15 if given.sum() <= 100 else 8, "line": {"width": 2, "color": "#555"}}
    traces = class_traces(points[given], labels[given], names, **style)
    group = {"name": "given label", "legendgroup": "given"}
    return [trace | group | {"showlegend": not place} for place, trace in enumerate(traces)]


def plane(traces: list[Trace], title: str, columns: tuple[str, ...], height: int) -> go.Figure:
    across, up = (
        map(plain, short_names(columns, LONGEST_AXIS_TITLE)) if len(columns) == 2 else ("", "")
    )
    keys = [trace["name"] for trace in traces if "name" in trace and trace.get("showlegend", True)]
    return chart(
        traces,
        height + legend_height(keys),
        title,
        xaxis=axis(across, showgrid=False),
        yaxis=axis(up, showgrid=False),
    )


def thumbnail(traces: list[Trace], title: str) -> go.Figure:
    hidden = {"visible": False}
    layout: dict[str, Any] = {"xaxis": hidden, "yaxis": hidden, "showlegend": False}
    figure = chart(traces, 165, title, margin={"l": 0, "r": 0, "t": 24, "b": 0}, **layout)
    figure.layout.title.font.size = 12
    return figure


def region_trace(regions: Regions) -> Trace:
    left, bottom, right, top = regions.box
    cells, count = regions.answers[-1], len(CLASS_MARKS)
    width, height = (right - left) / len(cells), (top - bottom) / len(cells)
    return {
        "type": "heatmap",
        "z": (cells % count).astype(np.int8),
        **{"x0": left + width / 2, "dx": width, "y0": bottom + height / 2, "dy": height},
        "colorscale": [[i / (count - 1), mark.colour] for i, mark in enumerate(CLASS_MARKS)],
        **{"zmin": 0, "zmax": count - 1, "opacity": 0.2, "showscale": False, "hoverinfo": "skip"},
    }


def region_traces(
    scene: Scene, predict: Callable[[Matrix], Codes], cells: int, mark_size: int
) -> list[Trace]:
    """Decision regions, under the given labels and the test points, or else the training points."""
    features, names = scene.features, scene.dataset.class_names
    shown = scene.split.test if len(scene.split.test) else scene.split.train
    return [
        region_trace(sample_regions(predict, features, cells)),
        *class_traces(features[shown], scene.dataset.truth[shown], names, size=mark_size),
        *label_traces(features[scene.split.train], scene.labels, names),
    ]


def decision_regions(scene: Scene, fit: Fit, title: str) -> go.Figure:
    def predict(grid: Matrix) -> Codes:
        return fit.classes[(scene.pipeline.design_for(grid) @ fit.theta).argmax(axis=1)]

    traces = region_traces(scene, predict, REGION_CELLS, mark_size=7)
    return plane(traces, title, scene.dataset.learner.columns, 330)


def split_bars(scene: Scene) -> go.Figure:
    truth, size = scene.truth, scene.n_classes
    parts = [
        ("labelled", truth[~scene.unlabelled], ROLES["teacher"].colour),
        ("unlabelled", truth[scene.unlabelled], GREY),
        ("test", scene.dataset.truth[scene.split.test], ROLES["taught"].colour),
    ]
    bars = [
        {
            "type": "bar",
            "name": f"{len(codes):,} {name}",
            "y": np.bincount(codes[codes != UNLABELLED], minlength=size),
            "marker": {"color": colour},
            "hovertext": [plain(name) for name in scene.dataset.class_names],
            "hoverinfo": "text+y+name",
        }
        for name, codes, colour in parts
    ]
    across = class_axis("", scene.dataset.class_names)
    return chart(
        bars,
        210 + extra_height(across),
        "The split, class by class",
        barmode="stack",
        xaxis=across,
        yaxis=axis("points"),
    )
