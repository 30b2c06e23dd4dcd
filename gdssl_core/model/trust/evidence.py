"""From the given labels to each candidate's share of the final model."""

from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from gdssl_core.common.arrays import UNLABELLED, Codes, Graph, Indices, Matrix
from gdssl_core.common.splits import stratified_folds
from gdssl_core.model.trust.candidates import Candidate

MOST_FOLDS = 4
MOST_HELD_OUT = 300
# How sharply scores of unit spread become probabilities, and criteria become shares.
SCORE_SHARPNESS, SHARE_SHARPNESS = 3, 8
# With one label per class: the share of not listening, and the privileged teacher's agreement,
# relative to the other teacher's, at which it gets none and all of the rest.
UNTAUGHT_SHARE = 0.2
NO_TRUST, FULL_TRUST = 0.6, 0.9


@dataclass(frozen=True)
class Evidence:
    """One number per candidate. The last two are NaN where no label could be held out."""

    shares: Matrix
    criterion: Matrix
    accuracy: Matrix
    reason: str


def label_folds(codes: Codes, seed: int) -> list[Indices]:
    """The rows to hide in turn; none if most classes have one label. No class loses them all."""
    counts = np.sort(np.bincount(codes[codes != UNLABELLED]))
    count = min(counts[len(counts) // 2], MOST_FOLDS)
    if count < 2:
        return []
    rng = np.random.default_rng(seed)
    folds = stratified_folds(codes, count, seed)
    return [rng.permutation(fold.test)[: MOST_HELD_OUT // count] for fold in folds]


def spread(scores: Matrix) -> float:
    """How far the classes' scores lie apart. Dividing by it puts candidates on one scale."""
    return float(np.sqrt(scores.var(axis=1).mean())) or 1.0


def from_held_out(candidates: list[Candidate], scores: Matrix, labels: Codes) -> Evidence:
    """The criterion is the mean probability of the given label: accuracy, without its steps."""
    own = np.arange(len(labels)), labels
    criterion = np.array(
        [softmax(SCORE_SHARPNESS * one / spread(one), axis=1)[own].mean() for one in scores]
    )
    accuracy = (scores.argmax(axis=2) == labels).mean(axis=1)
    shares = softmax(SHARE_SHARPNESS * np.sqrt(len(labels)) * criterion)
    best, next_best = np.argsort(-criterion, kind="stable")[:2]
    reason = (
        f"{len(labels)} labels were hidden in turn, from the teachers too. The mean probability "
        f"given to the hidden label was highest for “{candidates[best].name}” "
        f"({criterion[best]:.2f}), then “{candidates[next_best].name}” "
        f"({criterion[next_best]:.2f})."
    )
    return Evidence(shares, criterion, accuracy, reason)


def agreement(graph: Graph, answers: Codes) -> float:
    """The share of edge weight whose ends get one answer: 0 at chance, 1 at most."""
    edges = graph.tocoo()
    answered = (answers[edges.row] != UNLABELLED) & (answers[edges.col] != UNLABELLED)
    first, second = answers[edges.row[answered]], answers[edges.col[answered]]
    weights = edges.data[answered]
    if len(np.unique(first)) < 2:
        return 0.0
    chance = ((np.bincount(first, weights) / weights.sum()) ** 2).sum()
    beyond_chance = weights[first == second].sum() / weights.sum() - chance
    return float(max(beyond_chance, 0) / max(1 - chance, 1e-12))


def from_agreement(candidates: list[Candidate], agreements: dict[str, float]) -> Evidence:
    """A teacher who gives the learner's neighbours different answers cannot be imitated."""
    reason, trust = "Most classes have one label, so none could be held out.", 0.0
    if "privileged" in agreements:
        relative = agreements["privileged"] / max(agreements["own"], 1e-12)
        trust = float(np.interp(relative, [NO_TRUST, FULL_TRUST], [0, 1]))
        reason += (
            f" The privileged teacher's answers agree across the learner's edges {relative:.0%} as "
            f"well as the other teacher's do. Trust starts at {NO_TRUST:.0%} and is full at "
            f"{FULL_TRUST:.0%}."
        )
    taught = 1 - UNTAUGHT_SHARE
    by_side = {None: UNTAUGHT_SHARE, "privileged": taught * trust, "own": taught * (1 - trust)}
    sides = [candidate.teacher_sees for candidate in candidates]
    shares = np.array([by_side[side] / sides.count(side) for side in sides])
    unknown = np.full(len(candidates), np.nan)
    return Evidence(shares, unknown, unknown, reason)
