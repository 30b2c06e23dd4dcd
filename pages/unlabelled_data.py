"""Whether unlabelled data can help at all, and who can answer a new point."""

from typing import Any

import streamlit as st

from gdssl_core.lecture import arrivals
from gdssl_core.scene import Scene
from gdssl_core.settings.kinds import Choice, Number
from pages.parts import display, state, text
from pages.parts.controls import control_row

QUESTION = Choice(
    "question",
    "Question",
    "help",
    "Whether unlabelled points move the boundary, or who can answer a point that comes later.",
    {"help": "Does it help?", "new": "A new point"},
)
ACROSS = Number("across", "New point: across", 0.6, "Or click a picture.", -3.0, 3.0, 0.1)
UP = Number("up", "New point: up", 2.0, "Or click a picture.", -4.0, 4.0, 0.1)


def view(scene: Scene) -> None:
    settings = scene.settings
    display.viewer(lambda: arrivals.arrivals(settings.labels_per_class, settings.seed), "arrivals")


def _drop_point(cell: dict[str, Any]) -> None:
    for setting, value in ((ACROSS, cell["x"]), (UP, cell["y"])):
        state.put(setting, round(min(max(value, setting.low), setting.high), 1))


def new_point(scene: Scene) -> None:
    point, settings = (state.get(ACROSS), state.get(UP)), scene.settings
    figures = arrivals.new_point(settings.labels_per_class, settings.seed, point)
    for column, figure in zip(st.columns(2), figures, strict=True):
        with column:
            display.chart(figure, on_click=_drop_point)


def main() -> None:
    asked = state.get(QUESTION)
    text.heading(
        "Can unlabelled data help?",
        "Only if **where points lie** says something about their class. Press **Play** to let "
        "unlabelled points arrive, and watch the two boundaries."
        if asked == "help"
        else "Click to drop in a new point. A **transductive** method labels only the points it "
        "was given; an **inductive** one leaves a rule behind.",
    )
    if asked == "help":
        control_row(QUESTION, "labels_per_class", "seed", buttons=True)
        view(state.scene())
        st.caption(
            "Both sides use entropy regularisation, scored on 2,000 test points. With random meals "
            "a change is luck, and more often a loss: try other seeds."
        )
    else:
        control_row(QUESTION, ACROSS, UP, buttons=True)
        new_point(state.scene())
        st.caption("GDSSL's teacher is transductive, and its learner is inductive.")


if __name__ == "__main__":
    main()
