"""Lets long work report its progress, without knowing whether or where that is shown."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
# Gets what is being done, and the share of it that is done. A share of 1 ends that work.
Listener = Callable[[str, float], None]

_listener: ContextVar[Listener] = ContextVar("listener", default=lambda text, share: None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def report(text: str, share: float) -> None:
    _listener.get()(text, share)


def counted(items: Iterable[Item], total: int, noun: str) -> Iterator[Item]:
    report(f"{noun}: 0 of {total:,}", 0)
    for done, item in enumerate(items, start=1):
        yield item
        report(f"{noun}: {done:,} of {total:,}", done / total)
