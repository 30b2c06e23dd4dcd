"""What the estimators that fit the paper's learner (eq. 7) share: a pipeline, and Θ."""

from dataclasses import replace
from typing import Any

import numpy as np

from gdssl_core.common.arrays import Features, Matrix
from gdssl_core.common.validation import check_count, check_number
from gdssl_core.estimators.base import SemiSupervisedClassifier
from gdssl_core.estimators.inputs import read_privileged, read_training_data
from gdssl_core.model.graph import check_kernel_width
from gdssl_core.model.kernel import check_kernel, check_rbf_width
from gdssl_core.model.learner import design_matrix
from gdssl_core.model.pipeline import Parameters, Pipeline, Rows
from gdssl_core.model.teachers import check_teacher


class GraphLearner(SemiSupervisedClassifier):
    """Predicts with the coefficients Θ, which a subclass's `fit` finds and hands to `_keep`."""

    fit_intercept: bool

    def _keep(self, pipeline: Pipeline, theta: Matrix) -> None:
        # Pickles hold these two names, so they stay as they are.
        self._lift, self._theta = pipeline.lift, theta
        # As in scikit-learn, two classes share one row: the second's lead over the first.
        rows = np.diff(theta).T if theta.shape[1] == 2 else theta.T
        self.intercept_ = rows[:, -1] if self.fit_intercept else np.zeros(len(rows))
        if self._lift is None:
            self.coef_ = rows[:, :-1] if self.fit_intercept else rows
        elif hasattr(self, "coef_"):
            del self.coef_

    def _class_scores(self, features: Features) -> Matrix:
        return design_matrix(features, self.fit_intercept, self._lift) @ self._theta


def pipeline_of(
    model: GraphLearner, X: Any, y: Any, X_privileged: Any = None, has_privileged: Any = None
) -> Pipeline:
    """Checks the model's parameters and the arguments of its `fit`, and joins them."""
    parameters = _checked(Parameters.taken_from(model))
    features, codes = read_training_data(model, X, y)
    privileged, seen = read_privileged(X_privileged, has_privileged, codes)
    teacher_sees = None if privileged is None else Rows.of(privileged)
    return Pipeline(parameters, Rows.of(features), codes, teacher_sees, seen)


def _checked(given: Parameters) -> Parameters:
    linear = check_kernel(given.kernel) == "linear"
    return replace(
        given,
        n_neighbors=check_count("n_neighbors", given.n_neighbors),
        kernel_width=check_kernel_width(given.kernel_width),
        teacher=check_teacher(given.teacher),
        temperature=check_number("temperature", given.temperature, above_low=True),
        label_weight=check_number("label_weight", given.label_weight, high=1),
        smoothness=check_number("smoothness", given.smoothness),
        ridge=check_number("ridge", given.ridge),
        unlabeled_weight=check_number("unlabeled_weight", given.unlabeled_weight),
        rbf_width="auto" if linear else check_rbf_width(given.rbf_width),
    )
