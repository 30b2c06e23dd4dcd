"""Compares answers with the true classes. A truth of UNLABELLED is unknown, and is left out."""

from typing import NamedTuple

import numpy as np

from gdssl_core.common.arrays import UNLABELLED, Codes, Graph, Indices
from gdssl_core.common.labels import labelled_classes
from gdssl_core.model.graph import components, edge_list, find_unreached
from gdssl_core.scene import Scene


def accuracy(answers: Codes, truth: Codes) -> float:
    """The share that is right, or NaN where no truth is known. No answer counts as wrong."""
    known = truth != UNLABELLED
    return float((answers == truth)[known].mean()) if known.any() else np.nan


def balanced_accuracy(answers: Codes, truth: Codes) -> float:
    """The mean of each class's own accuracy, so that a small class counts as much as a large."""
    classes = labelled_classes(truth)
    by_class = [accuracy(answers[truth == code], truth[truth == code]) for code in classes]
    return float(np.mean(by_class)) if by_class else np.nan


def confusion(answers: Codes, truth: Codes, n_classes: int) -> Indices:
    """Counts (true class, answer)."""
    counted = (truth != UNLABELLED) & (answers != UNLABELLED)
    cells = truth[counted] * n_classes + answers[counted]
    return np.bincount(cells, minlength=n_classes**2).reshape(n_classes, n_classes)


class Accuracies(NamedTuple):
    unlabelled: float
    test: float


def score(scene: Scene, answers: Codes) -> Accuracies:
    """The accuracies of `answers`, which run over every row of the data set."""
    truth, split = scene.dataset.truth, scene.split
    parts = split.train[scene.unlabelled], split.test
    return Accuracies(*(accuracy(answers[rows], truth[rows]) for rows in parts))


def score_unlabelled(scene: Scene, answers: Codes) -> float:
    """The accuracy of `answers`, which run over the training points, as a teacher's do."""
    unlabelled = scene.unlabelled
    return accuracy(answers[unlabelled], scene.truth[unlabelled])


class GraphSummary(NamedTuple):
    edges: int
    across_classes: int
    components: int
    unreached: int


def summarise_graph(scene: Scene, graph: Graph) -> GraphSummary:
    ends = scene.truth[edge_list(graph)]
    across = (ends[:, 0] != ends[:, 1]) & (ends != UNLABELLED).all(axis=1)
    unreached = find_unreached(graph, scene.labels)
    return GraphSummary(len(ends), across.sum(), components(graph).max() + 1, unreached.sum())
