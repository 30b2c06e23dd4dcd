"""The home page: the whole method as one live diagram, and a guided tour that leads up to it."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from gdssl_core.common.wording import message
from gdssl_core.lessons.catalogue import STORY, load_lesson
from gdssl_core.lessons.steps import Step
from gdssl_core.studies import verdicts
from pages.panels import lesson_figure, lesson_step
from pages.parts import (
    figures,
    fixed_labels,
    lesson_text,
    page_picture,
    sidebar,
    slide,
    state,
    text,
    title_bar,
)

# The diagram has sliders of its own for these.
ON_THE_DIAGRAM = ("labels_per_class", "n_neighbors", "temperature", "label_weight")


def _go(number: int) -> None:
    state.put("story_step", number)


def _diagram(number: int) -> None:
    """`number` is 0, unless the tour has just ended here."""
    page = slide.begin(message("page.start_title"), turns=False, more="", kind="home")
    if number:
        page.bar.button("Back", key="go-back", on_click=_go, args=(number - 1,))
    else:
        page.bar.button("Guided tour", on_click=_go, args=(1,))
    if not state.get("presenting"):
        # Closed ones stay empty, which shortens every rerun.
        settings = page.bar.popover("Settings", key="home-settings", on_change="rerun")
        if settings.open:
            idle = fixed_labels.idle_controls(sidebar.GDSSL)
            sidebar.show(sidebar.without(sidebar.GDSSL, *ON_THE_DIAGRAM), idle, settings)
        verdict = page.bar.popover("Is it luck?", key="home-verdict", on_change="rerun")
    title_bar.turn_buttons(page.bar)
    scene = state.scene()
    with page.picture:
        figures.show("start", scene)
    with page.aside:
        text.cautions(scene)
    if not state.get("presenting") and verdict.open:
        with verdict:
            text.verdict(verdicts.verdict(scene))
            st.page_link("pages/gain.py", label="Would a teacher without privilege do as well? →")
            st.caption(text.credit(scene))


def _tour(steps: Sequence[Step], number: int) -> None:
    step = steps[number - 1]
    page = slide.begin(message("page.start_title"), message("page.start"), turns=False, more="")
    with page.aside.container(key="story"):
        st.markdown(f"**{number} of {len(steps)}: {step.title}**")
        lesson_text.write(scenes := step.scenes(step.scene), step.text)
    with page.bar if state.get("presenting") else page.aside.container(horizontal=True):
        label = "Next" if state.get("presenting") else f"Next: {steps[number].title} →"
        lesson_step.turn_buttons(partial(_go, number - 1), label, partial(_go, number + 1))
    with page.picture:
        lesson_figure.show(step.show, scenes.now)
    page_picture.current().title = step.title


def main() -> None:
    steps = load_lesson(STORY).steps
    number = state.get_at_most("story_step", len(steps))
    if number in (0, len(steps)):
        _diagram(number)
    else:
        _tour(steps, number)


if __name__ == "__main__":
    main()
