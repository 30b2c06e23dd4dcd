import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression

from gdssl_core.model.learner import design_matrix
from gdssl_core.model.logistic import fit_logistic


@given(st.integers(0, 999), st.integers(2, 4))
def test_soft_labels_count_as_scikit_learns_repeated_rows(seed, classes):
    rng = np.random.default_rng(seed)
    X, weights = rng.normal(size=(30, 3)), rng.uniform(0.5, 2, 30)
    targets = softmax(2 * X @ rng.normal(size=(3, classes)), axis=1)
    rows, answers = targets.nonzero()
    peer = LogisticRegression(tol=1e-8).fit(X[rows], answers, weights[rows] * targets.ravel())
    theta = fit_logistic(design_matrix(X), targets, weights)
    assert_allclose(softmax(design_matrix(X) @ theta, axis=1), peer.predict_proba(X), atol=2e-3)
