"""GDSSL on a few nodes, with every number kept. Teacher and learner see the same two features."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gdssl_core.common.arrays import UNLABELLED, Codes, Graph, Mask, Matrix
from gdssl_core.common.labels import label_matrix, one_hot
from gdssl_core.common.wording import message
from gdssl_core.model.graph import find_unreached, knn_graph, laplacian, random_walk, subgraph
from gdssl_core.model.learner import Learner, design_matrix
from gdssl_core.model.soft_labels import blend, soften
from gdssl_core.model.teachers import harmonic
from gdssl_core.scene.settings import Settings
from gdssl_core.scene.small_graph import CLASS_NAMES, NODE_NAMES, decode
from gdssl_core.studies.working import enough_decimals, number, operands

WIDTH, SMOOTHNESS, RIDGE = 2.0, 0.1, 0.1
# Scores that are closer than this are equal.
TIE = 1e-9


@dataclass(frozen=True)
class WorkedExample:
    """Every number of one run. Matrices of scores have a column for class A and one for class B."""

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

    @property
    def walk_start(self) -> int:
        """The node from which walkers start. The last stands in for one that the graph lacks."""
        return min(NODE_NAMES.index(self.settings.walk_start), len(self.points) - 1)

    def learners_scores(self, points: Matrix) -> Matrix:
        return design_matrix(points) @ self.theta

    @property
    def teachers_answers(self) -> Codes:
        """Each node's class. UNLABELLED at a tie, as where no label arrives."""
        return np.where(np.isclose(*self.scores.T), UNLABELLED, self.scores.argmax(axis=1))


def work(settings: Settings) -> WorkedExample:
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
    return WorkedExample(settings, points, labels, graph, unreached, *steps)


def _cut(run: WorkedExample) -> float:
    """fᵀLf, where f is 1 at each node that the teacher gives to class A, and 0 at the others."""
    in_class = (run.teachers_answers == 0).astype(float)
    return in_class @ laplacian(run.graph) @ in_class


# What a lesson can quote or ask for. All but the cut are at the walkers' start, and of class A.
NUMBERS: dict[str, Callable[[WorkedExample], float]] = {
    "node_weight": lambda run: run.graph[[run.walk_start]].max(),
    "node_degree": lambda run: run.graph[[run.walk_start]].sum(),
    "node_step": lambda run: run.first_step[run.walk_start, 0],
    "walk_score": lambda run: run.scores[run.walk_start, 0],
    "node_soft_label": lambda run: run.soft_labels[run.walk_start, 0],
    "node_target": lambda run: run.targets[run.walk_start, 0],
    "hand_cut": _cut,
}


class WorkedStage(NamedTuple):
    """One part of the exercise: what to do, the numbers that come out, and one of them in full."""

    task: str
    # The first row and the first column are headings.
    table: list[list[str]]
    example: str


def _table(run: WorkedExample, corner: str, columns: dict[str, Matrix]) -> list[list[str]]:
    rows = zip(run.names, *columns.values(), strict=True)
    return [[corner, *columns], *([name, *map(number, values)] for name, *values in rows)]


def _square(run: WorkedExample, corner: str, matrix: Graph) -> list[list[str]]:
    return _table(run, corner, dict(zip(run.names, matrix.toarray().T, strict=True)))


def _by_class(symbol: str, matrix: Matrix) -> dict[str, Matrix]:
    return {f"{symbol}({name})": one for name, one in zip(CLASS_NAMES, matrix.T, strict=True)}


def line(run: WorkedExample) -> str:
    """The learner's rule, as the lead of class A's score over class B's."""
    design, rule = design_matrix(run.points), run.theta[:, 0] - run.theta[:, 1]
    leads = design @ rule
    decided = np.abs(leads) > TIE

    def gives_each_answer(shown: Matrix) -> bool:
        return bool((np.sign(leads) * (design @ shown) > TIE / 2)[decided].all())

    decimals = enough_decimals(rule, gives_each_answer, 3)
    across, up, offset = (number(value, decimals) for value in rule)
    terms = f"{across} x + {up} y + {offset}"
    return message("by_hand.line_example", terms=terms.replace("+ −", "− "))


