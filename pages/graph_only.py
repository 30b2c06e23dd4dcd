"""Propagation with no features."""

import streamlit as st

from gdssl_core.scene.settings import GRAPHS_OF_FEATURES
from gdssl_core.studies.lecture import graph_only
from gdssl_core.studies.lecture.presets import OVERSHOOT
from pages.parts import examples, sidebar, slide, state, text
from pages.views import network_propagation

NODES = {
    "videos": "Each node is a video, placed by its true topic, and an edge joins two "
    "that were watched in a row.",
    "football": "Here each node is a team, an edge is a game, and a class is a league.",
    "cora": "Here each node is a paper, an edge is a citation, and a class is a subject.",
}
OWN = {"videos": ("mixing",), "knn": ("network", "kernel_width"), "radius": ("network", "radius")}


def main() -> None:
    name = state.get("network")
    page = slide.begin(
        "Graph only",
        f"Label propagation needs only edges, and no features. {NODES.get(name, '')} Press "
        "**Play** to replay the spread.",
    )
    of_features = name in GRAPHS_OF_FEATURES
    shared = (
        (*sidebar.DATA, "n_neighbors")
        if of_features
        else ("network", "labels_per_class", "seed", "wrong_share")
    )
    presets = examples.of_method("graph_only") | {"Where it overshoots": OVERSHOOT}
    page.controls("fading", shared=(*shared, *OWN.get(name, ())), presets=presets)
    scene = state.scene() if of_features else state.settings_only()
    with page.picture:
        network_propagation.show(scene)
    upload = network_propagation.upload_of(scene)
    network, labels = graph_only.network_of(scene, upload)
    run = graph_only.spread(network, labels, scene.settings.fading)
    if fall := graph_only.why_accuracy_falls(network, run):
        with page.aside:
            text.finding(text.literal(fall))
    page.verdict(graph_only.verdict(scene, upload), in_foot=bool(fall))
    with page.foot:
        if upload:
            network_propagation.offer_predictions(network, run)
        text.equation(
            r"\min_f \sum_{\text{edges}} w_{ij} (f_i - f_j)^2 + p \sum_{\text{unlabelled}} f_i^2",
            {
                "f": "a node's score, which is fixed if the node has a label",
                "i": "a node",
                "j": "its neighbour",
                "p": f"the fading, a pull to “no decision” (now {scene.settings.fading:g})",
            },
        )
        st.caption(text.source(network.credit))


if __name__ == "__main__":
    main()
