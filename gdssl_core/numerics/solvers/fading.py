"""Solve a grounded system whose solution fades with every hop from the labels."""

import numpy as np

from gdssl_core.common.arrays import Graph, Matrix
from gdssl_core.numerics.solvers.grounded import solve_grounded

TOLERANCE = 1e-10
# Rows this large, beside the largest, have six good digits at that tolerance.
TRUSTED = 1e-4
FAINTEST = 1e-290


def solve_fading(graph: Graph, leak: Matrix, inflow: Matrix) -> Matrix:
    """As `solve_grounded` for inflow >= 0, but each row is accurate relative to its own size.

    A faint row's top class would otherwise be the solver's noise. So the rows that are large
    enough are fixed, and the rest are solved again at their own scale. Rows that underflow are 0.
    """
    solution, rows = np.zeros_like(inflow), np.arange(len(leak))
    while len(rows):
        scale = (inflow.sum(axis=1) / (graph.sum(axis=1) + leak)).max()
        if scale < FAINTEST:
            break
        found = solve_grounded(graph, leak, inflow / scale, TOLERANCE).clip(0)
        solution[rows] = found * scale
        totals = found.sum(axis=1)
        faint = totals < TRUSTED * totals.max()
        solution[rows[faint]] = 0
        edges = graph[faint]
        to_fixed = edges[:, ~faint]
        inflow = inflow[faint] + to_fixed @ solution[rows[~faint]]
        graph, leak, rows = edges[:, faint], leak[faint] + to_fixed.sum(axis=1), rows[faint]
    return solution
