"""Propagation on a graph alone: a built-in one, an upload, or one made from features."""

from functools import partial

from gdssl_core.datasets import UPLOAD
from gdssl_core.datasets.networks import Network
from gdssl_core.export.graph_predictions import prediction_columns
from gdssl_core.figures.layouts import Layout
from gdssl_core.figures.viewers import network_spread
from gdssl_core.scene import Scene
from gdssl_core.scene.settings import GRAPHS_OF_FEATURES
from gdssl_core.studies.lecture import graph_only
from pages.parts import display, downloads, shown, uploads


def upload_of(scene: Scene) -> Network | None:
    return uploads.network() if scene.settings.network == UPLOAD else None


def _layout(scene: Scene, network: Network) -> Layout:
    if scene.settings.network in GRAPHS_OF_FEATURES:
        return network_spread.scene_layout(scene)
    return network_spread.network_layout(network)


def offer_predictions(network: Network, run: graph_only.Spreading) -> None:
    content = "Each node has a row. Its prediction is empty where there is no decision."
    downloads.table("Predictions", partial(prediction_columns, network, run), content)
    downloads.note_apostrophes([*network.class_names, *network.node_names])


def given_labels(scene: Scene) -> None:
    network, labels = graph_only.network_of(scene, upload_of(scene))
    shown.credit(network.credit)
    display.viewer(
        lambda: network_spread.given_labels(network, _layout(scene, network), labels), "network"
    )


def show(scene: Scene) -> None:
    network, labels = graph_only.network_of(scene, upload_of(scene))
    run = graph_only.spread(network, labels, scene.settings.fading)
    shown.credit(network.credit)
    display.viewer(
        lambda: network_spread.viewer(network, _layout(scene, network), run), "graph-only"
    )
