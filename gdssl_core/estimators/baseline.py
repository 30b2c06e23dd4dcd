"""The supervised peer that a semi-supervised model has to beat."""

import warnings
from typing import Any, Self

from sklearn.linear_model import LogisticRegression

from gdssl_core.common.arrays import UNLABELLED, Features, Matrix
from gdssl_core.estimators.base import SemiSupervisedClassifier
from gdssl_core.estimators.inputs import read_training_data


class _LogisticBaseline(SemiSupervisedClassifier):
    def fit(self, X: Any, y: Any) -> Self:
        features, codes = read_training_data(self, X, y)
        labelled = codes != UNLABELLED
        self.model_ = LogisticRegression(class_weight="balanced", max_iter=1000)
        with warnings.catch_warnings():
            # With one label a class, scikit-learn suspects a regression.
            warnings.filterwarnings("ignore", "The number of unique classes")
            self.model_.fit(features[labelled], codes[labelled])
        return self

    def predict_proba(self, X: Any) -> Matrix:
        return self._class_scores(self._read_features(X))

    def _class_scores(self, features: Features) -> Matrix:
        return self.model_.predict_proba(features)


def logistic_baseline() -> SemiSupervisedClassifier:
    """Logistic regression with balanced class weights, which learns from the labelled rows alone.

    Its `fit(X, y)` takes the same y as the other estimators do, and does not rescale X.
    """
    return _LogisticBaseline()
