"""This project's extension: a learner that knows when not to listen."""

import streamlit as st

from gdssl_core.studies import teacher_quality, verdicts
from pages.parts import fixed_labels, state, text
from pages.parts.controls import control_row
from pages.views import weighed_candidates


def main() -> None:
    text.heading(
        "When to trust a teacher",
        ":orange-badge[This project's extension, not the paper's] Turn **Teacher quality** down. "
        "The paper's learner follows the teacher; GDSSLCV checks it against the given labels.",
    )
    control_row("teacher_quality", "labels_per_class", idle=fixed_labels.idle_controls())
    scene = state.scene()
    weighed_candidates.show(scene)
    if not verdicts.why_unknown(scene):
        text.verdict(teacher_quality.verdict(scene))
    st.caption(
        "Except in the paper's candidate, GDSSLCV uses the balanced teacher, which expects each "
        "class to be as common among the points as among the labels."
    )
    text.cautions(scene)


if __name__ == "__main__":
    main()
