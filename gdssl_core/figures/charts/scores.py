"""Charts of scores and answers: one point's bars, entropy, and confusion."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from gdssl_core.common.arrays import Indices
from gdssl_core.figures.charts.blocks import axis, chart, plain, translucent
from gdssl_core.figures.charts.class_names import class_axis, extra_height
from gdssl_core.figures.style import GREY, ROLES, class_mark
from gdssl_core.scene import Scene
from gdssl_core.studies.one_point import PointNumbers, entropy_curve, mean_entropy


def point_bars(numbers: PointNumbers, class_names: tuple[str, ...], title: str) -> go.Figure:
    rows = {"F": numbers.scores, "S": numbers.soft_label, "Y": numbers.label, "P": numbers.target}
    meanings = ["teacher", "softened", "labels", "target"]
    colours = [class_mark(code).colour for code in numbers.classes]
    names = [class_names[code] for code in numbers.classes]
    whole_names = {"hovertext": [*map(plain, names)], "hoverinfo": "text+y+name"}
    traces, axes = [], dict[str, Any]()
    for place, ((name, values), meaning) in enumerate(zip(rows.items(), meanings, strict=True)):
        number, top = str(place + 1) if place else "", 1 - place / 4
        # Room for the numbers. Only the Poisson teacher's scores are signed.
        room = 0.45 * np.ptp(values) if values.min() < 0 else 0
        ends = [values.min() - 2 * room, values.max() + 2 * room] if room else [0, 1.45]
        axes[f"yaxis{number}"] = axis(
            f"<b>{name}</b><br>{meaning}", domain=[top - 0.22, top], range=ends, tickvals=[]
        )
        axes[f"yaxis{number}"]["title"]["font"] = {"size": 12}
        bars = {"type": "bar", "y": values, "yaxis": f"y{number}", "name": name}
        written = (
            {"texttemplate": "%{y:.2f}", "textposition": "outside"} if len(values) <= 10 else {}
        )
        traces.append(bars | written | whole_names | {"marker": {"color": colours}})
    classes = class_axis("", names, anchor="y4")
    return chart(
        traces, 300 + extra_height(classes), title, showlegend=False, xaxis=classes, **axes
    )


def entropy_chart(scene: Scene) -> go.Figure:
    temperatures, bits = entropy_curve(scene)
    now, colour = scene.settings.temperature, ROLES["teacher"].colour
    uniform = [np.log2(len(scene.teaching.classes))] * 2
    line = {"type": "scatter", "mode": "lines"}
    traces: list[dict[str, Any]] = [
        line | {"x": temperatures, "y": bits, "name": "mean", "line": {"color": colour}},
        line | {"x": temperatures[[0, -1]], "y": uniform, "name": "undecided"},
        {"type": "scatter", "mode": "markers", "x": [now], "y": [mean_entropy(scene, now)]},
    ]
    traces[1] |= {"line": {"color": GREY, "dash": "dot"}}
    traces[2] |= {"name": f"T = {now:g}", "marker": {"color": colour, "size": 12}}
    return chart(
        traces,
        190,
        "Entropy of S on unlabelled points",
        xaxis=axis("T", type="log", dtick=1, tickformat="~g"),
        yaxis=axis("bits"),
        legend={},
    )


def confusion_chart(counts: Indices, names: tuple[str, ...], title: str, role: str) -> go.Figure:
    colour = ROLES[role].colour
    cells = {
        "type": "heatmap",
        "z": counts,
        "colorscale": [[0, translucent(colour, 0.04)], [1, colour]],
        "showscale": len(names) > 12,
        "hovertemplate": "%{z} test points<extra></extra>",
    }
    traces: list[dict[str, Any]] = [cells]
    if len(names) <= 12:
        # Text of its own takes the theme's colour; a heat map's is black or white.
        truth, answer = np.nonzero(counts)
        text = [str(count) for count in counts[truth, answer]]
        numbers = {"type": "scatter", "mode": "text", "hoverinfo": "skip"}
        traces.append(numbers | {"x": answer, "y": truth, "text": text})
    ends = [-0.5, len(names) - 0.5]
    across = class_axis("answer", names, showgrid=False, range=ends)
    return chart(
        traces,
        290 + extra_height(across),
        title,
        xaxis=across,
        yaxis=class_axis("true class", names, upright=True, showgrid=False, range=ends[::-1]),
    )
