"""`harmonic`: the paper's teacher as a plain function, for users who bring their own graph."""

import warnings
from typing import Any

from gdssl_core.common.arrays import Mask, Matrix
from gdssl_core.common.errors import UnreachedWarning
from gdssl_core.common.labels import encode_labels
from gdssl_core.common.validation import check_graph, check_same_length
from gdssl_core.model.teachers import teach


def harmonic(W: Any, y: Any) -> Matrix:
    """Eq. 2: the scores F (n, classes), columns in sorted class order, within 1e-4 of exact.

    W is a symmetric, non-negative weight matrix, sparse or dense; y has -1 on unlabelled rows.
    A point with no path to a label scores 1/C, and an `UnreachedWarning` counts such points.
    """
    graph = check_graph(W)
    _, codes = encode_labels(y)
    check_same_length(W=graph, y=codes)
    teaching = teach("harmonic", graph, codes)
    warn_of_unreached(teaching.unreached, "If W's weights underflowed, raise its kernel_width.")
    return teaching.scores


def warn_of_unreached(unreached: Mask, remedy: str, depth: int = 1) -> None:
    """`depth` is the number of our own functions between the user's call and this one."""
    if unreached.any():
        warnings.warn(
            f"{unreached.sum()} of {len(unreached)} points are unreached: they have no path to a "
            f"labelled point, and score 1/C for every class. {remedy}",
            UnreachedWarning,
            stacklevel=2 + depth,
        )
