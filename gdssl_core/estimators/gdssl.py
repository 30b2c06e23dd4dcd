"""The paper's method, as a scikit-learn estimator."""

from typing import Any, ClassVar, Self

from gdssl_core.estimators.cautions import warn_if_unreached
from gdssl_core.estimators.graph_learner import GraphLearner
from gdssl_core.estimators.pipelines import pipeline_of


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
        teacher: Any = "harmonic",
        temperature: float = 0.01,
        label_weight: float = 0.4,
        smoothness: float = 0.1,
        ridge: float = 0.1,
        unlabeled_weight: float = 1.0,
        fit_intercept: bool = True,
        kernel: str = "linear",
        rbf_width: float | str = "auto",
        class_weight: Any = None,
        privileged_transformer: Any = None,
        calibrate: bool = True,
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
        self.class_weight = class_weight
        self.privileged_transformer = privileged_transformer
        self.calibrate = calibrate

    def fit(self, X: Any, y: Any, X_privileged: Any = None, has_privileged: Any = None) -> Self:
        """X is (n, d); y is (n,), with -1 on unlabelled rows; X_privileged is (n, any width).

        Without `X_privileged` the teacher sees X. The mask `has_privileged` (n,) is False on
        rows that lack the privileged values: the teacher skips them, and the learner takes
        only their given labels.
        """
        pipeline = pipeline_of(self, X, y, X_privileged, has_privileged)
        warn_if_unreached(pipeline)
        self._keep(pipeline, pipeline.taught, lambda hidden: hidden.taught)
        self.teacher_scores_, self.soft_labels_ = pipeline.teaching.scores, pipeline.soft_labels
        self.unreached_ = pipeline.teaching.unreached
        return self
