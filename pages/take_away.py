"""Results as files, and a script that reproduces them."""

from functools import partial

import streamlit as st

from gdssl_core.experiments import report
from gdssl_core.export import tables
from gdssl_core.export.script import scene_script
from gdssl_core.settings.kinds import Choice
from gdssl_core.trust import dial
from pages.parts import share, state, text
from pages.parts.controls import control

METHOD = Choice(
    "method",
    "Predictions and script from",
    "gdssl",
    "GDSSLCV checks the teacher against the given labels before it listens.",
    {"gdssl": "GDSSL, as in the paper", "gdssl_cv": "GDSSLCV, this project's extension"},
)


def main() -> None:
    text.heading(
        "Take away",
        "The current scene as files. For a slide, press **Save image** on any chart or graph.",
    )
    method, scene = control(METHOD, buttons=True), state.scene()
    with st.spinner("Solving…", show_time=True):
        fit = scene.taught if method == "gdssl" else dial.careful(scene)[0]
    script = scene_script(scene, method, state.upload_origin())
    files, code = st.columns([2, 3], gap="medium")
    with files:
        st.subheader("Tables", anchor=False)
        for title, content, make in [
            ("Predictions", "Every row, in order", partial(tables.predictions, scene, fit)),
            ("Soft labels", "The teacher's, by training row", partial(tables.soft_labels, scene)),
            ("Sweep", "GDSSL's accuracy by λ and T", partial(tables.sweep, scene)),
        ]:
            with st.container(horizontal=True, vertical_alignment="center"):
                name = f"gdssl-{title.lower().replace(' ', '-')}.csv"
                st.download_button(f"{title} (CSV)", make, name, "text/csv", on_click="ignore")
                st.caption(content)
        st.subheader("For a course site or slides", anchor=False)
        share.downloads()
    with code:
        st.subheader("Script", anchor=False)
        st.code(script, wrap_lines=True)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.download_button("Script (Python)", script, "gdssl_scene.py", on_click="ignore")
            accuracy = report.percent(report.score(scene, fit.answers).test, 2)
            st.caption(f"The test accuracy here is {accuracy}.")
    text.cautions(scene)


if __name__ == "__main__":
    main()
