"""Propagation on a graph alone: a built-in one, an upload, or one made from features."""

from functools import partial

from gdssl_core.common.errors import InputError
from gdssl_core.datasets.networks import Network
from gdssl_core.export.graph_predictions import prediction_columns
from gdssl_core.figures.viewers import network_spread
from gdssl_core.scene.settings import GRAPHS_OF_FEATURES
from gdssl_core.studies.lecture import graph_only
from pages.parts import display, downloads, method_page, state, uploads


def chosen_network() -> Network:
    name = state.get("network")
    if name in GRAPHS_OF_FEATURES:
        return graph_only.from_features(
            state.scene(), state.get("radius") if name == "radius" else None
        )
    if name == "upload":
        if (own := uploads.network()) is None:
            raise InputError(
                "This graph needs files of your own, which a link does not carry. Open Your data "
                "› Upload and choose an edge list and its labels, or a GML file."
            )
        return own
    return graph_only.built_in(name, state.get("mixing"), state.get("seed"))


def _offer_predictions(network: Network, run: graph_only.Spreading) -> None:
    content = "Each node has a row. Its prediction is empty where there is no decision."
    downloads.table("Predictions", partial(prediction_columns, network, run), content)
    downloads.note_apostrophes([*network.class_names, *network.node_names])


def show() -> None:
    network, fading = chosen_network(), state.get("fading")
    if state.get("network") in GRAPHS_OF_FEATURES:
        scene = state.scene()
        labels, layout = scene.labels, partial(network_spread.scene_layout, scene)
    else:
        labels = graph_only.given_labels(network, state.settings())
        layout = partial(network_spread.network_layout, network)
    run = graph_only.spread(network, labels, fading)
    display.viewer(lambda: network_spread.viewer(network, layout(), run), "graph-only")
    method_page.verdict("graph_only", graph_only.verdict(run))
    if state.get("network") == "upload":
        _offer_predictions(network, run)