def stages(run: WorkedExample) -> dict[str, WorkedStage]:
    """The stages of the exercise, by the names of the `hand_stage` setting.

    Examples follow one unlabelled node, in class A.
    """
    settings, free = run.settings, (run.labels == UNLABELLED) & ~run.unreached
    node = int(np.argmax(free * (1 + run.first_step[:, 0].round(9))))
    name, other = run.names[node], int(run.graph[[node]].indices[0])
    squared = ((run.points[node] - run.points[other]) ** 2).sum()
    temperature, weight = f"{settings.hand_temperature:g}", settings.hand_label_weight
    given, labels = one_hot(run.labels, 2)[:, 0], label_matrix(run.labels, 2)
    degrees, fitted = run.graph.sum(axis=1), run.learners_scores(run.points)
    edges, spread = run.graph[[node]], f"{2 * WIDTH**2:g}"
    first, second = operands(
        run.scores[node],
        lambda shown: soften(shown[None], settings.hand_temperature)[0, 0],
        run.soft_labels[node, 0],
    )
    label, soft = operands(
        [labels[node, 0], run.soft_labels[node, 0]],
        lambda shown: shown @ [weight, 1 - weight],
        run.targets[node, 0],
    )

    def example(sentence: str, result: float, **words: str) -> str:
        return message(sentence, node=name, result=number(result), **words)

    def averaged(symbol: str, values: Matrix, result: Matrix) -> str:
        if not free[node]:
            return message("by_hand.no_average")
        pairs = np.column_stack([edges.data, values[edges.indices]])
        degree, *factors = operands(
            [degrees[node], *pairs.flat],
            lambda shown: shown[1::2] @ shown[2::2] / shown[0],
            result[node, 0],
        )
        terms = " + ".join(map("{} × {}".format, factors[::2], factors[1::2]))
        return example(
            "by_hand.average", result[node, 0], symbol=symbol, terms=terms, degree=degree
        )

    pair = {"other": run.names[other], "spread": spread, "squared": f"{squared:g}"}
    shares = {"weight": f"{weight:g}", "rest": f"{1 - weight:g}", "soft": soft}
    return {
        "weights": WorkedStage(
            message("by_hand.weights", k=settings.hand_neighbours, spread=spread),
            _square(run, "W", run.graph),
            example("by_hand.weights_example", run.graph[node, other], **pair),
        ),
        "laplacian": WorkedStage(
            message("by_hand.laplacian"),
            _square(run, "L", laplacian(run.graph)),
            example(
                "by_hand.laplacian_example",
                degrees[node],
                terms=" + ".join(operands(edges.data, np.sum, degrees[node])),
            ),
        ),
        "step": WorkedStage(
            message("by_hand.step"),
            _table(run, "node", {"D": degrees} | _by_class("F₁", run.first_step)),
            averaged("F₁", given, run.first_step),
        ),
        "solve": WorkedStage(
            message("by_hand.solve"),
            _table(run, "node", _by_class("F", run.scores)),
            averaged("F", run.scores[:, 0], run.scores),
        ),
        "softmax": WorkedStage(
            message("by_hand.softmax", T=temperature),
            _table(run, "node", _by_class("S", run.soft_labels)),
            example(
                "by_hand.softmax_example",
                run.soft_labels[node, 0],
                first=first,
                second=second,
                T=temperature,
            ),
        ),
        "targets": WorkedStage(
            message("by_hand.targets", weight=shares["weight"]),
            _table(run, "node", _by_class("Y", labels) | _by_class("P", run.targets)),
            example("by_hand.targets_example", run.targets[node, 0], label=label, **shares),
        ),
        "line": WorkedStage(
            message("by_hand.line", alpha=SMOOTHNESS, beta=RIDGE),
            _table(run, "node", _by_class("fit", fitted)),
            line(run),
        ),
    }


def node_table(found: dict[str, WorkedStage]) -> list[list[str]]:
    """The numbers of the stages after W and L, side by side."""
    first, *others = (stage.table for stage in list(found.values())[2:])
    return [
        [*row, *(cell for table in others for cell in table[at][1:])]
        for at, row in enumerate(first)
    ]
