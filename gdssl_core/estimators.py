"""The paper's method and its untaught learner, as scikit-learn estimators."""

from typing import Any, ClassVar, Self

import numpy as np

from gdssl_core.arrays import Codes, Features, Graph, Mask, Matrix
from gdssl_core.base import SemiSupervisedClassifier
from gdssl_core.errors import InputError
from gdssl_core.graph import knn_graph, place_graph
from gdssl_core.kernel import RbfFeatures, check_kernel
from gdssl_core.labels import label_matrix, one_hot
from gdssl_core.learner import Learner, design_matrix, row_weights
from gdssl_core.soft_labels import blend, soften
from gdssl_core.teacher import warn_of_unreached
from gdssl_core.teachers import Teaching, get_teacher, teach
from gdssl_core.validation import check_features, check_number, check_same_length


class GraphLearner(SemiSupervisedClassifier):
    """Eq. 7, linear or with a kernel, for the estimators that differ in its targets and weights."""

    n_neighbors: int
    kernel_width: float | str
    smoothness: float
    ridge: float
    fit_intercept: bool
    kernel: str
    rbf_width: float | str

    def _graph(self, features: Features) -> Graph:
        return knn_graph(features, self.n_neighbors, self.kernel_width)

    def _width_of_kernel(self) -> float | str:
        return self.rbf_width

    def _design(self, features: Features) -> Features:
        lifted = features if self._lift is None else self._lift(features)
        return design_matrix(lifted, self.fit_intercept)

    def _training_design(self, features: Features) -> Features:
        linear = check_kernel(self.kernel) == "linear"
        self._lift = None if linear else RbfFeatures(features, self._width_of_kernel())
        return self._design(features)

    def _learner(
        self, features: Features, graph: Graph, weights: Matrix, pull: Matrix | float = 0
    ) -> Learner:
        smoothness = check_number("smoothness", self.smoothness)
        ridge = check_number("ridge", self.ridge)
        return Learner(self._training_design(features), graph, weights, smoothness, ridge, pull)

    def _keep(self, theta: Matrix) -> None:
        self._theta = theta
        # As in scikit-learn, two classes share one row: the second's lead over the first.
        rows = np.diff(theta).T if theta.shape[1] == 2 else theta.T
        self.intercept_ = rows[:, -1] if self.fit_intercept else np.zeros(len(rows))
        if self._lift is None:
            self.coef_ = rows[:, :-1] if self.fit_intercept else rows
        elif hasattr(self, "coef_"):
            del self.coef_

    def _class_scores(self, features: Features) -> Matrix:
        return self._design(features) @ self._theta


class LapRLS(GraphLearner):
    """Laplacian regularised least squares: the learner alone, fitted to the given labels only.

    The parameters are those of `GDSSL`. After `fit` it has `classes_`, `coef_` and `intercept_`.
    """

    def __init__(
        self,
        n_neighbors: int = 10,
        kernel_width: float | str = "local",
        smoothness: float = 0.1,
        ridge: float = 0.1,
        fit_intercept: bool = True,
        kernel: str = "linear",
        rbf_width: float | str = "auto",
    ) -> None:
        self.n_neighbors = n_neighbors
        self.kernel_width = kernel_width
        self.smoothness = smoothness
        self.ridge = ridge
        self.fit_intercept = fit_intercept
        self.kernel = kernel
        self.rbf_width = rbf_width

    def fit(self, X: Any, y: Any) -> Self:
        """X is (n, d); y is (n,), with -1 on unlabelled rows."""
        features, codes = self._read_training_data(X, y)
        learner = self._learner(features, self._graph(features), row_weights(codes, 0))
        self._keep(learner.fit(one_hot(codes, len(self.classes_))))
        return self


