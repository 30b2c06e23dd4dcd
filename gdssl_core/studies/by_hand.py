"""GDSSL on a few nodes, with every number kept. Teacher and learner see the same two features."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gdssl_core.common.arrays import UNLABELLED, Codes, Graph, Mask, Matrix
from gdssl_core.common.labels import label_matrix, one_hot
from gdssl_core.model.graph import find_unreached, knn_graph, laplacian, random_walk, subgraph
from gdssl_core.model.learner import Learner, design_matrix
from gdssl_core.model.soft_labels import blend, soften
from gdssl_core.model.teachers import harmonic
from gdssl_core.scene.settings import Settings
from gdssl_core.scene.small_graph import CLASS_NAMES, NODE_NAMES, decode

WIDTH, SMOOTHNESS, RIDGE = 2.0, 0.1, 0.1


@dataclass(frozen=True)
class Worked:
    """Matrices of scores have a column for class A and one for class B."""

    settings: Settings
    points: Matrix
    labels: Codes
    graph: Graph
    unreached: Mask
    first_step: Matrix
    scores: Matrix
    soft_labels: Matrix
    targets: Matrix
    theta: Matrix

    @property
    def names(self) -> str:
        return NODE_NAMES[: len(self.points)]

    def learners_scores(self, points: Matrix) -> Matrix:
        return design_matrix(points) @ self.theta

    @property
    def teachers_answers(self) -> Codes:
        """UNLABELLED where the two scores tie, as they do where no label arrives."""
        return np.where(np.isclose(*self.scores.T), UNLABELLED, self.scores.argmax(axis=1))


def work(settings: Settings) -> Worked:
    nodes, classes = np.array(decode(settings.nodes)), len(CLASS_NAMES)
    points, labels = nodes[:, :2].astype(float), nodes[:, 2]
    graph, given = knn_graph(points, settings.hand_neighbours, WIDTH), one_hot(labels, classes)
    first_step = np.where(labels[:, None] == UNLABELLED, random_walk(graph) @ given, given)
    unreached, scores = find_unreached(graph, labels), np.full(given.shape, 1 / classes)
    scores[~unreached] = harmonic.solve(subgraph(graph, ~unreached), labels[~unreached], classes)
    soft = soften(scores, settings.hand_temperature)
    targets = blend(label_matrix(labels, classes), soft, settings.hand_label_weight)
    learner = Learner(design_matrix(points), graph, np.ones(len(points)), SMOOTHNESS, RIDGE)
    steps = first_step, scores, soft, targets, learner.fit(targets)
    return Worked(settings, points, labels, graph, unreached, *steps)


class Stage(NamedTuple):
    """One part of the exercise: what to do, the numbers that come out, and one of them in full."""

    task: str
    # The first row and the first column are headings.
    table: list[list[str]]
    example: str


def number(value: float, decimals: int = 2) -> str:
    return f"{round(value, decimals) + 0.0:.{decimals}f}".replace("-", "−") if value else "0"


def _table(run: Worked, corner: str, columns: dict[str, Matrix]) -> list[list[str]]:
    rows = zip(run.names, *columns.values(), strict=True)
    return [[corner, *columns], *([name, *map(number, values)] for name, *values in rows)]


def _square(run: Worked, corner: str, matrix: Graph) -> list[list[str]]:
    return _table(run, corner, dict(zip(run.names, matrix.toarray().T, strict=True)))


def _by_class(symbol: str, matrix: Matrix) -> dict[str, Matrix]:
    return {f"{symbol}({name})": one for name, one in zip(CLASS_NAMES, matrix.T, strict=True)}


def _average(run: Worked, node: int, values: Matrix, result: float) -> str:
    edges = run.graph[[node]]
    pairs = zip(edges.data, values[edges.indices], strict=True)
    terms = " + ".join(f"{number(weight)} × {number(value)}" for weight, value in pairs)
    return f"({terms}) / {number(edges.sum())} = {number(result)}"


def line(run: Worked) -> str:
    """The learner's rule, as the lead of class A's score over class B's."""
    across, up, offset = run.theta[:, 0] - run.theta[:, 1]
    terms = f"{number(across, 3)} x + {number(up, 3)} y + {number(offset, 3)}"
    return f"The learner answers A where {terms.replace('+ −', '− ')} > 0, and B elsewhere."


