"""What privileged features can teach about a row that has a label: how far to believe it."""

from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from gdssl_core.common.arrays import UNLABELLED, Codes, Features, Matrix
from gdssl_core.common.labels import one_hot, row_shares
from gdssl_core.common.splits import stratified_folds
from gdssl_core.model.held_out import MOST_FOLDS
from gdssl_core.model.learner import design_matrix
from gdssl_core.model.logistic import fit_logistic
from gdssl_core.model.pipeline import Pipeline
from gdssl_core.model.trust.evidence import knows_the_classes

# With a smaller share of its rows labelled, a teacher does its work on the unlabelled ones.
LEAST_LABELLED = 0.5
# Beside a fully trusted teacher, this share of the labels is supposed to be drawn at random.
LABEL_NOISE = 0.3
# No class is ruled out by the teacher alone.
LEAST_SOFT_LABEL = 0.01
# One confident mistake must not decide a comparison by log loss.
LEAST_CHANCE = 1e-3


@dataclass(frozen=True)
class Opinion:
    # (n, classes): the labels, softened by the teacher. Zeros on unlabelled rows.
    targets: Matrix
    trust: float
    # For each row that the teacher judged: held-out probabilities from X alone.
    without_teacher: Matrix


def second_opinion(pipeline: Pipeline, seed: int) -> Opinion:
    """Weighs each label, by Bayes' rule, against a soft label from a teacher not told it.

    The teacher averages a cross-fitted logistic regression on Z and the labels of the row's
    neighbours in Z. It is trusted as far as it predicts the labels better than X does.
    """
    targets = one_hot(pipeline.codes, len(pipeline.classes))
    seen = pipeline.has_privileged
    rows = seen & (pipeline.codes != UNLABELLED)
    if not pipeline.privileged or rows.sum() < LEAST_LABELLED * seen.sum():
        return Opinion(targets, 0.0, np.empty(0))
    codes, weights, given = pipeline.codes[rows], pipeline.label_weights[rows], targets[rows]
    linear, usual = (
        _cross_fitted(features, codes, given, weights, seed)
        for features in (pipeline.privileged.read()[rows[seen]], pipeline.features.read()[rows])
    )
    votes = (pipeline.teacher_graph[rows] > 0) @ (targets * pipeline.label_weights[:, None])
    soft = (linear + row_shares(votes)) / 2
    trust = best_share(soft[given > 0], usual[given > 0], weights)
    trust *= knows_the_classes(soft.argmax(axis=1), codes, confirmed=False)
    likelihoods = given + LABEL_NOISE * trust * (1 / given.shape[1] - given)
    targets[rows] = row_shares((soft + LEAST_SOFT_LABEL) * likelihoods)
    return Opinion(targets, trust, usual)


def _cross_fitted(
    features: Features, codes: Codes, targets: Matrix, weights: Matrix, seed: int
) -> Matrix:
    """Each row's probabilities from a fit to other rows. A class's only row gets even ones."""
    design, chances = design_matrix(features), np.full(targets.shape, 1 / targets.shape[1])
    for fold in stratified_folds(codes, MOST_FOLDS, seed):
        theta = fit_logistic(design[fold.train], targets[fold.train], weights[fold.train])
        chances[fold.test] = softmax(design[fold.test] @ theta, axis=1)
    return chances


def best_share(first: Matrix, second: Matrix, weights: Matrix) -> float:
    """Of two models' probabilities for the labels: the first's share in their likeliest mixture."""
    shares = np.linspace(0, 1, 11)
    fits = [weights @ np.log(LEAST_CHANCE + one * first + (1 - one) * second) for one in shares]
    return float(shares[np.argmax(fits)])
