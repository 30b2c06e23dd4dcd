"""Labels spreading over the graph, step by step."""

import streamlit as st

from gdssl_core.common.wording import say
from gdssl_core.model.teachers import TEACHERS
from gdssl_core.studies import verdicts
from pages.parts import sidebar, slide, state, text
from pages.views import propagation_player

SYMBOLS = {
    **{"U": "the unlabelled points", "G": "the points with a given label"},
    **{"j": "a class", "u": "an unlabelled point", "l": "the number of a class's labels"},
    **{r"\pi": "a class's share of the labels", "B": "the sources", r"\bar{y}": "the mean label"},
}


def main() -> None:
    teacher = TEACHERS[state.get("teacher")]
    page = slide.begin(
        "Propagation",
        f"{say('page.propagation')} "
        f"{teacher.rule}{' The given labels stay fixed.' * teacher.clamped}",
    )
    page.controls(
        "teacher", "click_tool", "learner_beside", shared=sidebar.TEACHER, buttons=["click_tool"]
    )
    scene = state.scene()
    scene.require_two_classes()
    with page.picture:
        propagation_player.show(scene)
    with page.aside:
        text.prose(say("page.clicks"))
        if unknown := verdicts.why_unknown(scene, "unlabelled"):
            st.info(unknown)
        if scene.settings.class_weight != "none":
            st.caption("The class weights act on the final scores, so only the last step has them.")
        text.cautions(scene)
    with page.foot:
        text.equation(teacher.equation, SYMBOLS)


if __name__ == "__main__":
    main()
