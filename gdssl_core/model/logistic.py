"""Logistic regression that takes soft labels, which scikit-learn's does only by repeating rows."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from gdssl_core.common.arrays import Features, Matrix


def fit_logistic(design: Features, targets: Matrix, weights: Matrix) -> Matrix:
    """Θ for the probabilities softmax(AΘ), with scikit-learn's default penalty.

    The last column of `design` is the constant. `targets` (n, classes) has rows that sum to 1.
    """
    shape, total = (design.shape[1], targets.shape[1]), weights.sum()
    weighted, shares = targets * weights[:, None] / total, weights[:, None] / total
    # Two classes split one vector of coefficients between them, which halves its penalty.
    ridge = np.full((shape[0], 1), (2 if shape[1] == 2 else 1) / total)
    ridge[-1] = 0

    def loss(flat: Matrix) -> tuple[float, Matrix]:
        theta = flat.reshape(shape)
        logs = log_softmax(design @ theta, axis=1)
        gradient = design.T @ (shares * np.exp(logs) - weighted) + ridge * theta
        return (ridge * theta**2).sum() / 2 - np.vdot(weighted, logs), gradient.ravel()

    limits = {"maxiter": 300, "gtol": 1e-4}
    found = minimize(loss, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B", options=limits)
    return found.x.reshape(shape)
