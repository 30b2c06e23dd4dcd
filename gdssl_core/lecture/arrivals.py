"""Unlabelled points arrive: in clusters, where they help, and as random meals, where they can't."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import plotly.graph_objects as go

from gdssl_core.arrays import UNLABELLED, Codes, Matrix
from gdssl_core.cache import remember
from gdssl_core.datasets.classroom import food
from gdssl_core.experiments.report import percent
from gdssl_core.experiments.scoring import accuracy
from gdssl_core.experiments.splits import hide_labels
from gdssl_core.figures import points
from gdssl_core.figures.style import GREY, ROLES, class_mark
from gdssl_core.figures.viewer import ABSENT, Curve, Panel, Player, Viewer
from gdssl_core.methods.entropy import EntropyRegularized
from gdssl_core.methods.propagation import GraphPropagation

ARRIVED = (0, 5, 10, 20, 40, 80, 160, 300)
TRAINING, TEST = 700, 2000
CLASSES = ("well", "sick")
WORLDS = {
    "Clusters": ("the class decides where a point lies", ROLES["taught"].colour),
    "Random meals": ("milk and egg, drawn at random; the class comes after", "#e07b00"),
}
REGION_CELLS = 90


@dataclass(frozen=True)
class Sample:
    """The labelled points, then the unlabelled ones in order of arrival, then the test points."""

    worlds: dict[str, Matrix]
    truth: Codes
    labels: Codes

    def fit(self, world: str, arrived: int) -> EntropyRegularized:
        count = (self.labels != UNLABELLED).sum() + arrived
        return EntropyRegularized().fit(self.worlds[world][:count], self.labels[:count])

    def test_accuracy(self, world: str, model: Any) -> float:
        return accuracy(model.predict(self.worlds[world][-TEST:]), self.truth[-TEST:])


@cache
def _population() -> tuple[dict[str, Matrix], Codes]:
    """Each row has the same class in both worlds, so that one viewer can show both."""
    meals = food(TRAINING + TEST, 0)
    spread = np.random.default_rng(1).normal(size=(len(meals.truth), 2)) * [0.3, 1.1]
    clusters = spread + np.outer(2 * meals.truth - 1, [1, 1])
    return dict(zip(WORLDS, (clusters, meals.learner.features), strict=True)), meals.truth


def sample(labels_per_class: int, seed: int) -> Sample:
    worlds, truth = _population()
    order = np.random.default_rng(seed).permutation(TRAINING)
    labels = hide_labels(truth[order], labels_per_class, seed)
    kept = np.argsort(labels == UNLABELLED, kind="stable")
    kept = kept[: (labels != UNLABELLED).sum() + ARRIVED[-1]]
    rows = np.concatenate([order[kept], np.arange(TRAINING, len(truth))])
    return Sample({name: seen[rows] for name, seen in worlds.items()}, truth[rows], labels[kept])


def _arrival_panel(data: Sample, world: str) -> tuple[Panel, list[float]]:
    models, shown = [data.fit(world, count) for count in ARRIVED], data.worlds[world][:-TEST]
    shares = [data.test_accuracy(world, model) for model in models]
    still_to_come = np.arange(len(shown)) >= len(shown) - ARRIVED[-1] + np.c_[list(ARRIVED)]
    regions = points.sample_regions(
        lambda grid: np.array([model.predict(grid) for model in models]), shown, REGION_CELLS
    )
    subtitle, accent = WORLDS[world]
    note = f"Labels only: {percent(shares[0])}. With all the unlabelled: {percent(shares[-1])}"
    answers = np.where(still_to_come, ABSENT, data.labels)
    look: dict[str, Any] = {"subtitle": subtitle, "note": note, "accent": accent}
    return Panel(world, shown, answers, regions=regions, **look), shares


def arrivals(labels_per_class: int, seed: int) -> Viewer:
    def make() -> Viewer:
        data = sample(labels_per_class, seed)
        panels, curves = [], []
        for world in WORLDS:
            panel, shares = _arrival_panel(data, world)
            series = [
                ("labels only", GREY, shares[:1] * len(shares)),
                ("now", panel.accent, shares),
            ]
            panels.append(panel)
            curves.append(Curve(f"{world}, on test:", "share", series))
        player = Player([*map(str, ARRIVED)], curves, unit="unlabelled", start=len(ARRIVED) - 1)
        shown = np.arange(len(data.labels))
        known = shown, data.truth[shown], data.labels
        return Viewer(panels, CLASSES, *known, 230, player, no_answer="unlabelled")

    return remember(("arrivals", labels_per_class, seed), make)


def worlds(labels_per_class: int, seed: int) -> Viewer:
    """What a learner is given in each world, with no hint of the outcome."""
    data = sample(labels_per_class, seed)
    shown = np.arange(len(data.labels))
    panels = [
        Panel(world, data.worlds[world][shown], data.labels, subtitle=subtitle, accent=accent)
        for world, (subtitle, accent) in WORLDS.items()
    ]
    return Viewer(panels, CLASSES, shown, data.truth[shown], data.labels, no_answer="unlabelled")


def new_point(labels_per_class: int, seed: int, point: tuple[float, float]) -> list[go.Figure]:
    """The clusters as a transductive and as an inductive method leave them."""
    data = sample(labels_per_class, seed)
    seen, model = data.worlds["Clusters"][:-TEST], data.fit("Clusters", ARRIVED[-1])
    regions = points.region_trace(points.sample_regions(model.predict, seen, REGION_CELLS))
    (answer,) = model.predict([point])

    def picture(title: str, answers: Codes, opacity: float, colour: str) -> go.Figure:
        ring = {"color": colour, "size": 22, "symbol": "star", "line": {"width": 2}}
        traces = [
            *points.class_traces(seen, answers, CLASSES, size=6),
            *points.label_traces(seen, data.labels, CLASSES),
            points.marks(np.array([point]), "new point", **ring),
        ]
        # Only the cells take clicks, so that a click lands where it is made.
        cells = regions | {"opacity": opacity, "hoverinfo": "none"}
        return points.plane([cells, *(t | {"hoverinfo": "skip"} for t in traces)], title, (), 350)

    spread = GraphPropagation().fit(seen, data.labels).transduction_
    inductive = f"Inductive: the boundary says “{CLASSES[answer]}” at once"
    return [
        picture("Transductive: no answer until it solves again", spread, 0, GREY),
        picture(inductive, model.predict(seen), 0.2, class_mark(answer).colour),
    ]
