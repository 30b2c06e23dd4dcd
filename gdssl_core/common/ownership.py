"""Ties cached results to the upload that they come from, so that they go when it does."""

from collections.abc import Callable
from contextvars import Context, ContextVar
from typing import TypeVar

from gdssl_core.common.errors import InputError

Result = TypeVar("Result")

_owner: ContextVar["Owner | None"] = ContextVar("owner", default=None)


class Owner:
    def __init__(self) -> None:
        self.released = False
        self.claims: list[Callable[[], object]] = []

    def take_charge(self) -> None:
        """Owns whatever this thread caches from here on."""
        _owner.set(self)

    def release(self) -> None:
        self.released = True
        claims, self.claims = self.claims, []
        for forget in claims:
            forget()


def claim(forget: Callable[[], object]) -> None:
    """A cache calls this with each new result. `forget` must drop that result."""
    if owner := _owner.get():
        owner.claims.append(forget)
        if owner.released:
            owner.release()


def under_same_owner(function: Callable[[], Result]) -> Callable[[], Result]:
    """For a function that another thread will call later, as for a download."""
    owner = _owner.get()

    def call() -> Result:
        if owner and owner.released:
            raise InputError("The upload that this was made from has been removed or replaced.")
        _owner.set(owner)
        return function()

    return lambda: Context().run(call)
