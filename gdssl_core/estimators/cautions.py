"""Warnings that a fit gives when its answers may not be what the user expects."""

import warnings
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from gdssl_core.common.arrays import UNLABELLED, Codes, Matrix
from gdssl_core.common.errors import CollapseWarning, InputError
from gdssl_core.common.labels import find_collapse
from gdssl_core.model.harmonic_function import warn_of_unreached
from gdssl_core.model.pipeline import Pipeline


def warn_if_unreached(pipeline: Pipeline) -> None:
    """Tells the user of rows that the teacher sees but no label reaches, and what to do."""
    remedy, given = "Raise n_neighbors or label a point among them.", pipeline.parameters
    if not isinstance(given.teacher, str):
        remedy = "Let the teacher link each point to more others, or label a point among them."
    elif given.kernel_width != "local":
        remedy = (
            f"Weights may have underflowed at kernel_width={given.kernel_width:g}: raise the "
            f'kernel width or use "local". Otherwise: {remedy.lower()}'
        )
    warn_of_unreached(pipeline.spreading.unreached & pipeline.has_privileged, remedy, depth=2)


def warn_if_collapsed(model: Any, pipeline: Pipeline, scores: Matrix, depth: int = 1) -> None:
    """`scores` are those of the training rows. `depth` is as for `warn_of_unreached`."""
    if not (found := find_collapse(scores.argmax(axis=1), pipeline.codes)):
        return
    remedy = "Label more rows of the other classes."
    if model.get_params(deep=False).get("class_weight", "absent") is None:
        remedy = 'Try class_weight="balanced", which makes every class count the same.'
    warnings.warn(
        f"The answers collapse to one class: {found.of_answers:.0%} of the unlabelled rows get "
        f'"{model.classes_[found.code]}", which has {found.of_labels:.0%} of the labels. Unless '
        f"the other classes really are that rare, the model is missing them. {remedy}",
        CollapseWarning,
        stacklevel=2 + depth,
    )


def check_training(model: Any, chances: Matrix, codes: Codes, remedy: str) -> None:
    """For a neural network, whose training can fail without any error."""
    name = type(model).__name__
    if not np.isfinite(chances).all():
        raise InputError(
            f"{name}'s weights overflowed. Lower learning_rate, or the loss's weights."
        )
    if len(np.unique(chances[codes != UNLABELLED].argmax(axis=1))) == 1:
        told = f"{name} has not learnt its labels: it gives every labelled row the same class."
        warnings.warn(f"{told} {remedy}", ConvergenceWarning, stacklevel=3)
