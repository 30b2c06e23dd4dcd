"""What teaching does to the learner."""

import streamlit as st

from gdssl_core.studies import verdicts
from pages.parts import state, text
from pages.parts.controls import control, control_row
from pages.views import learner_results, point_equations

TOPICS = {
    "changes": learner_results.changes,
    "confusion": learner_results.confusions,
    "point": point_equations.show,
}


def main() -> None:
    text.heading(
        "Learner",
        "The learner never sees the teacher's view, only its answers. Teaching fixes some test "
        "points and breaks others.",
    )
    scene = state.scene()
    # Where the accuracy is unknown, the views that need it say why.
    if not verdicts.why_unknown(scene):
        with st.spinner("Solving…", show_time=True):
            text.verdict(verdicts.verdict(scene))
    shown = control("learner_topic", buttons=True)
    if shown == "changes" and scene.dataset.learner.is_planar:
        learner_results.regions(scene)
    TOPICS[shown](scene)
    control_row("kernel", "label_weight", "temperature", "smoothness")
    text.cautions(scene)


if __name__ == "__main__":
    main()
