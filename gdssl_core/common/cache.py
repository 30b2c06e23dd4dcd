"""One memory cache for the whole process, bounded in bytes and safe across threads."""

import sys
import threading
from collections.abc import Callable, Hashable
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

from cachetools import LRUCache, cached
from scipy import sparse

BUDGET_BYTES = 512 * 2**20
# Stands for the key and the bookkeeping, so that tiny results are bounded too.
ENTRY_OVERHEAD = 2048

Result = TypeVar("Result")


def _bytes_in(value: Any) -> int:
    if hasattr(value, "nbytes"):
        return value.nbytes
    if sparse.issparse(value):
        return 16 * value.nnz
    if is_dataclass(value):
        return sum(_bytes_in(getattr(value, field.name)) for field in fields(value))
    if isinstance(value, dict):
        return sum(map(_bytes_in, value.values()))
    if isinstance(value, tuple | list):
        return sum(map(_bytes_in, value))
    return sys.getsizeof(value)


_results: LRUCache[Hashable, Any] = LRUCache(
    BUDGET_BYTES, getsizeof=lambda value: _bytes_in(value) + ENTRY_OVERHEAD
)


# The condition makes threads that want the same result wait for one computation of it.
@cached(_results, key=lambda key, compute: key, condition=threading.Condition())
def _lookup(key: Hashable, compute: Callable[[], Any]) -> Any:
    return compute()


def remember(key: Hashable, compute: Callable[[], Result]) -> Result:
    """`compute()`, or its earlier result under `key`. Results are shared: never change one."""
    return _lookup(key, compute)


def forget_all() -> None:
    _lookup.cache_clear()
