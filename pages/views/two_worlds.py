"""The two made-up worlds that show when unlabelled points can help."""

from typing import Any

import streamlit as st

from gdssl_core.figures.charts.new_point import two_kinds_of_answer
from gdssl_core.figures.viewers import arriving_points
from gdssl_core.scene import Scene
from gdssl_core.scene.setting_kinds import Number
from gdssl_core.scene.settings import TABLE
from pages.parts import display, shown, state

CREDIT = "made up for this page"


def arrivals(scene: Scene) -> None:
    settings = scene.settings
    shown.credit(CREDIT)
    display.viewer(
        lambda: arriving_points.arrivals(settings.labels_per_class, settings.seed), "arrivals"
    )


def _drop_point(cell: dict[str, Any]) -> None:
    for name, value in (("new_point_across", cell["x"]), ("new_point_up", cell["y"])):
        setting = TABLE[name]
        assert isinstance(setting, Number)
        state.put(name, round(min(max(value, setting.low), setting.high), 1))


def new_point(scene: Scene) -> None:
    settings = scene.settings
    point = settings.new_point_across, settings.new_point_up
    shown.credit(CREDIT)
    figures = two_kinds_of_answer(settings.labels_per_class, settings.seed, point)
    for column, figure in zip(st.columns(2), figures, strict=True):
        with column:
            display.chart(figure, on_click=_drop_point)


def given_labels(scene: Scene) -> None:
    settings = scene.settings
    shown.credit(CREDIT)
    display.viewer(
        lambda: arriving_points.worlds(settings.labels_per_class, settings.seed), "worlds"
    )


def show(scene: Scene) -> None:
    (arrivals if scene.settings.question == "help" else new_point)(scene)
