"""How a method is listed for the pages that compare methods."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gdssl_core.settings import TABLE, Settings


@dataclass(frozen=True)
class Method:
    title: str
    # One sentence: what it does, and at which setting it runs here.
    summary: str
    colour: str
    # An unfitted estimator that suits the shared settings.
    make: Callable[[Settings], Any]


def shared(kind: type, settings: Settings) -> Any:
    """An estimator whose parameters follow the settings of the same names."""
    model = kind()
    names = model.get_params().keys() & TABLE
    return model.set_params(**{name: getattr(settings, name) for name in names})
