"""The registry of teachers. Each spreads labels over a graph in its own way."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from gdssl_core.arrays import UNLABELLED, Codes, Graph, Mask, Matrix
from gdssl_core.errors import InputError
from gdssl_core.graph import find_unreached
from gdssl_core.teachers import harmonic, vote


@dataclass(frozen=True)
class Teacher:
    """Both functions get a graph on which every point has a path to a label."""

    title: str
    # One sentence and one line of LaTeX that say what a step of the iteration does.
    rule: str
    equation: str
    # (graph, codes, number of classes) to the scores F (n, classes).
    solve: Callable[[Graph, Codes, int], Matrix]
    # (graph, codes, F) to (step number, scores) on the way to F. A row's sum is how much
    # label has arrived there.
    iterate: Callable[[Graph, Codes, Matrix], Iterator[tuple[int, Matrix]]]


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
