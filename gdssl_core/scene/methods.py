"""The registry of methods, by their names in links. The pages that compare methods offer them all.

An entry builds its estimator only when asked, as the first picture must not wait for scikit-learn.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from gdssl_core import estimators


@dataclass(frozen=True)
class Method:
    title: str
    # One sentence: what it does, and at which setting it runs here.
    summary: str
    colour: str
    build: Callable[[], Any]
    # From a parameter of the estimator to the name of the setting that sets it.
    follows: Mapping[str, str] = field(default_factory=dict)
    # Whether it is given the privileged features.
    privileged: bool = False
    # Whether it comes from a lecturer's file. Its title and summary are then a user's text.
    own: bool = False

    def parameters(self, settings: object) -> dict[str, Any]:
        """The estimator's parameters that the `Settings` decide. A link spells None as "none"."""
        given = {parameter: getattr(settings, name) for parameter, name in self.follows.items()}
        return {parameter: None if value == "none" else value for parameter, value in given.items()}

    def make(self, settings: object) -> Any:
        """An unfitted estimator that suits the `Settings`."""
        return self.build().set_params(**self.parameters(settings))


def _same_names(*names: str) -> dict[str, str]:
    return {name: name for name in names}


_GRAPH = _same_names("n_neighbors", "kernel_width")
_LEARNER = _GRAPH | _same_names("smoothness", "ridge", "kernel", "rbf_width", "class_weight")
_TARGETS = _same_names("temperature", "label_weight")
_TEACHING = _same_names("teacher", "unlabeled_weight")
_REFITTED = "All its weights are 1. For new points, an RBF model is fitted to its answers."


def _self_training(**parameters: Any) -> Any:
    from sklearn.linear_model import LogisticRegression

    # The penalty is that of the other linear learners, β = 0.1. scikit-learn calls it alpha from
    # 1.10 on, and before that takes its inverse, C.
    base = LogisticRegression(max_iter=500)
    penalty = {"alpha": 0.1} if "alpha" in base.get_params() else {"C": 10}
    return estimators.SelfTraining(base.set_params(**penalty), **parameters)


def _taught_forest() -> Any:
    from sklearn.ensemble import RandomForestClassifier

    return estimators.Distilled(RandomForestClassifier(50))


def _rules_on_ranges() -> Any:
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import KBinsDiscretizer

    ranges = KBinsDiscretizer(5, strategy="uniform", subsample=None)
    return make_pipeline(ranges, estimators.Yarowsky())


def _neural(method: str, title: str, summary: str, colour: str, **follows: str) -> Method:
    def build() -> Any:
        from sklearn.pipeline import Pipeline
        from sklearn.preprocessing import StandardScaler

        # The noise and the starting weights are sized for standardised features.
        steps = [("scale", StandardScaler()), ("mlp", estimators.SemiSupervisedMLP(method))]
        return Pipeline(steps)

    settings = {f"mlp__{name}": by for name, by in (follows | {"random_state": "seed"}).items()}
    return Method(title, summary, colour, build, settings)


