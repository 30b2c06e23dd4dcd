"""A scikit-learn estimator as the teacher. It is given features, and builds any graph itself."""

from typing import Any

import numpy as np

from gdssl_core.common.arrays import UNLABELLED, Codes, Features, Mask, Matrix, dense
from gdssl_core.common.labels import columns_of, labelled_classes, one_hot, row_shares
from gdssl_core.model.teachers import Teaching


def teach_by_estimator(estimator: Any, features: Features, seen: Mask, labels: Codes) -> Teaching:
    """`features` are those of the rows that `seen` marks. `labels` runs over all rows."""
    classes = labelled_classes(labels)
    codes = columns_of(labels, classes)
    scores = one_hot(codes, len(classes))
    if (codes[seen] != UNLABELLED).any():
        scores[seen] = _scores(estimator, features, codes[seen], len(classes))
    # scikit-learn's graph methods give zeros or NaN where no label arrives.
    return Teaching(row_shares(scores), ~(scores.sum(axis=1) > 0), classes)


def _scores(estimator: Any, features: Features, codes: Codes, n_classes: int) -> Matrix:
    from sklearn.base import clone

    model = clone(estimator).fit(features, codes)
    if UNLABELLED in getattr(model, "classes_", ()):
        # A supervised classifier has taken "no label" for a class.
        model = clone(estimator).fit(features[codes != UNLABELLED], codes[codes != UNLABELLED])
    if hasattr(model, "label_distributions_"):
        shares = model.label_distributions_
    elif hasattr(model, "predict_proba"):
        shares = model.predict_proba(features)
    else:
        answers = getattr(model, "transduction_", None)
        return one_hot(model.predict(features) if answers is None else answers, n_classes)
    known = np.asarray(getattr(model, "classes_", labelled_classes(codes)))
    return np.nan_to_num(dense(shares)) @ one_hot(known, n_classes)
