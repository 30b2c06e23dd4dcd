"""The lecture's methods."""

from typing import Any

from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import KBinsDiscretizer

from gdssl_core.methods.co_training import CoTraining
from gdssl_core.methods.entropy import EntropyRegularized
from gdssl_core.methods.entry import Method
from gdssl_core.methods.propagation import GraphPropagation
from gdssl_core.methods.self_training import SelfTraining
from gdssl_core.methods.transductive_svm import TransductiveSVM
from gdssl_core.methods.yarowsky import Yarowsky
from gdssl_core.settings import Settings

# The penalty of the other linear learners, β = 0.1.
LOGISTIC = LogisticRegression(C=10, max_iter=500)


def _rules_on_ranges(_: Settings) -> Any:
    ranges = KBinsDiscretizer(5, strategy="uniform", subsample=None)
    return make_pipeline(ranges, Yarowsky())


METHODS = {
    "labels_only": Method(
        "Labels only",
        "Logistic regression (C = 10) on the labelled points.",
        "#a0785a",
        lambda settings: SelfTraining(LOGISTIC, max_iter=0),
    ),
    "self_training": Method(
        "Self-training",
        "That logistic regression, adopting its confident guesses, as set on its own page.",
        "#d55e00",
        lambda settings: SelfTraining(LOGISTIC, settings.threshold, settings.guess_weight),
    ),
    "yarowsky": Method(
        "Yarowsky",
        "A decision list, made for text. Here each feature is cut into five equal ranges.",
        "#b8a400",
        _rules_on_ranges,
    ),
    "co_training": Method(
        "Co-training",
        "Naive Bayes on each half of the learner's columns, for 30 rounds.",
        "#7766dd",
        lambda settings: CoTraining(),
    ),
    "entropy": Method(
        "Entropy",
        "Logistic regression that prefers to be sure of unlabelled points, as set on its own page.",
        "#009e73",
        lambda settings: EntropyRegularized(settings.density_weight),
    ),
    "tsvm": Method(
        "Transductive SVM",
        "A linear SVM that keeps unlabelled points out of its margin, as set on its own page.",
        "#56b4e9",
        lambda settings: TransductiveSVM(settings.density_weight),
    ),
    "propagation": Method(
        "Propagation",
        "The harmonic solution on the learner's graph. A test point averages its neighbours.",
        "#e69f00",
        lambda settings: GraphPropagation(n_neighbors=settings.n_neighbors),
    ),
}
