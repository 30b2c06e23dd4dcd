"""The classical methods and GDSSL, on the same data and labels."""

import streamlit as st

from gdssl_core.figures.viewer.panels import seen_by
from gdssl_core.scene.setting_kinds import Choices
from gdssl_core.scene.settings import TABLE
from gdssl_core.studies.classical.presets import ALL_METHODS
from pages.panels import method_comparisons
from pages.parts import figures, sidebar, slide, state, text
from pages.parts.controls import control


def _method_picker() -> None:
    """It offers the default methods and those that are shown, and the rest when asked."""
    setting = TABLE["shown_methods"]
    assert isinstance(setting, Choices)
    picker, offered = st.container(), list(setting.options)
    if not st.toggle("More methods"):
        leading = {*setting.default, *state.get("shown_methods")}
        offered = [name for name in offered if name in leading]
    with picker:
        control("shown_methods", among=offered)


def main() -> None:
    page = slide.begin("All methods, up to GDSSL")
    methods = [*state.get("shown_methods"), *method_comparisons.chosen_own()]
    page.controls(shared=sidebar.of_methods(methods), presets=ALL_METHODS)
    with page.secondary_panel:
        _method_picker()
        method_comparisons.own_control()
    scene = method_comparisons.with_own(state.scene())
    planar = scene.dataset.learner.is_planar
    page.set_lead(
        "Every method gets the same points and the same few labels. "
        + (
            "Each picture shows a method's boundary, the test points, and its accuracy on them. "
            "Large marks are labelled. Dashed is the boundary from the labels only."
            if planar
            else "Each line shows one method's accuracy on test points, as it gets more labels."
        )
    )
    with page.picture:
        figures.show("all_methods", scene, warnings=page.lead)
    with page.aside:
        if page.reason:
            text.finding(page.reason)
        text.prose(
            "GDSSL joins two of these ideas. Propagation guesses the labels, and a linear model "
            "learns from the guesses, as in self-training. Its teacher sees "
            f"{text.literal(seen_by(scene, 'teacher'))}."
        )
        if scene.dataset.partly_labelled:
            st.info("Your file fixes which rows are labelled, so the number of labels cannot vary.")
    with page.foot:
        if planar:
            figures.show("label_curves", scene)
        method_comparisons.summaries(methods)


if __name__ == "__main__":
    main()
