"""Unlabelled points as they arrive, in two examples side by side."""

from typing import Any

import numpy as np

from gdssl_core.common.cache import remember
from gdssl_core.figures.regions import sample_regions
from gdssl_core.figures.style import GREY, ROLES
from gdssl_core.figures.viewers.content import ABSENT, Curve, Panel, Player, Viewer
from gdssl_core.studies.lecture.arrivals import ARRIVED, CLASSES, TEST, WORLDS, Sample, sample
from gdssl_core.studies.verdicts import percent

REGION_CELLS = 90
# By world: its subtitle and its colour.
LOOKS = {
    "Clusters": ("the class decides where a point lies", ROLES["taught"].colour),
    "Random meals": ("milk and egg, drawn at random; the class comes after", "#e07b00"),
}


def _arrival_panel(data: Sample, world: str) -> tuple[Panel, list[float]]:
    models, shown = [data.fit(world, count) for count in ARRIVED], data.worlds[world][:-TEST]
    shares = [data.test_accuracy(world, model) for model in models]
    still_to_come = np.arange(len(shown)) >= len(shown) - ARRIVED[-1] + np.c_[list(ARRIVED)]
    regions = sample_regions(
        lambda grid: np.array([model.predict(grid) for model in models]), shown, REGION_CELLS
    )
    subtitle, accent = LOOKS[world]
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
        for world, (subtitle, accent) in LOOKS.items()
    ]
    return Viewer(panels, CLASSES, shown, data.truth[shown], data.labels, no_answer="unlabelled")
