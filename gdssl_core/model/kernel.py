"""The RBF kernel, and features whose inner products are that kernel."""

import numpy as np
from scipy import linalg

from gdssl_core.common.arrays import Features, Matrix, dense
from gdssl_core.common.errors import InputError
from gdssl_core.common.validation import check_width

KERNELS = ("linear", "rbf")
# With more training rows, a fixed random sample of this many spans the learner's functions.
MAX_LANDMARKS = 2000
# A row that the others explain to within this adds nothing but rounding.
EXPLAINED = 1e-10


def check_kernel(kernel: str) -> str:
    if not isinstance(kernel, str) or kernel not in KERNELS:
        raise InputError(f'kernel must be "linear" or "rbf", not {kernel!r}.')
    return kernel


def check_rbf_width(width: float | str) -> float | str:
    return check_width("rbf_width", width, "auto")


def choose_width(features: Features, width: float | str) -> float:
    """With "auto", 2s² is the mean squared distance to the centre, as in scikit-learn's SVC."""
    if not isinstance(width, str):
        return width
    sample = dense(features[:: max(1, features.shape[0] // MAX_LANDMARKS)])
    return float(np.sqrt(sample.var(axis=0).sum() / 2)) or 1.0


def rbf(rows: Features, others: Features, width: float) -> Matrix:
    """exp(-d² / 2s²) between each of `rows` and each of `others`."""
    if isinstance(rows, np.ndarray) and isinstance(others, np.ndarray):
        # Far from the origin, the norms would swallow the distances.
        rows, others = rows - others[0], others - others[0]
    squared = dense(-2 * (rows @ others.T))
    squared += (rows * rows).sum(axis=1)[:, None]
    squared += (others * others).sum(axis=1)
    with np.errstate(over="ignore", under="ignore"):
        return np.exp(squared.clip(0) / width / (-2 * width))


class RbfFeatures:
    """φ with φ(x)·φ(x') = k(x, x') for any x and a training row x'.

    A linear learner on φ is therefore the kernel learner, and shares all of its code.
    """

    def __init__(
        self, training: Features, width: float | str, landmarks: int | None = None
    ) -> None:
        self.width = choose_width(training, width)
        sample = np.random.default_rng(0).permutation(training.shape[0])[
            : landmarks or MAX_LANDMARKS
        ]
        rows = training[np.sort(sample)]
        factor, pivots, rank, _ = linalg.lapack.dpstrf(rbf(rows, rows, self.width), tol=EXPLAINED)
        self.landmarks, self.factor = rows[pivots[:rank] - 1], np.triu(factor[:rank, :rank])

    def __call__(self, features: Features) -> Matrix:
        similarities = rbf(features, self.landmarks, self.width)
        return linalg.solve_triangular(self.factor, similarities.T, "T", overwrite_b=True).T

    @property
    def nbytes(self) -> int:
        return self.factor.nbytes + 8 * self.landmarks.size
