"""Accuracy against λ, against T, and against both."""

from collections.abc import Iterator
from typing import Literal

import numpy as np
import plotly.graph_objects as go

from gdssl_core.common.wording import message
from gdssl_core.figures.blocks import Block, TextBlock
from gdssl_core.figures.charts.parts import (
    LOG_TICKS,
    Trace,
    axis,
    band,
    band_keys,
    chart,
    line_key,
    share_axis,
    when_clicked,
    when_read,
    when_saved,
)
from gdssl_core.figures.style import GREY, ROLES
from gdssl_core.model.grid import Grid
from gdssl_core.scene import Scene
from gdssl_core.studies.sensitivity import Curves, Part, curves_over_seeds, full_grid, part_of
from gdssl_core.studies.verdicts import why_unknown


def _accuracy_curve(
    seeds: list[Curves], part: Part, along: Literal["λ", "T"], now: float, title: str
) -> go.Figure:
    grids = [seed.along_label_weight if along == "λ" else seed.along_temperature for seed in seeds]
    x = grids[0].label_weights if along == "λ" else grids[0].temperatures
    runs = np.array([part_of(grid, part).ravel() for grid in grids])
    traces = band(x, runs, *ROLES["taught"][:2])
    for role in seeds[0].references:
        # The teacher cannot answer test points, so its line is always for the unlabelled ones.
        measured = "unlabelled" if role == "teacher" else part
        level = np.mean([getattr(seed.references[role], measured) for seed in seeds])
        if np.isnan(level):
            continue
        name, colour, dash = ROLES[role]
        if measured != part:
            name += ", on unlabelled points"
        line = {"type": "scatter", "mode": "lines", "line": {"color": colour, "dash": dash}}
        traces.append(line | {"x": x[[0, -1]], "y": [level, level], "name": name})
    marker = {"type": "line", "x0": now, "x1": now, "yref": "paper", "y0": 0, "y1": 1}
    thin = {"color": GREY, "width": 1}
    saved = when_saved(
        [*band_keys(len(runs)), line_key(f"upright line: {along} = {now:g}", **thin)],
        across="label weight λ" if along == "λ" else "temperature T",
        up=f"accuracy on {part} points",
    )
    return chart(
        traces,
        205,
        title,
        showlegend=False,
        meta=saved,
        shapes=[marker | {"line": thin}],
        xaxis=axis("", **LOG_TICKS) | {"dtick": 2} if along == "T" else axis(),
        yaxis=share_axis(""),
    )


def _heat_map(grid: Grid, part: Part, weight: float, temperature: float, title: str) -> go.Figure:
    values, powers = part_of(grid, part), np.log10(grid.temperatures)
    cells: Trace = {
        "type": "heatmap",
        "z": values,
        "x": powers,
        "y": grid.label_weights,
        "customdata": np.broadcast_to(grid.temperatures, values.shape).copy(),
        "hovertemplate": "λ = %{y}, T = %{customdata}: %{z:.1%}<extra></extra>",
        "colorscale": "Viridis",
        "colorbar": {"tickformat": ".1~%", "thickness": 12},
    }
    if not np.ptp(values):
        # Plotly would centre the scale of a flat map on its value, and so run past 100%.
        cells |= {"zmin": 0, "zmax": 1}
    ring = {"size": 13, "color": "white", "line": {"width": 3, "color": "black"}}
    here = {
        "type": "scatter",
        "mode": "markers",
        "hoverinfo": "skip",
        "showlegend": True,
        "x": [np.log10(temperature)],
        "y": [weight],
        "marker": ring,
        "cliponaxis": False,
        "name": message("picture.map_now", weight=f"{weight:g}", temperature=f"{temperature:g}"),
    }
    row, column = np.unravel_index(np.nan_to_num(values).argmax(), values.shape)
    best = here | {"x": [powers[column]], "y": [grid.label_weights[row]]}
    best |= {
        "marker": ring | {"symbol": "star", "size": 20, "line": {"width": 1.5, "color": "black"}}
    }
    best["name"] = message("picture.map_best", share=f"{values[row, column]:.0%}")
    temperatures = [f"{t:g}" for t in grid.temperatures]
    ticks = {"tickvals": powers[::8], "ticktext": temperatures[::8]}
    fixed = {"fixedrange": True, "showgrid": False}
    clicks = {"lambda": grid.label_weights, "T": grid.temperatures}
    return chart(
        [cells, best, here],
        420,
        title,
        xaxis=axis("temperature T", range=[powers[0] - 0.15, powers[-1] + 0.15], **ticks, **fixed),
        yaxis=axis("label weight λ", range=[-0.025, 1.025], **fixed),
        meta=when_saved(scale="accuracy") | when_clicked(**clicks) | when_read(x=temperatures),
    )


def accuracy_map(scene: Scene) -> Block:
    """Accuracy at every pair of λ and T. A click chooses a pair."""
    settings, part = scene.settings, scene.settings.scored_on
    if unknown := why_unknown(scene, part):
        if part == "unlabelled" and not why_unknown(scene):
            unknown += " Or choose Test points."
        return TextBlock(unknown)
    title = message("picture.map_title", part=part, seed=settings.seed)
    return _heat_map(full_grid(scene), part, settings.label_weight, settings.temperature, title)


def map_and_curves(scene: Scene) -> Iterator[Block]:
    """The map, and the accuracy along λ and along T over several seeds."""
    yield accuracy_map(scene)
    settings = scene.settings
    part, weight, temperature = settings.scored_on, settings.label_weight, settings.temperature
    if not why_unknown(scene, part):
        seeds = curves_over_seeds(scene, settings.seed_count)
        yield _accuracy_curve(seeds, part, "λ", weight, f"Accuracy by λ, at T = {temperature:g}")
        yield _accuracy_curve(seeds, part, "T", temperature, f"Accuracy by T, at λ = {weight:g}")