METHODS = {
    "laprls": Method(
        "LapRLS",
        "The learner alone: it fits the labels, and keeps its scores smooth along its graph.",
        "#8a8f98",
        lambda: estimators.LapRLS(),
        _LEARNER,
    ),
    "relish": Method(
        "ReLISH",
        f"Propagation in which weakly connected points pass little on. {_REFITTED}",
        "#44aa99",
        lambda: estimators.ReLISH(kernel="rbf", induction="refit"),
        _GRAPH,
    ),
    "lpdgl": Method(
        "LPDGL",
        f"Propagation that shrinks every point's scores towards zero. {_REFITTED}",
        "#999933",
        lambda: estimators.LPDGL(kernel="rbf", induction="refit"),
        _GRAPH,
    ),
    "svm_plus": Method(
        "SVM+",
        "A support vector machine on the labelled points only. The privileged features say how "
        "much error to allow on each. RBF kernels, C = 1, γ = 0.01.",
        "#cc79a7",
        lambda: estimators.SVMPlus(),
        privileged=True,
    ),
    "l2_svm_plus": Method(
        "L2-SVM+",
        "SVM+ with squared errors, at the same setting.",
        "#aa4499",
        lambda: estimators.L2SVMPlus(),
        privileged=True,
    ),
    "gdssl": Method(
        "GDSSL",
        "The taught learner: it fits the soft labels of a privileged graph teacher.",
        "#2f6fde",
        lambda: estimators.GDSSL(),
        _LEARNER | _TARGETS | _TEACHING,
        privileged=True,
    ),
    "labels_only": Method(
        "Labels only",
        "Logistic regression (C = 10) on the labelled points.",
        "#a0785a",
        lambda: _self_training(max_iter=0),
    ),
    "self_training": Method(
        "Self-training",
        "That logistic regression, adopting its confident guesses.",
        "#cc6677",
        _self_training,
        _same_names("threshold", "guess_weight"),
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
        lambda: estimators.CoTraining(),
    ),
    "entropy": Method(
        "Entropy",
        "Logistic regression that prefers to be sure of unlabelled points.",
        "#009e73",
        lambda: estimators.EntropyRegularized(),
        {"entropy_weight": "density_weight"},
    ),
    "tsvm": Method(
        "Transductive SVM",
        "A linear SVM that keeps unlabelled points out of its margin.",
        "#56b4e9",
        lambda: estimators.TransductiveSVM(),
        {"unlabeled_weight": "density_weight"},
    ),
    "propagation": Method(
        "Propagation",
        "The harmonic solution on the learner's graph. A test point averages its neighbours.",
        "#e69f00",
        lambda: estimators.GraphPropagation(),
        _GRAPH,
    ),
    "gdssl_cv": Method(
        "GDSSLCV",
        "This project's extension: it averages learners with several teachers, and one with "
        "none, by how well each does.",
        "#d55e00",
        lambda: estimators.GDSSLCV(),
        _LEARNER | _TARGETS,
        privileged=True,
    ),
    "forest": Method(
        "Taught forest",
        "GDSSL's teacher with a learner that can bend: a random forest of 50 decision trees is "
        "fitted to the soft labels.",
        "#2e8b3d",
        _taught_forest,
        _GRAPH
        | _TARGETS
        | _TEACHING
        | _same_names("class_weight")
        | {"learner__random_state": "seed"},
        privileged=True,
    ),
    "supervised": _neural(
        "supervised",
        "Network alone",
        "A small neural network on the labelled points. The next four train the same network.",
        "#6b7a8f",
    ),
    "pseudo_label": _neural(
        "pseudo_label",
        "Pseudo-label",
        "A neural network that takes its confident guesses for labels.",
        "#b07d12",
        threshold="neural_threshold",
    ),
    "pi": _neural(
        "pi",
        "Π model",
        "A neural network that learns to give two noisy copies of a point the same answer.",
        "#1b9aaa",
        noise="added_noise",
    ),
    "mean_teacher": _neural(
        "mean_teacher",
        "Mean Teacher",
        "As the Π model, but an average of the network's recent weights answers the second copy.",
        "#8e5bd0",
        noise="added_noise",
    ),
    "fixmatch": _neural(
        "fixmatch",
        "FixMatch",
        "A neural network that takes a confident guess as the label of a much noisier copy.",
        "#d0569b",
        noise="added_noise",
        threshold="neural_threshold",
    ),
}
NEURAL = ("pseudo_label", "pi", "mean_teacher", "fixmatch")
# GDSSL and its five baselines, as in the paper's tables.
IN_THE_PAPER = ("laprls", "relish", "lpdgl", "svm_plus", "l2_svm_plus", "gdssl")


def own_names() -> list[str]:
    """The methods that `gdssl serve --method` has added."""
    return [name for name, method in METHODS.items() if method.own]
