"""Stages: the steps of a computation, each redone only when something it depends on changes."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Protocol, TypeVar


class Staged(Protocol):
    """An object whose stages are kept: in `results`, and wherever `cache` puts them."""

    @property
    def results(self) -> dict[Hashable, Any]: ...

    @property
    def cache(self) -> Callable[[Hashable, Callable[[], Any]], Any]: ...

    def key(self, *names: str) -> Hashable:
        """Stands for the present values of the named inputs."""


Owner = TypeVar("Owner", bound=Staged)
Result = TypeVar("Result")


def stage(*depends_on: str) -> Callable[[Callable[[Owner], Result]], Callable[[Owner], Result]]:
    """Keeps a function's result for as long as the named inputs of its argument stay the same."""

    def decorate(compute: Callable[[Owner], Result]) -> Callable[[Owner], Result]:
        @wraps(compute)
        def kept(owner: Owner) -> Result:
            key = compute.__module__, compute.__qualname__, owner.key(*depends_on)
            # The owner holds on to a result too, as a cache may find it too large to keep.
            if key not in owner.results:
                owner.results[key] = owner.cache(key, lambda: compute(owner))
            return owner.results[key]

        return kept

    return decorate
