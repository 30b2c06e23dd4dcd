"""GDSSL on a few nodes, with every number shown, or with random walks."""

from functools import partial

import streamlit as st

from gdssl_core.common.wording import message
from gdssl_core.export.html.exercise import exercise_page
from gdssl_core.scene.settings import TABLE
from gdssl_core.studies import by_hand
from pages.panels import small_graph
from pages.parts import downloads, figures, inbox, page_picture, slide, state, text
from pages.parts.controls import control

DIALS = ("hand_neighbours", "hand_temperature", "hand_label_weight")


def _start_again() -> None:
    inbox.button("Start again", "start-again", partial(state.put, "nodes", TABLE["nodes"].default))


def _tables(page: slide.Slide) -> None:
    page.set_lead(message("page.by_hand"))
    run = by_hand.work(state.settings())
    # On a slide, one part of the working stands beside the graph.
    page_picture.note("hand_table", state.settings_only().settings)
    page_picture.offer("hand_stage", "hand_neighbours")
    with page.picture:
        figures.show("hand_graph", state.settings_only())
    with page.aside:
        if state.get("presenting"):
            control("hand_stage")
            small_graph.one_stage(run)
        else:
            small_graph.every_number(run)
    with page.foot:
        *dials, buttons = st.columns(len(DIALS) + 1, gap="medium", vertical_alignment="center")
        for column, name in zip(dials, DIALS, strict=True):
            with column:
                control(name)
        with buttons.container(horizontal=True, gap="xsmall"):
            downloads.button(
                "Exercise to print", partial(exercise_page, run), "gdssl-exercise.html"
            )
            _start_again()
        st.subheader("The working", anchor=False)
        for name, stage in by_hand.stages(run).items():
            text.prose(f"**{TABLE['hand_stage'].title_of(name)}.** {stage.task}  \n{stage.example}")
        st.caption(message("by_hand.fine_print"))


def _walks(page: slide.Slide) -> None:
    page.set_lead(message("page.walks"))
    page_picture.note("walks", state.settings_only().settings, title="Random walks")
    page_picture.offer("hand_neighbours")
    with page.picture:
        figures.show("walks", state.settings_only())
    with page.foot:
        dial, rule, button = st.columns([2, 5, 1], gap="medium", vertical_alignment="center")
        with dial:
            control("hand_neighbours")
        rule.caption(message("by_hand.walks"))
        with button:
            _start_again()


def main() -> None:
    if state.get("hand_topic") == "walks":
        _walks(slide.begin("By hand", kind="wide", cites="walks", topic="hand_topic"))
    else:
        _tables(slide.begin("By hand", kind="worksheet", cites="by_hand", topic="hand_topic"))


if __name__ == "__main__":
    main()
