"""Propagation with no features."""

import streamlit as st

from pages.parts import method_page, state, text
from pages.views import network_propagation


def main() -> None:
    text.heading(
        "Graph only",
        "Propagation needs edges, not features. Press **Play**, then raise the pull to leave "
        "nodes far from any label undecided.",
    )
    own = {"videos": ["mixing"], "knn": ["n_neighbors"], "radius": ["radius"]}
    method_page.controls("graph_only", "network", "fading", *own.get(state.get("network"), []))
    network_propagation.show()
    st.latex(
        r"\min_f \sum_{\text{edges}} w_{ij} (f_i - f_j)^2 + "
        rf"{state.get('fading'):g} \sum_{{\text{{unlabelled}}}} f_i^2"
    )
    st.caption(text.source(network_propagation.chosen_network().credit))


if __name__ == "__main__":
    main()
