"""The data set that the settings choose, and the settings that shape it."""

from typing import Any

from gdssl_core.common.cache import get_or_compute
from gdssl_core.datasets import SOURCES
from gdssl_core.datasets.structure import Dataset
from gdssl_core.scene.declarations import Sidebar
from gdssl_core.scene.setting_kinds import Choice
from gdssl_core.scene.settings import TABLE, Settings


def active_options(settings: Settings) -> list[str]:
    """The names of the settings that shape the chosen data set just now."""
    source = SOURCES[settings.dataset]
    idle = {
        option
        for option, (other, value) in source.only_when.items()
        if getattr(settings, other) != value
    }
    return [option for option in source.options if option not in idle]


def adjustable_options(settings: Settings) -> list[str]:
    """The active options that a widget can set."""
    return [option for option in active_options(settings) if TABLE[option].sidebar != Sidebar.NONE]


def featured_choices(dataset: str) -> dict[str, Choice]:
    """The options that choose among a few forms of the data set, by name."""
    options = {name: TABLE[name] for name in SOURCES[dataset].options}
    return {name: one for name, one in options.items() if isinstance(one, Choice) and one.featured}


def load_dataset(settings: Settings) -> Dataset:
    source = SOURCES[settings.dataset]
    options: dict[str, Any] = {name: getattr(settings, name) for name in source.options}
    key = ("dataset", settings.dataset, *(options[name] for name in active_options(settings)))
    return get_or_compute(key, lambda: source.load(**options))
