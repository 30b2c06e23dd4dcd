"""The paper's learner without a teacher."""

from typing import Any, Self

from gdssl_core.estimators.graph_learner import GraphLearner
from gdssl_core.estimators.pipelines import pipeline_of


class LapRLS(GraphLearner):
    """Laplacian regularised least squares: GDSSL's learner with no teacher.

    It is fitted to the given labels. Unlabelled rows only keep its scores alike on neighbours.

    Parameters
    ----------
    n_neighbors, kernel_width, smoothness, ridge, fit_intercept, kernel, rbf_width
        As in `GDSSL`.
    class_weight : None, "balanced" or dict
        How much each class's labels count. "balanced" gives every class the same total.
    calibrate : bool
        Whether `fit` prepares `predict_proba`, with up to four more solves.

    Attributes
    ----------
    classes_ : ndarray of shape (classes,)
        The classes that have a label, sorted.
    coef_, intercept_ : ndarray of shape (classes, features) and (classes,)
        With two classes there is one row. A kernel learner has no `coef_`.

    Examples
    --------
    >>> from gdssl_core import LapRLS, load_example
    >>> data = load_example("data=wine&labels=3")
    >>> model = LapRLS().fit(data.X_train, data.y_train)
    >>> round(model.score(data.X_test, data.y_test), 2)
    0.75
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
        """Learn from the labelled and the unlabelled rows.

        Parameters
        ----------
        X : array-like or sparse matrix of shape (rows, features)
            The features, which are not rescaled.
        y : array-like of shape (rows,)
            Class numbers or names, with -1, None or NaN on unlabelled rows.

        Returns
        -------
        self
        """
        pipeline = pipeline_of(self, X, y)
        self._keep(pipeline, pipeline.alone, lambda hidden: hidden.alone)
        return self
