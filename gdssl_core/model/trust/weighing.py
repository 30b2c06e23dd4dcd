"""GDSSLCV's model: an average of the candidates, each weighted by the evidence for it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import softmax

from gdssl_core.common.arrays import Codes, Indices, Matrix
from gdssl_core.common.validation import check_number
from gdssl_core.model.held_out import label_folds, spread
from gdssl_core.model.pipeline import Pipeline
from gdssl_core.model.trust import evidence
from gdssl_core.model.trust.candidates import Candidate, list_candidates

# How much of a candidate's share counts as trust in the privileged features.
PRIVILEGED_PART = {None: 0.0, "own": 0.0, "both": 0.5, "privileged": 1.0}


@dataclass(frozen=True)
class Weighing:
    theta: Matrix
    candidates: list[Candidate]
    # One number per candidate. The last two are NaN where no label could be held out.
    shares: Matrix
    criterion: Matrix
    accuracy: Matrix
    # The rows whose labels were hidden in turn, and the average's scores on them, at unit spread.
    folds: list[Indices]
    held_out_scores: Matrix
    # See `evidence.confirmations`. None without privileged features.
    confirmations: tuple[float, float] | None
    # See `Pipeline.privileged_is_idle`.
    privileged_is_idle: bool

    @property
    def best(self) -> Candidate:
        return self.candidates[self.shares.argmax()]

    @property
    def trust(self) -> float:
        """The privileged teacher's share of the model, from 0 to 1."""
        return float(self.shares @ _privileged_parts(self.candidates))

    @property
    def reason(self) -> str:
        said = "There are no privileged features, so every teacher sees the learner's features."
        if self.privileged_is_idle:
            said = "Every row with privileged features is labelled, so they have nothing to teach."
        elif self.confirmations:
            said = f"The privileged teacher gets {self.trust:.0%} of the say. "
            said += _what_the_graphs_say(*self.confirmations)
        if not self.folds:
            return f"{said} Most classes have one label, so no label could be hidden as a test."
        best, next_best = (
            f"“{self.candidates[place].name}” ({self.criterion[place]:.2f})"
            for place in np.argsort(-self.criterion, kind="stable")[:2]
        )
        return (
            f"{said} {len(self.held_out_scores)} labels were hidden in turn, from the teachers "
            f"too. The mean probability given to the hidden label was highest for {best}, then "
            f"{next_best}."
        )

    @property
    def table(self) -> dict[str, Any]:
        """A dict of columns, with one row for each candidate."""
        rows = [vars(candidate) for candidate in self.candidates]
        settings = {key: [row[key] for row in rows] for key in rows[0]}
        measures = {"share": self.shares, "criterion": self.criterion, "accuracy": self.accuracy}
        return settings | measures


def _what_the_graphs_say(privileged: float, own: float) -> str:
    if privileged == 0:
        return "Neighbours in the learner's graph share its answers no more often than by chance."
    return (
        "A good teacher gives neighbours the same answer, even in a graph that it never saw. On "
        f"that test the privileged teacher scores {privileged:.0%}, and the teacher without "
        f"privileged features {own:.0%}, where the graph's own teacher counts as 100%."
    )


def _privileged_parts(candidates: list[Candidate]) -> Matrix:
    return np.array([PRIVILEGED_PART[candidate.teacher_sees] for candidate in candidates])


def weigh(pipeline: Pipeline, seed: int = 0) -> Weighing:
    """Fits every candidate, and averages them. `seed` draws the labels that are hidden in turn."""
    # Without a ridge, hiding a few labels can leave the learner with no solution.
    check_number("ridge", pipeline.parameters.ridge, above_low=True)
    pipeline, is_idle = pipeline.changed(join_copies=True), pipeline.privileged_is_idle
    if is_idle:
        pipeline = pipeline.without_privileged()
    listed = list_candidates(pipeline)
    candidates, shares = list(listed), np.array(list(listed.values()))
    # These come first, so that every fold finds the graphs built and the learners factorised.
    thetas = np.array([candidate.theta(pipeline) for candidate in candidates])
    thetas /= np.reshape([spread(pipeline.design @ theta) for theta in thetas], (-1, 1, 1))

    parts = _privileged_parts(candidates)
    confirmations = evidence.confirmations(pipeline) if pipeline.privileged else None
    if confirmations:
        trust = evidence.first_trust(*confirmations)
        shares *= np.where(parts == 0.5, 1, parts * trust + (1 - parts) * (1 - trust))

    folds = label_folds(pipeline.codes, seed, fewest=True)
    rows = np.concatenate([*folds, np.empty(0, int)])
    scores, answers = _hide_in_turn(pipeline, candidates, folds)
    criterion = accuracy = np.full(len(candidates), np.nan)
    log_shares = np.log(shares)
    if folds:
        labels, weights = pipeline.codes[rows], pipeline.label_weights[rows]
        criterion = np.array([evidence.criterion(one, labels, weights) for one in scores])
        accuracy = (scores.argmax(axis=2) == labels).mean(axis=1)
        log_shares += len(rows) * criterion
    shares = softmax(log_shares)
    if confirmations:
        # A learner can find hidden labels in spite of its teacher, so the teacher is tested too.
        given = answers, pipeline.labels[rows]
        heard = evidence.knows_the_classes(*given, confirmed=confirmations[0] > 0)
        shares = heard * shares + (1 - heard) * softmax(np.where(parts > 0, -np.inf, log_shares))

    averaged = scores[0]
    if folds:
        averaged = np.tensordot(shares, [one / spread(one) for one in scores], axes=1)
        averaged /= spread(averaged)
    theta, measures = np.tensordot(shares, thetas, axes=1), (shares, criterion, accuracy)
    return Weighing(theta, candidates, *measures, folds, averaged, confirmations, is_idle)


def _hide_in_turn(
    pipeline: Pipeline, candidates: list[Candidate], folds: list[Indices]
) -> tuple[Matrix, Codes]:
    """On the hidden rows: scores (candidates, rows, classes), and the teacher's own answers."""
    scores: list[Matrix] = [np.empty((len(candidates), 0, len(pipeline.classes)))]
    answers: list[Codes] = [np.empty(0, int)]
    for rows in folds:
        hidden = pipeline.hiding(rows)
        scores.append(evidence.held_out_scores(hidden, candidates, rows))
        answers.append(hidden.teaching.answers[rows])
    return np.hstack(scores), np.concatenate(answers)
