"""ReLISH and LPDGL: LapRLS with a penalty that pulls each point's own scores towards zero."""

from abc import abstractmethod
from typing import Any, Self

import numpy as np

from gdssl_core.common.arrays import Codes, Matrix
from gdssl_core.common.errors import InputError
from gdssl_core.common.labels import one_hot
from gdssl_core.common.validation import check_number
from gdssl_core.estimators.graph_learner import GraphLearner
from gdssl_core.estimators.pipelines import pipeline_of
from gdssl_core.model.pipeline import Pipeline
from gdssl_core.numerics.solvers.fading import solve_fading

SMALLEST_DEGREE = 1e-12


class _PulledToZero(GraphLearner):
    """Both minimise |JF - Y|² + tr(F'(smoothness L + shrinkage diag(p))F), with their own p.

    `transduction_` (n,) and `transductive_scores_` (n, classes) solve for the training rows
    directly. Where no label arrives, `unreached_` is True and `transduction_` has the answer of
    the authors' inductive model, which adds `ridge` |f|².

    `induction` chooses the model that `predict` uses. "authors" is that inductive model. With few
    labels it is weak, as it pulls every unlabelled row towards zero. "refit" fits the same kind of
    model to `transduction_` instead, and so keeps the accuracy that the graph has reached.
    """

    shrinkage: float
    induction: str

    @abstractmethod
    def _pull(self, degrees: Matrix) -> Matrix:
        """p (n,), from each point's degree: the total weight of its edges."""

    def _adapted(self, pipeline: Pipeline) -> Pipeline:
        return pipeline

    def fit(self, X: Any, y: Any) -> Self:
        """X is (n, d); y is (n,), with -1 on unlabelled rows."""
        check_number("shrinkage", self.shrinkage, above_low=True)
        if self.induction not in ("authors", "refit"):
            raise InputError(f'induction must be "authors" or "refit", not {self.induction!r}.')
        pipeline = self._adapted(pipeline_of(self, X, y))
        theta, self.transductive_scores_, answers = self._solve(pipeline)
        self._keep(pipeline, theta, lambda hidden: self._solve(hidden)[0])
        self.unreached_ = self.transductive_scores_.sum(axis=1) == 0
        self.transduction_ = self.classes_[answers]
        return self

    def _solve(self, pipeline: Pipeline) -> tuple[Matrix, Matrix, Codes]:
        """Θ, and the scores and answers of the training rows."""
        graph, labels = pipeline.learner_graph, one_hot(pipeline.codes, len(self.classes_))
        weights, pull = pipeline.label_weights, self.shrinkage * self._pull(graph.sum(axis=1))
        theta = pipeline.learner_with(weights, pull).fit(labels)
        edges = pipeline.parameters.smoothness * graph
        edges.eliminate_zeros()
        scores = solve_fading(edges, weights + pull, labels)
        reached = scores.sum(axis=1) != 0
        answers = np.where(reached[:, None], scores, pipeline.design @ theta).argmax(axis=1)
        if self.induction == "refit":
            learner = pipeline.changed(smoothness=0.0).learner_with(1.0 * reached)
            theta = learner.fit(one_hot(answers, len(self.classes_)))
        return theta, scores, answers


class ReLISH(_PulledToZero):
    """Gong, Tao, Fu and Yang, 2014: p = 1/degree, so weakly connected points pass little on.

    The other parameters are those of `GDSSL`. The defaults are the authors'.
    """

    def __init__(
        self,
        n_neighbors: int = 10,
        kernel_width: float | str = "local",
        smoothness: float = 1.0,
        shrinkage: float = 1.0,
        ridge: float = 1.0,
        fit_intercept: bool = False,
        kernel: str = "linear",
        rbf_width: float | str = "auto",
        induction: str = "authors",
        calibrate: bool = True,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.kernel_width = kernel_width
        self.smoothness = smoothness
        self.shrinkage = shrinkage
        self.ridge = ridge
        self.fit_intercept = fit_intercept
        self.kernel = kernel
        self.rbf_width = rbf_width
        self.induction = induction
        self.calibrate = calibrate

    def _pull(self, degrees: Matrix) -> Matrix:
        return 1 / np.maximum(degrees, SMALLEST_DEGREE)


class LPDGL(_PulledToZero):
    """Gong and others, 2015: p = 1 - degree/volume, from the deformed graph Laplacian.

    The other parameters are those of `GDSSL`. The defaults are the authors', whose kernel is as
    wide as the graph's: with a numeric `kernel_width`, "auto" means that width.
    """

    def __init__(
        self,
        n_neighbors: int = 10,
        kernel_width: float | str = "local",
        smoothness: float = 1.0,
        shrinkage: float = 1.0,
        ridge: float = 1.0,
        fit_intercept: bool = False,
        kernel: str = "rbf",
        rbf_width: float | str = "auto",
        induction: str = "authors",
        calibrate: bool = True,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.kernel_width = kernel_width
        self.smoothness = smoothness
        self.shrinkage = shrinkage
        self.ridge = ridge
        self.fit_intercept = fit_intercept
        self.kernel = kernel
        self.rbf_width = rbf_width
        self.induction = induction
        self.calibrate = calibrate

    def _pull(self, degrees: Matrix) -> Matrix:
        return 1 - degrees / (degrees.sum() or 1)

    def _adapted(self, pipeline: Pipeline) -> Pipeline:
        given = pipeline.parameters
        follows_graph = given.rbf_width == "auto" and given.kernel_width != "local"
        return pipeline.changed(rbf_width=given.kernel_width) if follows_graph else pipeline
