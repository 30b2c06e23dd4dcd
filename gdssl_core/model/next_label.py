"""Active learning: which unlabelled row is most worth labelling next."""

from typing import Any

import numpy as np
from scipy.special import entr

from gdssl_core.common.arrays import UNLABELLED, Codes, Graph, Indices, Matrix
from gdssl_core.common.errors import InputError
from gdssl_core.common.labels import encode_labels
from gdssl_core.common.validation import check_graph, check_same_length
from gdssl_core.model.graph import components
from gdssl_core.model.teachers import Teaching, teach


def margins(scores: Matrix) -> Matrix:
    """By how much each row's top score leads its second."""
    second, first = np.partition(scores, -2, axis=1)[:, -2:].T
    return first - second


# Each gives a row's sureness from the scores F.
RULES = {"margin": margins, "entropy": lambda scores: -entr(scores.clip(0)).sum(axis=1)}


def _piece_by_piece(graph: Graph, rows: Indices) -> Indices:
    """One label reaches a whole piece of the graph, so each piece gets a turn, the largest first."""
    rows = rows[np.argsort(-graph.sum(axis=1)[rows], kind="stable")]
    pieces = components(graph)[rows]
    by_piece = np.argsort(pieces, kind="stable")
    rows, pieces = rows[by_piece], pieces[by_piece]
    turn = np.arange(len(rows)) - np.searchsorted(pieces, pieces)
    return rows[np.lexsort((-np.bincount(pieces)[pieces], turn))]


def best_first(graph: Graph, codes: Codes, teaching: Teaching, rule: str = "margin") -> Indices:
    """The rows that no label reaches, and then the other unlabelled ones from the least sure."""
    rows = np.flatnonzero((codes == UNLABELLED) & ~teaching.unreached)
    rows = rows[np.argsort(RULES[rule](teaching.scores[rows]), kind="stable")]
    if not teaching.unreached.any():
        return rows
    return np.concatenate([_piece_by_piece(graph, np.flatnonzero(teaching.unreached)), rows])


def suggest_labels(graph: Any, y: Any, rule: str = "margin") -> Indices:
    """The unlabelled rows, with the one most worth labelling first.

    The labels are spread over the graph, as by `harmonic`. Rows that no label reaches come first,
    and then the rows about which the result is least sure. Neighbours are often unsure together,
    and one label settles them all. So label the first row or the first few, and ask again.

    Parameters
    ----------
    graph : array-like or sparse matrix of shape (rows, rows)
        The weights of the edges: symmetric, and none below 0. `knn_graph` makes one from features.
    y : array-like of shape (rows,)
        Class numbers or names, with -1, None or NaN on unlabelled rows.
    rule : "margin" or "entropy"
        "margin" prefers the smallest lead of a row's top score over its second. "entropy" prefers
        the most even scores over all the classes.

    Returns
    -------
    ndarray of int of shape (unlabelled rows,)
        Row numbers, from 0.

    Examples
    --------
    In a chain of five rows with a label at each end, the middle row is the least sure.

    >>> import numpy as np
    >>> from gdssl_core import suggest_labels
    >>> chain = np.eye(5, k=1) + np.eye(5, k=-1)
    >>> int(suggest_labels(chain, ["cat", None, None, None, "dog"])[0])
    2
    """
    if not isinstance(rule, str) or rule not in RULES:
        raise InputError(f"rule must be one of {', '.join(RULES)}, not {rule!r}.")
    graph, (_, codes) = check_graph(graph, "graph"), encode_labels(y)
    check_same_length(graph=graph, y=codes)
    return best_first(graph, codes, teach("harmonic", graph, codes), rule)
