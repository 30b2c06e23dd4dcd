"""The learner: least squares on the targets, kept smooth along its own graph."""

from collections.abc import Callable
from copy import copy
from typing import Self

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.linalg import LinearOperator, cg

from gdssl_core.common.arrays import UNLABELLED, Codes, Features, Graph, Matrix, dense
from gdssl_core.common.errors import InputError
from gdssl_core.common.wording import message
from gdssl_core.model.graph import laplacian
from gdssl_core.model.kernel import RbfFeatures

# Sparse features with more rows and columns than this are never multiplied out.
LARGEST_DENSE_SYSTEM = 4000
SINGULAR_BELOW = 1e-14

Solver = Callable[[Matrix], Matrix]
# A solver, and its transpose.
Solvers = tuple[Solver, Solver]


def design_matrix(
    features: Features, fit_intercept: bool = True, kernel_map: RbfFeatures | None = None
) -> Features:
    """A = [X, 1], the learner's inputs. For a kernel learner, `kernel_map` first transforms X."""
    if kernel_map is not None:
        features = kernel_map(features)
    if not fit_intercept:
        return features
    ones = np.ones((features.shape[0], 1))
    if sparse.issparse(features):
        return sparse.hstack([features, sparse.csr_array(ones)], format="csr")
    return np.hstack([features, ones])


def row_weights(codes: Codes, unlabeled_weight: float | Matrix) -> Matrix:
    """The diagonal of M: 1 on labelled rows, `unlabeled_weight` on the rest."""
    return np.where(codes == UNLABELLED, unlabeled_weight, 1.0)


class Learner:
    """Eq. 7, Θ = (A'MA + αA'LA + βI)⁻¹ A'MP, factorised once for any number of targets P.

    `pull` (n,) adds a penalty on each row's own squared scores. `gram` gives AA' where it
    is kept already: with more columns than rows, that product is most of the work.
    """

    def __init__(
        self,
        design: Features,
        graph: Graph,
        weights: Matrix,
        smoothness: float,
        ridge: float,
        pull: Matrix | float = 0,
        gram: Callable[[], Matrix] | None = None,
    ) -> None:
        self.design, self.weights = design, weights
        penalty = (sparse.diags_array(weights + pull) + smoothness * laplacian(graph)).tocsr()
        rows, columns = design.shape
        # From B (n, any) to (A'MA + αA'LA + βI)⁻¹ A'B.
        self.solve: Solver
        # From B (columns of A, any) to A(A'MA + αA'LA + βI)⁻¹ B.
        self.solve_transposed: Solver
        # Without a ridge, other weights can make the system singular, which only factorising shows.
        self._most_updates = min(rows, columns) // 4 if ridge else 0
        if sparse.issparse(design) and min(rows, columns) > LARGEST_DENSE_SYSTEM:
            solvers, self._most_updates = _matrix_free_solvers(design, penalty, ridge), 0
        elif columns > rows:
            products = gram() if gram else dense(design @ design.T)
            solvers = _row_space_solvers(design, products, penalty, ridge)
        else:
            solvers = _column_space_solvers(design, penalty, ridge)
        self.solve, self.solve_transposed = solvers

    def fit(self, targets: Matrix) -> Matrix:
        """Θ (columns of A, classes) for the targets P (n, classes)."""
        return self.solve(self.weights[:, None] * targets)

    def influence(self, inputs: Matrix) -> Matrix:
        """h (n,) for one row a of a design matrix, whose scores are h'P for any targets P.

        h = MA(A'MA + αA'LA + βI)⁻¹ a says how far each training row's target moves those scores.
        """
        return self.weights * self.solve_transposed(inputs[:, None])[:, 0]

    def updated(self, weights: Matrix) -> Self | None:
        """The learner for other weights, by Woodbury's identity. None if too many rows differ."""
        rows = np.flatnonzero(weights != self.weights)
        if len(rows) > self._most_updates:
            return None
        picks = np.zeros((len(weights), len(rows)))
        picks[rows, np.arange(len(rows))] = 1
        solve, changes = self.solve, (weights - self.weights)[rows, None] * dense(self.design[rows])
        responses = solve(picks)
        correction = np.linalg.solve(np.eye(len(rows)) + changes @ responses, changes)
        other = copy(self)
        other.weights = weights
        other.solve = lambda targets: (old := solve(targets)) - responses @ (correction @ old)
        other.solve_transposed = lambda inputs: self.solve_transposed(
            inputs - correction.T @ (responses.T @ inputs)
        )
        return other

    @property
    def nbytes(self) -> int:
        return 8 * (self.design.size + min(*self.design.shape, LARGEST_DENSE_SYSTEM) ** 2)


def _singular(ridge: float) -> InputError:
    return InputError(message("refusal.singular", ridge=f"{ridge:g}"))


def _solvers_from(design: Features, inverse: Solver) -> Solvers:
    """`inverse` multiplies by (A'MA + αA'LA + βI)⁻¹, which is symmetric."""
    return lambda targets: inverse(design.T @ targets), lambda inputs: design @ inverse(inputs)


def _column_space_solvers(design: Features, penalty: Graph, ridge: float) -> Solvers:
    system = dense(design.T @ (penalty @ design)) + ridge * np.eye(design.shape[1])
    if not (system.diagonal() > 0).all():
        raise _singular(ridge)
    # A unit diagonal, so that columns in different units do not look singular.
    scale = np.sqrt(system.diagonal())[:, None]
    system /= scale * scale.T
    factor, failed = linalg.lapack.dpotrf(system)
    if failed or linalg.lapack.dpocon(factor, linalg.norm(system, 1))[0] < SINGULAR_BELOW:
        raise _singular(ridge)
    return _solvers_from(
        design, lambda sides: linalg.cho_solve((factor, False), sides / scale) / scale
    )


def _row_space_solvers(design: Features, gram: Matrix, penalty: Graph, ridge: float) -> Solvers:
    """Θ = A'((M + αL)AA' + βI)⁻¹ MP: the same Θ from an n × n system, for d > n."""
    if ridge == 0:
        raise _singular(ridge)
    system = penalty @ gram + ridge * np.eye(design.shape[0])
    factor, pivots, failed = linalg.lapack.dgetrf(system)
    if failed:
        raise _singular(ridge)
    # SciPy shifts the pivots in place while it solves, so each caller needs its own.
    return (
        lambda targets: design.T @ linalg.lu_solve((factor, pivots.copy()), targets),
        lambda inputs: linalg.lu_solve((factor, pivots.copy()), design @ inputs, trans=1),
    )


def _matrix_free_solvers(design: Features, penalty: Graph, ridge: float) -> Solvers:
    if ridge == 0:
        raise _singular(ridge)
    columns = design.shape[1]
    system = LinearOperator(
        (columns, columns), lambda theta: design.T @ (penalty @ (design @ theta)) + ridge * theta
    )
    jacobi = sparse.diags_array(1 / ((design * design).T @ penalty.diagonal() + ridge))

    def inverse(sides: Matrix) -> Matrix:
        results = [cg(system, column, rtol=1e-10, M=jacobi) for column in sides.T]
        if any(failed for _, failed in results):
            raise _singular(ridge)
        return np.column_stack([theta for theta, _ in results])

    return _solvers_from(design, inverse)