def stages(run: Worked) -> dict[str, Stage]:
    """By the names of the `hand_stage` setting. Examples follow one unlabelled node, in class A."""
    settings, free = run.settings, (run.labels == UNLABELLED) & ~run.unreached
    node = int(np.argmax(free * (1 + run.first_step[:, 0])))
    name, other = run.names[node], int(run.graph[[node]].indices[0])
    squared = ((run.points[node] - run.points[other]) ** 2).sum()
    heat, weight = settings.hand_temperature, settings.hand_label_weight
    given, labels = one_hot(run.labels, 2)[:, 0], label_matrix(run.labels, 2)
    degrees, fitted = run.graph.sum(axis=1), run.learners_scores(run.points)
    first, second = map(number, run.scores[node])
    soft, summed = number(run.soft_labels[node, 0]), " + ".join(map(number, run.graph[[node]].data))

    def averaged(symbol: str, values: Matrix, result: Matrix) -> str:
        if not free[node]:
            return "No unlabelled node is linked to a label, so there is nothing to average."
        return f"Node {name}: {symbol}(A) = {_average(run, node, values, result[node, 0])}"

    return {
        "weights": Stage(
            f"Link each node to its {settings.hand_neighbours} nearest, both ways; ties go to the "
            f"earlier letter. An edge's weight in W is exp(−distance² / {2 * WIDTH**2:g}).",
            _square(run, "W", run.graph),
            f"W({name}, {run.names[other]}) = exp(−distance² / {2 * WIDTH**2:g}) = "
            f"exp(−{squared:g} / {2 * WIDTH**2:g}) = "
            f"{number(run.graph[node, other])}",
        ),
        "laplacian": Stage(
            "A node's degree D is the sum of its weights. The Laplacian L = D − W has the degrees "
            "on its diagonal.",
            _square(run, "L", laplacian(run.graph)),
            f"D({name}) = {summed} = {number(degrees[node])}",
        ),
        "step": Stage(
            "A labelled node scores 1 for its class, and all else is 0. In one step, F₁, each "
            "unlabelled node takes its neighbours' weighted average.",
            _table(run, "node", {"D": degrees} | _by_class("F₁", run.first_step)),
            averaged("F₁", given, run.first_step),
        ),
        "solve": Stage(
            "Solve for the scores F at which each unlabelled node equals its neighbours' weighted "
            "average. A node with no path to a label gets 0.5.",
            _table(run, "node", _by_class("F", run.scores)),
            averaged("F", run.scores[:, 0], run.scores),
        ),
        "softmax": Stage(
            f"Softmax at temperature T = {heat:g} turns the scores F into soft labels S.",
            _table(run, "node", _by_class("S", run.soft_labels)),
            f"Node {name}: S(A) = 1 / (1 + exp(({second} − {first}) / {heat:g})) = {soft}",
        ),
        "targets": Stage(
            f"The targets are P = λY + (1 − λ)S, with λ = {weight:g}. Y holds the given labels, "
            "and 0.5 where there is none.",
            _table(run, "node", _by_class("Y", labels) | _by_class("P", run.targets)),
            f"Node {name}: P(A) = {weight:g} × {number(labels[node, 0])} + {1 - weight:g} × {soft} "
            f"= {number(run.targets[node, 0])}",
        ),
        "line": Stage(
            f"Fit the scores XΘ to the targets: Θ = (XᵀX + {SMOOTHNESS:g} XᵀLX + {RIDGE:g} I)⁻¹ "
            "XᵀP. X has a row (x, y, 1) for each node, and I is the identity.",
            _table(run, "node", _by_class("fit", fitted)),
            line(run),
        ),
    }


def node_table(found: dict[str, Stage]) -> list[list[str]]:
    """The numbers of the stages after W and L, side by side."""
    first, *others = (stage.table for stage in list(found.values())[2:])
    return [
        [*row, *(cell for table in others for cell in table[at][1:])]
        for at, row in enumerate(first)
    ]
