"""The paper's learner without a teacher."""

from typing import Any, Self

from gdssl_core.estimators.graph_learner import GraphLearner
from gdssl_core.estimators.pipelines import pipeline_of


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
        class_weight: Any = None,
        calibrate: bool = True,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.kernel_width = kernel_width
        self.smoothness = smoothness
        self.ridge = ridge
        self.fit_intercept = fit_intercept
        self.kernel = kernel
        self.rbf_width = rbf_width
        self.class_weight = class_weight
        self.calibrate = calibrate

    def fit(self, X: Any, y: Any) -> Self:
        """X is (n, d); y is (n,), with -1 on unlabelled rows."""
        pipeline = pipeline_of(self, X, y)
        self._keep(pipeline, pipeline.alone, lambda hidden: hidden.alone)
        return self
