"""Charts that set methods, or published and recomputed figures, side by side."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import plotly.graph_objects as go

from gdssl_core.arrays import Matrix
from gdssl_core.experiments.protocol import Results, deviation
from gdssl_core.figures.sensitivity import band
from gdssl_core.figures.style import GREY, ROLES, axis, chart
from gdssl_core.methods.registry import METHODS
from gdssl_core.paper.published import Row

Trace = dict[str, Any]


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
    return chart(traces, 330, title, xaxis=axis(), yaxis=axis("accuracy", tickformat=".0%"))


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


def banded_lines(
    x: Matrix,
    runs: Mapping[tuple[str, str], Matrix],
    title: str,
    across: dict[str, Any],
    up: str = "accuracy",
    height: int = 300,
) -> go.Figure:
    """`runs` maps a line's name and colour to its values (runs, x)."""
    traces = [trace for key, values in runs.items() for trace in band(x, values, *key)]
    return chart(traces, height, title, xaxis=across, yaxis=axis(up, tickformat=".0%"))


def even_axis(title: str, values: Matrix) -> dict[str, Any]:
    """For x = 0, 1, 2, …, each standing for one of `values`."""
    return axis(title, tickvals=list(range(len(values))), ticktext=[f"{v:g}" for v in values])
