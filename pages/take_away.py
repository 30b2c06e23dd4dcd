"""Results as files, and a script that reproduces them."""

from functools import partial

import streamlit as st

from gdssl_core.export import csv_files
from gdssl_core.export.script import scene_script
from gdssl_core.studies import scoring, teacher_quality, verdicts
from pages.parts import downloads, state, text
from pages.parts.controls import control


def main() -> None:
    text.heading(
        "Take away",
        "The current scene as files. For a slide, press **Save image** on any chart or graph.",
    )
    method, scene = control("predictor", buttons=True), state.scene()
    with st.spinner("Solving…", show_time=True):
        fit = scene.taught if method == "gdssl" else teacher_quality.gdssl_cv(scene)
    script = scene_script(scene, method, state.upload_origin())
    files, code = st.columns([2, 3], gap="medium")
    with files:
        st.subheader("Tables", anchor=False)
        for title, content, make in [
            ("Predictions", "Every row, in order", partial(csv_files.predictions, scene, fit)),
            (
                "Soft labels",
                "The teacher's, by training row",
                partial(csv_files.soft_labels, scene),
            ),
            ("Sweep", "GDSSL's accuracy by λ and T", partial(csv_files.sweep, scene)),
        ]:
            with st.container(horizontal=True, vertical_alignment="center"):
                name = f"gdssl-{title.lower().replace(' ', '-')}.csv"
                st.download_button(f"{title} (CSV)", make, name, "text/csv", on_click="ignore")
                st.caption(content)
        st.subheader("For a course site or slides", anchor=False)
        downloads.of_the_scene()
    with code:
        st.subheader("Script", anchor=False)
        st.code(script, wrap_lines=True)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.download_button("Script (Python)", script, "gdssl_scene.py", on_click="ignore")
            accuracy = verdicts.percent(scoring.score(scene, fit.answers).test, 2)
            st.caption(f"The test accuracy here is {accuracy}.")
    text.cautions(scene)


if __name__ == "__main__":
    main()
