"""Charts of points in a plane: the data, and decision regions."""

from collections.abc import Callable
from typing import Any

import numpy as np
import plotly.graph_objects as go

from gdssl_core.arrays import UNLABELLED, Codes, Matrix
from gdssl_core.figures.style import (
    CLASS_MARKS,
    GREY,
    ROLES,
    axis,
    chart,
    class_axis,
    class_mark,
    plain,
)
from gdssl_core.figures.viewer import Regions
from gdssl_core.scene import Fit, Scene

MAX_MARKS = 1500
REGION_CELLS = 120

Trace = dict[str, Any]


def marks(points: Matrix, name: str, **marker: Any) -> Trace:
    x, y = points.T.astype(np.float32)
    return {"type": "scatter", "mode": "markers", "x": x, "y": y, "name": name, "marker": marker}


def class_traces(
    points: Matrix, codes: Codes, names: tuple[str, ...], **marker: Any
) -> list[Trace]:
    kept = np.random.default_rng(0).permutation(len(points))[:MAX_MARKS]
    points, codes, traces = points[kept], codes[kept], []
    for code in np.unique(codes):
        colour, shape = (GREY, "circle-open") if code == UNLABELLED else class_mark(code)
        name = "unknown" if code == UNLABELLED else plain(names[code])
        traces.append(marks(points[codes == code], name, color=colour, symbol=shape, **marker))
    return traces


def label_traces(points: Matrix, labels: Codes, names: tuple[str, ...]) -> list[Trace]:
    given = labels != UNLABELLED
    style = {"size": 15 if given.sum() <= 100 else 8, "line": {"width": 2, "color": "#555"}}
    traces = class_traces(points[given], labels[given], names, **style)
    group = {"name": "given label", "legendgroup": "given"}
    return [trace | group | {"showlegend": not place} for place, trace in enumerate(traces)]


def plane(traces: list[Trace], title: str, columns: tuple[str, ...], height: int) -> go.Figure:
    across, up = map(plain, columns) if len(columns) == 2 else ("", "")
    return chart(
        traces,
        height,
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


def sample_regions(predict: Callable[[Matrix], Codes], points: Matrix, size: int) -> Regions:
    """What `predict` answers at the centres of a grid of cells around the points."""
    margin = 0.06 * np.ptp(points, axis=0) + 1e-9
    low, high = points.min(axis=0) - margin, points.max(axis=0) + margin
    centres = low + (np.arange(size)[:, None] + 0.5) / size * (high - low)
    grid = np.stack(np.meshgrid(*centres.T), axis=-1).reshape(-1, 2)
    return Regions(predict(grid).reshape(-1, size, size), (low[0], low[1], high[0], high[1]))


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


def decision_regions(scene: Scene, fit: Fit, title: str) -> go.Figure:
    """Under the test points, in their true classes, and the given labels."""
    features, split, dataset = scene.features, scene.split, scene.dataset

    def predict(grid: Matrix) -> Codes:
        return (scene.design_for(grid) @ fit.theta).argmax(axis=1)

    traces = [
        region_trace(sample_regions(predict, features, REGION_CELLS)),
        *class_traces(features[split.test], dataset.truth[split.test], dataset.class_names, size=7),
        *label_traces(features[split.train], scene.labels, dataset.class_names),
    ]
    return plane(traces, title, dataset.learner.columns, 330)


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
        }
        for name, codes, colour in parts
    ]
    return chart(
        bars,
        210,
        "The split, class by class",
        barmode="stack",
        xaxis=class_axis("", scene.dataset.class_names),
        yaxis=axis("points"),
    )
