"""Names for the array types that the library passes around."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Matrix: TypeAlias = NDArray[np.floating[Any]]
Indices: TypeAlias = NDArray[np.integer[Any]]
Mask: TypeAlias = NDArray[np.bool_]
Graph: TypeAlias = sparse.csr_array
Features: TypeAlias = Matrix | sparse.csr_array

# Class numbers 0..C-1, with UNLABELLED where there is no label or no answer.
Codes: TypeAlias = NDArray[np.integer[Any]]
UNLABELLED = -1


def dense(matrix: Any) -> Matrix:
    return matrix.toarray() if sparse.issparse(matrix) else np.asarray(matrix)
