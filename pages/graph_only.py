"""Propagation with no features."""

import streamlit as st

from gdssl_core.datasets.networks import Network
from gdssl_core.errors import InputError
from gdssl_core.lecture import graph_only
from gdssl_core.scene import Scene
from gdssl_core.settings.kinds import Choice, Number, log_stops
from pages.parts import display, lecture, state, text

GRAPH = Choice(
    "graph",
    "Graph",
    "videos",
    "The last two link the points of the data set in the sidebar.",
    {
        "videos": "Videos watched in a row",
        "football": "College football",
        "cora": "Cora citations",
        "upload": "Your edge list",
        "knn": "Data set: k nearest",
        "radius": "Data set: within a radius",
    },
)
MIXING = Number(
    "mixing", "Topic changes", 0.1, "How often the next video is picked at random.", 0.0, 1.0, 0.05
)
RADIUS = Number(
    "radius",
    "Radius",
    1.0,
    "At 1, a typical point has k neighbours. Points in sparse regions have fewer, or none.",
    0.2,
    2.0,
    0.1,
)
FADING = Number(
    "fading",
    "Pull to “no decision”",
    0.0,
    "Label fades with every hop. A node where under 1% of one arrives stays undecided.",
    0.0,
    100.0,
    stops=(0.0, *log_stops(-2, 1)),
)


def _network() -> Network:
    name = state.get(GRAPH)
    if name in ("knn", "radius"):
        return graph_only.from_features(
            state.scene(), state.get(RADIUS) if name == "radius" else None
        )
    if name == "upload":
        if "uploaded-network" not in st.session_state:
            raise InputError(
                "This graph needs files of your own, which a link does not carry. Open Your data "
                "› Upload and choose an edge list and its labels."
            )
        return st.session_state["uploaded-network"]
    return graph_only.built_in(name, state.get(MIXING), state.get("seed"))


def view(_: Scene | None = None) -> None:
    network, from_features = _network(), state.get(GRAPH) in ("knn", "radius")
    labels = (
        state.scene().labels
        if from_features
        else graph_only.given_labels(network, state.settings())
    )
    run = graph_only.spread(network, labels, state.get(FADING))
    display.viewer(lambda: graph_only.viewer(_network(), run), "graph-only")
    lecture.verdict("graph_only", graph_only.verdict(run))


def main() -> None:
    text.heading(
        "Graph only",
        "Propagation needs edges, not features. Press **Play**, then raise the pull to leave "
        "nodes far from any label undecided.",
    )
    own: dict[str, list[str | Number]] = {
        "videos": [MIXING],
        "knn": ["n_neighbors"],
        "radius": [RADIUS],
    }
    lecture.dials("graph_only", GRAPH, FADING, *own.get(state.get(GRAPH), []))
    view()
    st.latex(
        r"\min_f \sum_{\text{edges}} w_{ij} (f_i - f_j)^2 + "
        rf"{state.get(FADING):g} \sum_{{\text{{unlabelled}}}} f_i^2"
    )
    st.caption(text.literal(f"Source: {_network().credit}."))


if __name__ == "__main__":
    main()
