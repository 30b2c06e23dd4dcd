"""Two kinds of evidence for a candidate: from the graphs, and from labels hidden in turn."""

import numpy as np
from scipy.special import softmax

from gdssl_core.common.arrays import UNLABELLED, Codes, Graph, Indices, Matrix
from gdssl_core.model.held_out import spread
from gdssl_core.model.pipeline import Pipeline
from gdssl_core.model.trust.candidates import Candidate

# How sharply scores of unit spread become probabilities, and a ratio of agreements becomes odds.
SCORE_SHARPNESS, ODDS_POWER = 3, 4
# Agreement within this many standard errors of chance is luck, and counts as none.
LUCK = 3
# Keeps a ratio of two faint agreements near zero, and leaves each side a chance with the labels.
FAINT = LEAST_TRUST = 0.02


def agreement(graph: Graph, answers: Codes) -> float:
    """The share of edge weight whose ends get one answer: 0 at chance, 1 at most."""
    edges = graph.tocoo()
    answered = (answers[edges.row] != UNLABELLED) & (answers[edges.col] != UNLABELLED)
    first, second = answers[edges.row[answered]], answers[edges.col[answered]]
    weights = edges.data[answered]
    if len(np.unique(first)) < 2:
        return 0.0
    chance = ((np.bincount(first, weights) / weights.sum()) ** 2).sum()
    # The matrix holds each edge twice.
    error = np.sqrt(2 * chance * (1 - chance)) * np.linalg.norm(weights / weights.sum())
    beyond_chance = weights[first == second].sum() / weights.sum() - chance - LUCK * error
    return float(max(beyond_chance, 0) / max(1 - chance, 1e-12))


def confirmations(pipeline: Pipeline) -> tuple[float, float]:
    """How well the other view's graph bears out the privileged teacher, and the unprivileged one.

    The two views have the classes in common, so the teacher that is nearer the classes suits the
    other graph better. Each figure is relative to the teacher that worked on that graph.
    """
    privileged, own = pipeline.teaching.answers, pipeline.without_privileged().teaching.answers

    def relative(graph: Graph, visitor: Codes, resident: Codes) -> float:
        return agreement(graph, visitor) / max(agreement(graph, resident), FAINT)

    return (
        relative(pipeline.learner_graph, privileged, own),
        relative(pipeline.teacher_graph, own, privileged),
    )


def first_trust(privileged: float, own: float) -> float:
    """From the two `confirmations` to the privileged side's share before any label is hidden."""
    odds = (privileged / (own + FAINT)) ** ODDS_POWER
    return float(np.clip(odds / (1 + odds), LEAST_TRUST, 1 - LEAST_TRUST))


def held_out_scores(pipeline: Pipeline, candidates: list[Candidate], rows: Indices) -> Matrix:
    """(candidates, rows, classes): the scores of labelled `rows`, when their labels are hidden."""
    hidden, design = pipeline.hiding(rows), pipeline.design[rows]
    return np.array([design @ candidate.theta(hidden) for candidate in candidates])


def criterion(scores: Matrix, labels: Codes, weights: Matrix) -> float:
    """The mean probability of the given label: accuracy, without its steps."""
    chances = softmax(SCORE_SHARPNESS * scores / spread(scores), axis=1)
    return float(np.average(chances[np.arange(len(labels)), labels], weights=weights))
