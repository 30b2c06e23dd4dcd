import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from gdssl_core import GDSSL, sweep
from tests.support import literal


@given(st.integers(0, 10_000), st.integers(2, 4))
def test_sweep_equals_one_fit_per_cell(seed, classes):
    X, Z, y, truth = literal.two_views(seed, n=90, classes=classes)
    train, weights, heats = np.arange(90) < 60, [0, 0.4, 1], [0.01, 1]
    model = GDSSL(n_neighbors=12)
    grid = sweep(
        model, X[train], y[train], X_privileged=Z[train], X_test=X[~train], y_test=truth[~train],
        y_true=truth[train], label_weights=weights, temperatures=heats,
    )  # fmt: skip
    assert not hasattr(model, "coef_")
    for row, column in np.ndindex(3, 2):
        model.set_params(label_weight=weights[row], temperature=heats[column])
        right = model.fit(X[train], y[train], Z[train]).predict(X) == truth
        assert grid.test_accuracy[row, column] == right[~train].mean()
        assert grid.unlabeled_accuracy[row, column] == right[train & (y == -1)].mean()
