"""Cross-validation for a y in which most rows have no label."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.model_selection import BaseCrossValidator

from gdssl_core.common.arrays import UNLABELLED, Indices
from gdssl_core.common.errors import InputError
from gdssl_core.common.labels import encode_labels
from gdssl_core.common.splits import stratified_folds
from gdssl_core.common.validation import check_count
from gdssl_core.estimators.inputs import as_column, read_seed


class LabelledKFold(BaseCrossValidator):
    """K-fold cross-validation that tests on labelled rows only.

    scikit-learn's own splitters take -1 for a class, so a scorer such as "f1_macro" counts every
    unlabelled test row as a mistake. Here every unlabelled row is in the training part of every
    fold. Each class's labels are dealt evenly over the folds. A class with a single label keeps it
    in training, and is never tested.

    Pass it as `cv=` to `cross_val_score` or `GridSearchCV`. They split `X_privileged` and
    `has_privileged` by the same rows as X. Read the test scores only: with a `scoring=`, the scores
    of `return_train_score` still count unlabelled rows as mistakes. `cross_val_predict` refuses
    these folds, because it wants every row tested; loop over `split` instead.

    Parameters
    ----------
    n_splits : int
        The number of folds, at least 2. A scorer that needs every class in every fold, such as
        "roc_auc" or "neg_log_loss", needs at least this many labels in each class.
    shuffle : bool
        Whether the labels are dealt in a random order. If not, they are dealt in the rows' order.
    random_state : int, RandomState or None
        Draws that order. None draws another one at each call.

    Examples
    --------
    >>> from sklearn.model_selection import GridSearchCV
    >>> from gdssl_core import GDSSL, LabelledKFold, load_example
    >>> data = load_example("data=wine&labels=6")
    >>> search = GridSearchCV(GDSSL(), {"n_neighbors": [5, 10]}, scoring="f1_macro",
    ...                       cv=LabelledKFold(3))
    >>> search = search.fit(data.X_train, data.y_train, X_privileged=data.X_privileged)
    >>> [len(test) for _, test in LabelledKFold(3).split(data.X_train, data.y_train)]
    [6, 6, 6]
    """

    def __init__(self, n_splits: int = 5, *, shuffle: bool = True, random_state: Any = 0) -> None:
        self.n_splits = check_count("n_splits", n_splits, low=2)
        self.shuffle = shuffle
        self.random_state = random_state

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        """The number of folds. The arguments are ignored."""
        return self.n_splits

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[tuple[Indices, Indices]]:
        """Divides the rows, once for each fold.

        Parameters
        ----------
        X : array-like of shape (rows, features)
        y : array-like of shape (rows,)
            The labels, with -1 on unlabelled rows.
        groups : ignored

        Yields
        ------
        train, test : ndarray
            Row numbers. Together they cover all rows.
        """
        if y is None:
            raise InputError("LabelledKFold needs y, to tell which rows have a label.")
        return super().split(X, y, groups)

    def _iter_test_indices(self, X: Any, y: Any, groups: Any) -> Iterator[Indices]:
        codes = encode_labels(as_column(y))[1]
        counts = np.bincount(codes[codes != UNLABELLED])
        if (testable := counts[counts > 1].sum()) < self.n_splits:
            raise InputError(
                f"n_splits is {self.n_splits}, but only {testable} labels can be tested: a class "
                "must keep one label in training. Lower n_splits, or label more rows."
            )
        seed = read_seed(self.random_state) if self.shuffle else None
        return (fold.test for fold in stratified_folds(codes, self.n_splits, seed))
