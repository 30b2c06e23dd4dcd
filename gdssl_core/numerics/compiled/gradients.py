"""(I - N) x = b for sixteen right-hand sides at once. Arrays are C-ordered, (n, LANES).

N is symmetric, and is given as the three arrays of a CSR matrix.
"""

from typing import Any

import numpy as np
from numba import njit

from gdssl_core.common.arrays import Indices, Matrix
from gdssl_core.numerics.compiled.healing_cache import kernel
from gdssl_core.numerics.compiled.lanes import LANES, load, repeat, store

Rows = tuple[Indices, Indices, Matrix]


@njit(inline="always")
def _row_times(matrix: Rows, vectors: Matrix, row: int) -> Any:
    starts, columns, weights = matrix
    total = load(vectors, row)
    for entry in range(starts[row], starts[row + 1]):
        total = total - repeat(weights[entry]) * load(vectors, columns[entry])
    return total


@kernel
def residual_of(matrix: Rows, wanted: Matrix, solution: Matrix) -> Matrix:
    residual = np.empty_like(wanted)
    for row in range(len(wanted)):
        store(residual, row, load(wanted, row) - _row_times(matrix, solution, row))
    return residual


@kernel
def conjugate_gradients(
    matrix: Rows, wanted: Matrix, reduction: float, most: int
) -> tuple[Matrix, int]:
    """In float32: x, and the iterations until every residual shrank by `reduction`, or `most`."""
    n, zero = len(wanted), repeat(np.float32(0))
    solution, image = np.zeros((n, LANES), np.float32), np.empty((n, LANES), np.float32)
    residual, direction = wanted.copy(), wanted.copy()
    numbers = np.zeros((5, LANES), np.float32)
    ENERGY, GOAL, SUM, STRIDE, CARRY = 0, 1, 2, 3, 4
    for row in range(n):
        store(numbers, ENERGY, load(numbers, ENERGY) + load(wanted, row) * load(wanted, row))
    store(numbers, GOAL, load(numbers, ENERGY) * repeat(np.float32(reduction**2)))
    for iteration in range(most):
        total = zero
        for row in range(n):
            product = _row_times(matrix, direction, row)
            store(image, row, product)
            total = total + product * load(direction, row)
        store(numbers, SUM, total)
        for lane in range(LANES):
            live = numbers[ENERGY, lane] > numbers[GOAL, lane] and numbers[SUM, lane] > 0
            numbers[STRIDE, lane] = numbers[ENERGY, lane] / numbers[SUM, lane] if live else 0
        if not numbers[STRIDE].any():
            return solution, iteration
        total, stride = zero, load(numbers, STRIDE)
        for row in range(n):
            left = load(residual, row) - stride * load(image, row)
            store(residual, row, left)
            total = total + left * left
        store(numbers, SUM, total)
        for lane in range(LANES):
            live = numbers[STRIDE, lane] > 0
            numbers[CARRY, lane] = numbers[SUM, lane] / numbers[ENERGY, lane] if live else 0
        store(numbers, ENERGY, total)
        carry = load(numbers, CARRY)
        for row in range(n):
            store(solution, row, load(solution, row) + stride * load(direction, row))
            store(direction, row, load(residual, row) + carry * load(direction, row))
    return solution, most


@kernel
def column_peaks(values: Matrix, divisors: Matrix) -> Matrix:
    """(LANES,): the largest |value| / divisor in each column; NaN counts as infinite."""
    peaks = np.zeros(LANES)
    for row in range(len(values)):
        factor = 1 / divisors[row]
        for lane in range(LANES):
            size = abs(values[row, lane]) * factor
            if not size <= peaks[lane]:
                peaks[lane] = np.inf if np.isnan(size) else size
    return peaks
