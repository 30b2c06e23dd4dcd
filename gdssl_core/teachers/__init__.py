"""The registry of teachers. Each spreads labels over a graph in its own way."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from gdssl_core.arrays import UNLABELLED, Codes, Graph, Mask, Matrix
from gdssl_core.errors import InputError
from gdssl_core.graph import find_unreached
from gdssl_core.teachers import balanced, class_mass, harmonic, poisson, spreading, vote


@dataclass(frozen=True)
class Teacher:
    """Both functions get a graph on which every point has a path to a label."""

    title: str
    # One sentence and one line of LaTeX that say what a step of the iteration does.
    rule: str
    equation: str
    # (graph, codes, number of classes) to the scores F (n, classes).
    solve: Callable[[Graph, Codes, int], Matrix]
    # (graph, codes, F) to (step number, scores) on the way to F.
    iterate: Callable[[Graph, Codes, Matrix], Iterator[tuple[int, Matrix]]]
    # (scores, F) to how much label has arrived at each point, from 0 to 1.
    arrived: Callable[[Matrix, Matrix], Matrix] = lambda scores, limit: scores.sum(axis=1)
    # Whether a labelled point's scores are its label.
    clamped: bool = True


TEACHERS = {
    "harmonic": Teacher(
        "Harmonic (the paper's eq. 2)",
        "At each step every unlabelled point takes the weighted average of its neighbours.",
        r"F_U \leftarrow (WF)_U \,/\, d_U \;\longrightarrow\; F_U = -L_{UU}^{-1} L_{UL} Y_L",
        harmonic.solve,
        harmonic.iterate,
    ),
    "vote": Teacher(
        "Vote (the paper's released code)",
        "Label fades a thousandfold at each hop, so the nearest labels decide, winner takes all.",
        r"F_U \leftarrow (WF)_U \,/\, (d_U + 1000), \quad \text{then the top class takes all}",
        vote.solve,
        vote.iterate,
    ),
    "poisson": Teacher(
        "Poisson learning",
        "Each label is a source of its class, which spreads like heat. Scores can be negative.",
        r"F \leftarrow F + (B - LF) \,/\, d, \quad B_L = Y_L - \bar{y}",
        poisson.solve,
        poisson.iterate,
        poisson.arrived,
        clamped=False,
    ),
    "spreading": Teacher(
        "Label spreading",
        "Every point takes 99% from its neighbours and 1% from its own label, if it has one.",
        r"F \leftarrow 0.99\, D^{-1/2} W D^{-1/2} F + 0.01\, Y",
        spreading.solve,
        spreading.iterate,
        clamped=False,
    ),
    "class_mass": Teacher(
        "Class mass normalisation",
        "Points average their neighbours, and each class's total is scaled to suit its labels.",
        r"F_{ij} \propto (1 + l_j)\, F^{\text{harmonic}}_{ij} \big/ "
        r"\textstyle\sum_u F^{\text{harmonic}}_{uj}",
        class_mass.solve,
        class_mass.iterate,
    ),
    "balanced": Teacher(
        "Balanced",
        "From the harmonic soft labels, each step scales every class towards its share of the "
        "labels, then every point back to 1.",
        r"F_{ij} \leftarrow F_{ij}\, \pi_j \big/ \textstyle\sum_u F_{uj}, \quad "
        r"F_{ij} \leftarrow F_{ij} \big/ \textstyle\sum_c F_{ic}",
        balanced.solve,
        balanced.iterate,
    ),
}


@dataclass(frozen=True)
class Teaching:
    """A teacher's scores F (n, classes), 1/C on the points that no label can reach."""

    scores: Matrix
    unreached: Mask

    @property
    def answers(self) -> Codes:
        return np.where(self.unreached, UNLABELLED, self.scores.argmax(axis=1))


def get_teacher(name: str) -> Teacher:
    if not isinstance(name, str) or name not in TEACHERS:
        raise InputError(f"teacher must be one of {', '.join(TEACHERS)}, not {name!r}.")
    return TEACHERS[name]


def subgraph(graph: Graph, kept: Mask) -> Graph:
    return graph if kept.all() else graph[kept][:, kept]


def teach(name: str, graph: Graph, codes: Codes, n_classes: int) -> Teaching:
    reached = ~find_unreached(graph, codes)
    scores = get_teacher(name).solve(subgraph(graph, reached), codes[reached], n_classes)
    if not reached.all():
        solved, scores = scores, np.full((len(codes), n_classes), 1 / n_classes)
        scores[reached] = solved
    return Teaching(scores, ~reached)
