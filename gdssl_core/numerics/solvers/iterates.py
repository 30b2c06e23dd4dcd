"""Snapshots of a linear iteration, at step numbers too large to take one by one."""

from collections.abc import Iterator

import numpy as np
from scipy.special import gammaln

from gdssl_core.common.arrays import Graph, Indices, Matrix
from gdssl_core.numerics import compiled

# Every step at first, then a quarter more each time.
SNAPSHOT_STEPS = np.unique(np.concatenate([np.arange(16), 16 * 1.25 ** np.arange(54)]).astype(int))
LITERAL_STEPS = 40
# The snapshots end at an iterate this close to its limit: a 250th of a whole label.
CLOSE_ENOUGH = 0.004
# Bounds the work, in multiplications, on a graph that converges very slowly.
WORK_LIMIT = 2e9
DEGREES_PER_BATCH = 32
# Most iterations end before this step. Later ones get a pass of their own, if they are reached.
USUAL_STEPS = 3000


def linear_iterates(walk: Graph, inflow: Matrix, limit: Matrix) -> Iterator[tuple[int, Matrix]]:
    """(t, F_t) for F <- walk F + inflow from F = 0, at SNAPSHOT_STEPS, until F is near `limit`.

    `walk` must have real eigenvalues within ±1, as a random walk on an undirected graph has.
    The snapshots end early where the work limit is reached.
    """
    for step, scores in _all_snapshots(walk, inflow, limit):
        yield step, scores
        if np.abs(scores - limit).max(initial=0) < CLOSE_ENOUGH:
            return


def _all_snapshots(walk: Graph, inflow: Matrix, limit: Matrix) -> Iterator[tuple[int, Matrix]]:
    scores = np.zeros_like(limit)
    for step in range(LITERAL_STEPS):
        if step in SNAPSHOT_STEPS:
            yield step, scores
        scores = walk @ scores + inflow
    later = SNAPSHOT_STEPS[SNAPSHOT_STEPS >= LITERAL_STEPS]
    for steps in np.split(later, [np.searchsorted(later, USUAL_STEPS)]):
        # The distance to the limit shrinks by one factor of `walk` per step.
        gaps = _powers(walk, limit - scores, steps - LITERAL_STEPS)
        for step, gap in zip(steps, gaps, strict=False):
            yield int(step), limit - gap


def _powers(walk: Graph, start: Matrix, exponents: Indices) -> Iterator[Matrix]:
    """walk^t start for rising t, to about 1e-9, in about 6.5 √t products each rather than t.

    x^t is the mean of the Chebyshev polynomial T_|s|(x) over the end points s of a t-step coin
    walk, which rarely strays beyond 6.5 √t. All exponents share the same polynomials.
    """
    needed = np.minimum(exponents, 6.5 * np.sqrt(exponents))
    affordable = WORK_LIMIT / ((walk.nnz + 4 * len(start)) * start.shape[1])
    sums = np.zeros((np.count_nonzero(needed <= affordable), start.size))
    batches = _chebyshev_terms(walk, start)
    done = degree = 0
    while done < len(sums):
        terms = next(batches).reshape(DEGREES_PER_BATCH, -1)
        # The polynomials grow where weights fall steeply along a path, and so does rounding.
        if np.abs(terms[-1]).max() > 1e6:
            return
        degrees = degree + np.arange(DEGREES_PER_BATCH)
        sums[done:] += _coin_walk_odds(exponents[done : len(sums), None], degrees) @ terms
        degree += DEGREES_PER_BATCH
        while done < len(sums) and needed[done] < degree:
            yield sums[done].reshape(start.shape)
            done += 1


def _chebyshev_terms(walk: Graph, start: Matrix) -> Iterator[Matrix]:
    """T_d(walk) start for d = 0, 1, 2 and so on, in batches. Each overwrites the last."""
    twice, previous, current = 2 * walk, walk @ start, start
    terms = np.empty((DEGREES_PER_BATCH, *start.shape))
    while not compiled.worth_using(len(start)):
        for term in terms:
            term[:] = current
            previous, current = current, twice @ current - previous
        yield terms
    from gdssl_core.numerics.compiled.chebyshev import LANES, next_terms

    padding = [(0, 0), (0, -start.shape[1] % LANES)]
    pair = [np.ascontiguousarray(np.pad(one, padding), float) for one in (previous, current)]
    matrix = twice.indptr.astype(np.uint32), twice.indices.astype(np.uint32), twice.data
    while True:
        next_terms(matrix, *pair, terms)
        yield terms


def _coin_walk_odds(steps: Indices, distance: Indices) -> Matrix:
    """The chance that `steps` fair ±1 steps end at ±`distance`."""
    possible = (distance <= steps) & ((steps - distance) % 2 == 0)
    back = np.where(possible, (steps - distance) // 2, 0)
    log_ways = gammaln(steps + 1) - gammaln(back + 1) - gammaln(steps - back + 1)
    return possible * np.where(distance == 0, 1, 2) * np.exp(log_ways - steps * np.log(2))
