"""How a method is listed for the pages that compare methods."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gdssl_core.settings import Settings


@dataclass(frozen=True)
class Method:
    title: str
    # One sentence: what it does, and at which setting it runs here.
    summary: str
    colour: str
    # An unfitted estimator that suits the shared settings.
    make: Callable[[Settings], Any]
    # Whether `fit` takes X_privileged and has_privileged.
    privileged: bool = False
