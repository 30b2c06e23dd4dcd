"""The definitions typed out with dense matrices and loops, sharing no code with the library."""

from fractions import Fraction

import numpy as np
from scipy import sparse


def graph(X, k=10, width="local"):
    n = len(X)
    W = np.zeros((n, n))
    for i in range(n):
        squared = ((X - X[i]) ** 2).sum(axis=1)
        nearest = [j for j in np.argsort(squared, kind="stable") if j != i][:k]
        reach = squared[nearest[-1]]
        for j in nearest:
            if width == "local":
                W[i, j] = np.exp(-4 * squared[j] / reach) if reach else 1
            else:
                W[i, j] = np.exp(-squared[j] / (2 * width**2))
    return np.maximum(W, W.T)


def laplacian(W):
    return np.diag(W.sum(axis=1)) - W


def label_matrix(y):
    classes = y.max() + 1
    return np.where((y == -1)[:, None], 1 / classes, np.eye(classes)[y])


def teacher(W, y, damping=0):
    F, L, U = label_matrix(y), laplacian(W), y == -1
    F[U] = -np.linalg.inv(L[U][:, U] + damping * np.eye(U.sum())) @ L[U][:, ~U] @ F[~U]
    return F


def exact_teacher(W, y):
    """Eq. 2 in rational numbers, for weights that floating point cannot sum."""
    free = np.flatnonzero(y == -1)
    weights = [[Fraction(w) for w in row] for row in W]
    rows = [
        [sum(weights[i]) if i == j else -weights[i][j] for j in free]
        + [sum(weights[i][j] for j in np.flatnonzero(y == c)) for c in range(y.max() + 1)]
        for i in free
    ]
    for i in range(len(rows)):
        rows[i] = [value / rows[i][i] for value in rows[i]]
        for j, row in enumerate(rows):
            if j != i and row[i]:
                rows[j] = [a - row[i] * b for a, b in zip(row, rows[i], strict=True)]
    F = label_matrix(y)
    F[free] = [[float(value) for value in row[len(free) :]] for row in rows]
    return F


def theta(X, W, P, M, alpha=0.1, beta=0.1):
    A = np.column_stack([X, np.ones(len(X))])
    system = A.T @ np.diag(M) @ A + alpha * A.T @ laplacian(W) @ A + beta * np.eye(A.shape[1])
    return np.linalg.inv(system) @ A.T @ np.diag(M) @ P


def chain(n, weights=1.0):
    """A path of n points with its ends labelled 0 and 1."""
    links = np.broadcast_to(weights, n - 1)
    y = np.full(n, -1)
    y[0], y[-1] = 0, 1
    return sparse.diags_array([links, links], offsets=[1, -1], format="csr"), y


def two_views(seed, n=60, d=4, classes=3):
    """Overlapping classes, so that both graphs are connected: X, Z, two labels a class, truth."""
    rng = np.random.default_rng(seed)
    truth = np.arange(n) % classes
    X = rng.normal(size=(classes, d))[truth] * 0.7 + rng.normal(size=(n, d))
    Z = rng.normal(size=(classes, 3))[truth] * 0.8 + rng.normal(size=(n, 3))
    return X, Z, np.where(np.arange(n) < 2 * classes, truth, -1), truth
