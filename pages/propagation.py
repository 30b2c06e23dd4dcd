"""Labels spreading over the graph, step by step."""

import time

import streamlit as st

from gdssl_core.errors import InputError
from gdssl_core.experiments.label_edits import edit_label
from gdssl_core.figures import scene_viewers
from gdssl_core.scene import Scene
from gdssl_core.settings.kinds import Choice, Switch
from gdssl_core.teachers import TEACHERS
from pages.parts import display, state, text
from pages.parts.controls import control

PREVIEW_HEAD_START = 0.08
BESIDE = Switch(
    "beside", "Learner's graph too", False, "Spreads the same labels without privileged features."
)
TOOL = Choice(
    "click",
    "A click on a point will",
    "give",
    "Give: label it with its true class, or the first class if that is unknown. Flip: move its "
    "label on to the next class. Every page then uses the new labels.",
    {"give": "Give a label", "remove": "Remove", "flip": "Flip"},
)


def _edit(scene: Scene, row: int) -> None:
    try:
        edits = edit_label(scene.changed(edits=state.get("edits")), row, state.get(TOOL))
    except InputError as error:
        st.session_state["refused-edit"] = str(error)
    else:
        state.put("edits", edits)


@st.fragment
def view(scene: Scene, *, beside: bool = False) -> None:
    """A click reruns only this, for a quick preview. The rest of the page follows."""
    edited, beside = scene.changed(edits=state.get("edits")), beside or state.get(BESIDE)
    preview = edited.settings != scene.settings
    display.viewer(
        lambda: scene_viewers.propagation(edited, with_learner=beside, preview=preview),
        "propagation",
        on_pick=lambda row: _edit(scene, row),
    )
    if reason := st.session_state.pop("refused-edit", None):
        st.toast(text.literal(reason))
    if preview:
        # Lets the preview out before the rerun takes the processor.
        time.sleep(PREVIEW_HEAD_START)
        st.rerun()


def main() -> None:
    scene = state.scene()
    scene.require_two_classes()
    teacher = TEACHERS[scene.settings.teacher]
    fixed = " The given labels stay fixed." * teacher.clamped
    text.heading("Propagation", f"Press **Play**. {teacher.rule}{fixed}")
    view(scene)
    tool, beside, equation = st.columns([5, 4, 8], vertical_alignment="bottom")
    with tool:
        control(TOOL, buttons=True)
    with beside:
        control(BESIDE)
    equation.latex(teacher.equation)
    text.cautions(scene)


if __name__ == "__main__":
    main()