class GDSSL(GraphLearner):
    """A linear learner that imitates a graph teacher, which sees privileged features in training.

    Parameters
    ----------
    n_neighbors, kernel_width : of both graphs; see `knn_graph`.
    teacher : the name of the rule that spreads the labels. "harmonic" is the paper's eq. 2;
        the others are "vote", "poisson", "spreading", "class_mass" and "balanced".
    temperature : T in eq. 3. Low values make the teacher's answers nearly one-hot.
    label_weight : λ in eq. 5, the share of the targets that comes from the given labels.
    smoothness, ridge : α and β in eq. 7.
    unlabeled_weight : the weight of an unlabelled row in the squared loss; 1 in the paper.
    fit_intercept : whether to append a constant feature. β penalises it like the others.
    kernel, rbf_width : "linear", or "rbf" for a learner with the kernel exp(-d² / 2 rbf_width²).

    Attributes
    ----------
    classes_ : (classes,), sorted.
    coef_, intercept_ : (classes, d) and (classes,); one row when there are two classes. A kernel
        learner has no coef_.
    teacher_scores_, soft_labels_ : F and S, (n, classes).
    unreached_ : (n,), True on the training rows with no path to a label.
    """

    __metadata_request__fit: ClassVar = {"X_privileged": True, "has_privileged": True}

    def __init__(
        self,
        n_neighbors: int = 10,
        kernel_width: float | str = "local",
        teacher: str = "harmonic",
        temperature: float = 0.01,
        label_weight: float = 0.4,
        smoothness: float = 0.1,
        ridge: float = 0.1,
        unlabeled_weight: float = 1.0,
        fit_intercept: bool = True,
        kernel: str = "linear",
        rbf_width: float | str = "auto",
    ) -> None:
        self.n_neighbors = n_neighbors
        self.kernel_width = kernel_width
        self.teacher = teacher
        self.temperature = temperature
        self.label_weight = label_weight
        self.smoothness = smoothness
        self.ridge = ridge
        self.unlabeled_weight = unlabeled_weight
        self.fit_intercept = fit_intercept
        self.kernel = kernel
        self.rbf_width = rbf_width

    def fit(self, X: Any, y: Any, X_privileged: Any = None, has_privileged: Any = None) -> Self:
        """X is (n, d); y is (n,), with -1 on unlabelled rows; X_privileged is (n, any width).

        Without `X_privileged` the teacher sees X. The mask `has_privileged` (n,) is False on
        rows that lack the privileged values: the teacher skips them, and the learner takes
        only their given labels.
        """
        temperature = check_number("temperature", self.temperature, above_low=True)
        label_weight = check_number("label_weight", self.label_weight, high=1)
        labels, teaching, learner = self._prepare(X, y, X_privileged, has_privileged)
        self.teacher_scores_, self.unreached_ = teaching.scores, teaching.unreached
        self.soft_labels_ = soften(teaching.scores, temperature)
        self._keep(learner.fit(blend(labels, self.soft_labels_, label_weight)))
        return self

    def _prepare(
        self, X: Any, y: Any, X_privileged: Any, has_privileged: Any
    ) -> tuple[Matrix, Teaching, Learner]:
        """Y, the teacher's scores and the factorised learner: all that λ and T leave alone."""
        get_teacher(self.teacher)
        unlabeled_weight = check_number("unlabeled_weight", self.unlabeled_weight)
        features, codes = self._read_training_data(X, y)
        privileged, seen = read_privileged(X_privileged, has_privileged, codes)
        graph = self._graph(features)
        teacher_graph = graph if privileged is None else place_graph(self._graph(privileged), seen)
        teaching = teach(self.teacher, teacher_graph, codes, len(self.classes_))
        warn_of_unreached(teaching.unreached & seen, self._remedy_for_unreached())
        learner = self._learner(features, graph, row_weights(codes, unlabeled_weight * seen))
        return label_matrix(codes, len(self.classes_)), teaching, learner

    def _remedy_for_unreached(self) -> str:
        remedy = "Raise n_neighbors or label a point among them."
        if self.kernel_width == "local":
            return remedy
        return (
            f"Weights may have underflowed at kernel_width={self.kernel_width}: raise the kernel "
            f'width or use "local". Otherwise: {remedy.lower()}'
        )


def read_privileged(
    X_privileged: Any, has_privileged: Any, codes: Codes
) -> tuple[Features | None, Mask]:
    """The privileged features of the rows that have them, and the mask of those rows."""
    seen = np.ones(len(codes), dtype=bool)
    if X_privileged is None:
        if has_privileged is not None:
            raise InputError("has_privileged was given without X_privileged.")
        return None, seen
    privileged = check_features(X_privileged, "X_privileged", finite=False)
    check_same_length(X=codes, X_privileged=privileged)
    if has_privileged is not None:
        seen = np.asarray(has_privileged)
        if seen.dtype != bool or seen.shape != codes.shape or not seen.any():
            raise InputError("has_privileged must hold a True or False for each row, some True.")
        privileged = privileged[seen]
    return check_features(privileged, "X_privileged"), seen
