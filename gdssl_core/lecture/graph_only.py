"""Propagation on a graph alone, beside what the labels say without it."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from gdssl_core.arrays import UNLABELLED, Codes, Matrix
from gdssl_core.cache import remember
from gdssl_core.datasets import networks
from gdssl_core.datasets.model import fingerprint
from gdssl_core.datasets.networks import Network
from gdssl_core.errors import InputError
from gdssl_core.experiments import report, splits
from gdssl_core.experiments.report import percent
from gdssl_core.experiments.scoring import accuracy
from gdssl_core.figures.scene_viewers import LABEL_KEY, label_strengths
from gdssl_core.figures.style import GREY, ROLES
from gdssl_core.figures.viewer import Curve, Panel, Player, Viewer
from gdssl_core.graph import radius_graph
from gdssl_core.labels import one_hot
from gdssl_core.layouts import view_layout
from gdssl_core.methods.propagation import GraphPropagation
from gdssl_core.neighbours import find_neighbours
from gdssl_core.scene import GRAPH, Scene
from gdssl_core.settings import Settings

# A radius graph can link every pair of points.
MOST_FOR_RADIUS = 3000


@dataclass(frozen=True)
class Spreading:
    """Arrays run over the nodes, after the frames where there are any."""

    truth: Codes
    labels: Codes
    steps: list[str]
    answers: Codes
    arrived: Matrix
    # The vote of each node's labelled neighbours; the commonest label where it has none.
    baseline: Codes

    def accuracy(self, answers: Codes) -> float:
        hidden = self.labels == UNLABELLED
        return accuracy(answers[hidden], self.truth[hidden])


def built_in(name: str, mixing: float, seed: int) -> Network:
    if name == "videos":
        return remember((name, mixing, seed), lambda: networks.co_watch(mixing, seed))
    return remember(name, {"cora": networks.cora, "football": networks.football}[name])


def from_features(scene: Scene, radius: float | None) -> Network:
    """The learner's graph, or one whose `radius` counts median distances to the k-th neighbour."""
    dataset, train = scene.dataset, scene.split.train
    graph, title = scene.learner_graph, f"{dataset.title}: nearest neighbours"
    if radius is not None:
        if len(train) > MOST_FOR_RADIUS:
            raise InputError(f"A radius graph takes at most {MOST_FOR_RADIUS:,} training points.")

        def link() -> Any:
            found = find_neighbours(scene.features[train], scene.settings.n_neighbors)
            usual = np.sqrt(np.median(found.squared_distances[:, -1]))
            return radius_graph(scene.features[train], radius * usual + 1e-12)

        graph = remember(("radius", radius, scene.key(*GRAPH)), link)
        title = f"{dataset.title}: all within a radius"
    layout = view_layout(dataset.learner, as_is=True, private=dataset.private)
    drawn = replace(layout, positions=layout.positions[train])
    return Network(title, graph, scene.truth, dataset.class_names, dataset.credit, (), drawn)


def given_labels(network: Network, settings: Settings) -> Codes:
    labels = network.truth
    if (labels != UNLABELLED).all():
        labels = splits.hide_labels(labels, settings.labels_per_class, settings.seed)
    classes = len(network.class_names)
    return splits.spoil_labels(labels, settings.wrong_share, classes, settings.seed)


def spread(network: Network, labels: Codes, fading: float) -> Spreading:
    def run() -> Spreading:
        model = GraphPropagation("precomputed", fading=fading).fit(network.graph, labels)
        history, members = model.history_, one_hot(labels, len(network.class_names))
        votes = network.graph @ members
        votes[~votes.any(axis=1)] = members.sum(axis=0)
        return Spreading(
            network.truth,
            labels,
            [f"{frame.step:,}" for frame in history[:-1]] + ["∞"],
            np.append(model.classes_, UNLABELLED)[[frame.labels for frame in history]],
            np.array([frame.arrived for frame in history], dtype=np.float32),
            np.where(labels == UNLABELLED, votes.argmax(axis=1), labels),
        )

    return remember(("spread", network.key, fingerprint(labels), fading), run)


def verdict(run: Spreading) -> report.Verdict:
    before, after = run.accuracy(run.baseline), run.accuracy(run.answers[-1])
    return report.judge("Propagation", before, after, "on the unlabelled nodes")


def viewer(network: Network, run: Spreading) -> Viewer:
    hidden, colour = run.labels == UNLABELLED, ROLES["teacher"].colour
    layout = network.layout or view_layout(network.as_view, as_is=False, private=network.private)
    shares, level = [run.accuracy(frame) for frame in run.answers], run.accuracy(run.baseline)
    undecided = (run.answers == UNLABELLED)[:, hidden].sum(axis=1)
    common: dict[str, Any] = {"graph": network.graph, "method": layout.method}
    panels = [
        Panel(
            "Labels only",
            layout.positions,
            run.baseline,
            subtitle="a vote of labelled neighbours, or else the commonest label",
            note=f"Accuracy: {percent(level)}",
            **common,
        ),
        Panel(
            "Propagation",
            layout.positions,
            run.answers,
            label_strengths(run.arrived),
            subtitle=network.title,
            note=f"In the end: {percent(shares[-1])}, counting {undecided[-1]} undecided as wrong",
            accent=colour,
            **common,
        ),
    ]
    series = [("labels only", GREY, [level] * len(shares)), ("propagation", colour, shares)]
    curves = [
        Curve("Accuracy:", "share", series),
        Curve("Nodes with", "linear", [("no decision:", colour, undecided)]),
    ]
    return Viewer(
        panels,
        network.class_names,
        np.arange(len(run.labels)),
        network.truth,
        run.labels,
        height=200,
        player=Player(run.steps, curves, start=len(run.steps) - 1),
        strength_key=LABEL_KEY,
        no_answer="no decision",
        captions=network.node_names,
        pending=layout.pending,
    )
