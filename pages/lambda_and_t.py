"""Accuracy against λ and T."""

from typing import Any

import streamlit as st

from gdssl_core import progress
from gdssl_core.experiments import sensitivity
from gdssl_core.experiments.sensitivity import Part
from gdssl_core.figures.sensitivity import accuracy_curve, accuracy_map
from gdssl_core.figures.style import ROLES
from gdssl_core.scene import Scene
from gdssl_core.settings.kinds import Choice, Number
from pages.parts import display, state, text
from pages.parts.controls import control_row

PART = Choice(
    "on",
    "Accuracy on",
    "test",
    "Unlabelled points were in training without their labels; test points are new.",
    {"test": "Test points", "unlabelled": "Unlabelled"},
)
SEEDS = Number("seeds", "Seeds", 5, "How many splits the lines and bands cover.", 1, 10, 1)


def _take_click(cell: dict[str, Any]) -> None:
    row, column = cell["index"]
    state.put("label_weight", float(sensitivity.LABEL_WEIGHTS[row]))
    state.put("temperature", float(sensitivity.TEMPERATURES[column]))


def heat_map(scene: Scene, part: Part) -> None:
    settings = scene.settings
    grid = sensitivity.full_grid(scene)
    title = f"Accuracy on {part} points, seed {settings.seed}"
    figure = accuracy_map(grid, part, settings.label_weight, settings.temperature, title)
    display.chart(figure, on_click=_take_click)


def view(scene: Scene) -> None:
    part, settings = state.get(PART), scene.settings
    left, right = st.columns(2, gap="medium")
    with st.spinner("Solving…", show_time=True), left:
        heat_map(scene, part)
    scenes = [scene, *sensitivity.other_seeds(scene, state.get(SEEDS) - 1)]
    seeds = [sensitivity.curves(one) for one in progress.counted(scenes, len(scenes), "Seeds")]
    weight, heat = settings.label_weight, settings.temperature
    with right:
        display.chart(accuracy_curve(seeds, part, "λ", weight, f"Against λ, at T = {heat:g}"))
        display.chart(accuracy_curve(seeds, part, "T", heat, f"Against T, at λ = {weight:g}"))
    keys = {role: ROLES[role].title for role in ("taught", *seeds[0].references)}
    keys["taught"] += f": mean and range of {len(seeds)} seeds" * (len(seeds) > 1)
    keys["teacher"] += ", on unlabelled points"
    display.role_key(keys)


def main() -> None:
    text.heading(
        "λ and T",
        "Click the map to set both. At λ = 1 the teacher is ignored, but that is not the learner "
        "alone: it still fits every unlabelled point, to 1/C.",
    )
    scene = state.scene()
    control_row(PART, "label_weight", "temperature", SEEDS, buttons=True)
    view(scene)
    if scene.dataset.partly_labelled and state.get(PART) == "unlabelled":
        st.info("The classes of the unlabelled points are unknown. Choose Test points.")
    st.markdown(
        ":material/warning: Choosing λ and T by test accuracy flatters the result: report it on "
        "points that you did not tune on."
    )
    text.cautions(scene)


if __name__ == "__main__":
    main()
