"""Checks on features, graphs and parameters, each naming what is wrong."""

from numbers import Integral, Real
from typing import Any

import numpy as np
from scipy import sparse

from gdssl_core.common.arrays import Features, Graph
from gdssl_core.common.errors import InputError, warn

# Whether a graph holds distances is judged on a sample of its rows, and of each row's edges.
ROWS_JUDGED, FEWEST_ROWS, FEWEST_EDGES = 30, 10, 4
LIKE_DISTANCES = -0.35


def check_number(
    name: str, value: Any, *, low: float = 0, high: float = np.inf, above_low: bool = False
) -> float:
    is_number = (
        isinstance(value, Real) and not isinstance(value, bool) and np.isfinite(float(value))
    )
    if is_number and low <= value <= high and not (above_low and value == low):
        return float(value)
    wanted = f"above {low:g}" if above_low else f"of at least {low:g}"
    if np.isfinite(high):
        wanted += f" and at most {high:g}"
    raise InputError(f"{name} must be a finite number {wanted}, not {value!r}.")


def check_count(name: str, value: Any, *, low: int = 1) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < low:
        raise InputError(f"{name} must be a whole number of at least {low}, not {value!r}.")
    return int(value)


def check_width(name: str, value: Any, word: str) -> float | str:
    """A number above 0, or the `word` that leaves the width to the data."""
    if not isinstance(value, str):
        return check_number(name, value, above_low=True)
    if value != word:
        raise InputError(f'{name} must be "{word}" or a number, not {value!r}.')
    return value


def check_features(features: Any, name: str = "X", *, finite: bool = True) -> Features:
    """A finite float64 matrix with one example per row; sparse input stays sparse."""
    try:
        if sparse.issparse(features):
            checked = sparse.csr_array(features, dtype=np.float64)
        else:
            checked = np.asarray(features, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must hold numbers only: {error}.") from error
    if checked.ndim != 2 or 0 in checked.shape:
        raise InputError(
            f"{name} must have one row per example and at least one column, but its shape is "
            f"{checked.shape}."
        )
    values = checked.data if sparse.issparse(checked) else checked
    if finite and not np.isfinite(values).all():
        fault = "NaN" if np.isnan(values).any() else "infinity"
        raise InputError(f"{name} contains {fault}. Fill or drop those values.")
    return checked


def check_same_length(**named: Any) -> None:
    (first, expected), *others = (
        (name, rows.shape[0] if hasattr(rows, "shape") else len(rows))
        for name, rows in named.items()
    )
    for name, length in others:
        if length != expected:
            raise InputError(
                f"{first} has {expected} rows but {name} has {length}. They must be of the same "
                "length, with the same examples in the same order."
            )


def check_graph(weights: Any, name: str = "W") -> Graph:
    """A symmetric, non-negative graph. Self-loops are dropped: they cancel in D - W."""
    if hasattr(weights, "adjacency"):
        raise InputError(f"{name} must be a matrix. Use networkx.to_scipy_sparse_array({name}).")
    graph = sparse.csr_array(check_features(weights, name))
    if graph.shape[0] != graph.shape[1]:
        raise InputError(f"{name} must be square, but its shape is {graph.shape}.")
    if graph.min() < 0:
        raise InputError(
            f"{name} has a negative edge weight ({graph.min():g}). Weights must be >= 0."
        )
    mirrored = graph.T.tocsr()
    both_ways = graph.maximum(mirrored)
    if (graph != mirrored).nnz and (abs(graph - mirrored) > 1e-6 * both_ways).nnz:
        raise InputError(
            f"{name} is not symmetric. Make its edges undirected with {name}.maximum({name}.T), or "
            f"for a dense array with numpy.maximum({name}, {name}.T)."
        )
    if both_ways.diagonal().any():
        both_ways = both_ways - sparse.diags_array(both_ways.diagonal())
    both_ways.eliminate_zeros()
    if _looks_like_distances(both_ways):
        warn(
            f"{name} looks like distances: rows with the same neighbours have the lightest edges "
            "between them. A weight must be larger for rows that are more alike. Build the graph "
            "with knn_graph, or turn each distance d into exp(-(d / width)²)."
        )
    return both_ways


def _looks_like_distances(graph: Graph) -> bool:
    """Whether an edge's weight falls as its two ends are more alike in their other edges."""
    rng, correlations = np.random.default_rng(0), []
    for row in rng.permutation(np.flatnonzero(np.diff(graph.indptr) >= FEWEST_EDGES))[:ROWS_JUDGED]:
        own = graph[[row]]
        picked = rng.permutation(own.nnz)[:ROWS_JUDGED]
        weights, others = own.data[picked], graph[own.indices[picked]]
        with np.errstate(all="ignore"):
            # The cosine of the two rows, without the edge between them.
            squares = (own.data @ own.data - weights**2) * (
                others.power(2).sum(axis=1) - weights**2
            )
            alike = (others @ own.toarray()[0]) / np.sqrt(squares)
            if np.ptp(weights) > 0:
                correlations.append(np.nan_to_num(np.corrcoef(weights, alike)[0, 1]))
    return len(correlations) >= FEWEST_ROWS and bool(np.mean(correlations) < LIKE_DISTANCES)
