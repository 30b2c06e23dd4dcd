"""The paper's tables and Figure 2, published beside recomputed."""

import streamlit as st

from gdssl_core.common.errors import InputError
from gdssl_core.studies.paper.experiments import Experiment
from pages.parts import text
from pages.parts.controls import control
from pages.views import paper_results


def main() -> None:
    text.heading("The paper's tables", "Each is rerun here and now, beside what was published.")
    with st.container(horizontal=True, gap="large"):
        name, part = control("experiment", buttons=True), control("paper_part", buttons=True)
    try:
        experiment = Experiment(name)
    except InputError as error:
        st.warning(text.literal(str(error)))
        paper_results.published_only(name)
        return
    show = paper_results.table if part == "table" else paper_results.figure
    show(experiment)
    about = f"{text.literal(experiment.description)} {text.source(experiment.dataset.credit)}"
    st.caption(f"{about} In a terminal: `gdssl reproduce {name}`.")


if __name__ == "__main__":
    main()
