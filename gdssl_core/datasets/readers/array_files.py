"""NPZ and MAT files: each array with an entry for every example becomes a column."""

import zlib
from collections import Counter
from math import prod
from typing import Any
from zipfile import BadZipFile

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import io as matlab
from scipy import sparse

from gdssl_core.common.errors import InputError
from gdssl_core.datasets.readers import cell_values
from gdssl_core.datasets.readers.columns import Column
from gdssl_core.datasets.readers.files import MAX_COLUMNS, MAX_NUMBERS, MAX_ROWS, File, check_limit

SUFFIXES = (".npz", ".mat")
_DAMAGE = (
    ValueError,
    TypeError,
    OSError,
    EOFError,
    IndexError,
    MemoryError,
    BadZipFile,
    zlib.error,
)


def load_arrays(file: File) -> tuple[dict[str, NDArray[Any]], list[str]]:
    """The arrays of numbers or text, and the names of the others."""
    try:
        return _load_npz(file) if file.suffix == ".npz" else _load_mat(file)
    except InputError:
        raise
    except NotImplementedError:
        raise InputError(f"{file.name} is a MAT file of version 7.3. Save it with -v7.") from None
    except (*_DAMAGE, matlab.matlab.MatReadError) as error:
        if "Object arrays" in str(error):
            raise InputError(
                f"{file.name} holds pickled objects, which are never opened. Save plain arrays: "
                "for text, use astype(str)."
            ) from None
        raise InputError(f"{file.name} is damaged, or is no {file.suffix} file.") from error


def _load_npz(file: File) -> tuple[dict[str, NDArray[Any]], list[str]]:
    with np.lib.npyio.NpzFile(file.stream(), allow_pickle=False) as archive:
        found = {name: np.asarray(archive[name]) for name in archive.files}
    plain = {name: array for name, array in found.items() if array.dtype.kind in "biufUS"}
    return plain, [name for name in found if name not in plain]


def _load_mat(file: File) -> tuple[dict[str, NDArray[Any]], list[str]]:
    listing = matlab.whosmat(file.stream())
    # The size of a cell array or a struct is unknown until it is unpacked.
    nested = [name for name, _, kind in listing if kind in ("cell", "struct", "object", "opaque")]
    sizes = {name: prod(shape) for name, shape, _ in listing if name not in nested}
    check_limit(file.name, sum(sizes.values()), MAX_NUMBERS, "numbers")
    loaded = matlab.loadmat(file.stream(), variable_names=list(sizes), spmatrix=False)
    found = {n: loaded[n].toarray() if sparse.issparse(loaded[n]) else loaded[n] for n in sizes}
    plain = {name: array for name, array in found.items() if array.dtype.kind in "biufU"}
    return plain, [name for name, _, _ in listing if name not in plain]


def read_columns(file: File, missing: tuple[str, ...]) -> tuple[list[Column], list[str]]:
    arrays, others = load_arrays(file)
    check_limit(file.name, sum(array.size for array in arrays.values()), MAX_NUMBERS, "numbers")
    arrays = {name: array.squeeze() for name, array in arrays.items()}
    rows = _count_examples(file.name, list(arrays.values()))
    check_limit(file.name, rows, MAX_ROWS, "rows")
    columns, notes, lines = [], [], pd.RangeIndex(1, rows + 1)
    for name, array in arrays.items():
        if array.shape[:1] != (rows,) and array.shape[-1:] == (rows,):
            array = np.moveaxis(array, -1, 0)
            notes.append(f'"{name}" has its examples in columns, and is turned.')
        if array.shape == (rows,):
            cells = pd.Series(array.astype(str), lines, "string[pyarrow]")
            columns.append(Column(name, cell_values.tidy_cells(cells), missing=missing))
        elif array.shape[:1] == (rows,) and array.dtype.kind in "biuf" and array.size:
            check_limit(f'"{name}"', array.size // rows, MAX_COLUMNS, "columns")
            blank = pd.Series("", lines, "string[pyarrow]")
            columns.append(Column(name, blank, block=array.reshape(rows, -1).astype(float)))
        else:
            others.append(name)
    if others:
        notes.append(f"Left out, as no plain arrays of {rows:,} examples: {', '.join(others)}.")
    if not columns:
        raise InputError(f"{file.name} holds no plain array of numbers.")
    return columns, notes


def _count_examples(name: str, arrays: list[NDArray[Any]]) -> int:
    """The length that most arrays share. In a tie, that of a vector, then of a first axis."""
    shapes = [array.shape for array in arrays if array.size > 1]
    if not shapes:
        raise InputError(f"{name} holds no plain array. Cell arrays and structs are not read.")
    counts = Counter(length for shape in shapes for length in {shape[0], shape[-1]})
    firsts = Counter(shape[0] for shape in shapes)
    return max(counts, key=lambda n: (counts[n], (n,) in shapes, firsts[n], n))
