"""What every semi-supervised estimator here shares with scikit-learn's classifiers."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics import accuracy_score
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from gdssl_core.arrays import Codes, Features, Matrix
from gdssl_core.errors import InputError
from gdssl_core.labels import encode_labels, split_labels
from gdssl_core.validation import check_features, check_same_length


class SemiSupervisedClassifier(ClassifierMixin, BaseEstimator, ABC):
    """Reads X and a y with -1 for unlabelled, and predicts the class with the top score."""

    classes_: NDArray[Any]

    @abstractmethod
    def _class_scores(self, features: Features) -> Matrix:
        """(n, classes), for features that are already checked."""

    def _read_training_data(self, X: Any, y: Any) -> tuple[Features, Codes]:
        """Checks both, and records `classes_` and the features' count and names."""
        if y is None:
            raise InputError(
                f"{type(self).__name__} requires y to be passed, but the target y is None."
            )
        features = self._read_features(X, reset=True)
        self.classes_, codes = encode_labels(_as_column(y))
        check_same_length(X=features, y=codes)
        return features, codes

    def _read_features(self, X: Any, *, reset: bool = False) -> Features:
        if not reset:
            check_is_fitted(self)
        accepted = "csr" if self.__sklearn_tags__().input_tags.sparse else False
        return check_features(
            validate_data(self, X, reset=reset, accept_sparse=accepted, ensure_all_finite=False)
        )

    def decision_function(self, X: Any) -> Matrix:
        """Scores (n, classes). With two classes, (n,): the second's lead over the first."""
        scores = self._class_scores(self._read_features(X))
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, X: Any) -> NDArray[Any]:
        scores = self._class_scores(self._read_features(X))
        return self.classes_[scores.argmax(axis=1)]

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Accuracy on the labelled rows, so that a search can validate on a partly labelled y."""
        predictions = self.predict(X)
        labelled, given = split_labels(_as_column(y))
        check_same_length(X=predictions, y=labelled)
        if not labelled.any():
            raise InputError("y has no labels to score against.")
        weights = None if sample_weight is None else np.asarray(sample_weight)[labelled]
        return float(accuracy_score(given, predictions[labelled], sample_weight=weights))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags


def _as_column(y: Any) -> Any:
    """Flattens a one-column table, with scikit-learn's warning; leaves a flat y as it is."""
    if np.asarray(y).ndim == 1:
        return y
    return column_or_1d(np.asarray(y, dtype=object) if isinstance(y, list) else y, warn=True)
