"""The registry of data sets."""

from typing import TYPE_CHECKING, Any

from gdssl_core.cache import remember
from gdssl_core.datasets import classroom, generated, packaged, published
from gdssl_core.datasets.model import Dataset, Source

if TYPE_CHECKING:
    from gdssl_core.settings import Settings

SOURCES: dict[str, Source] = {
    **packaged.SOURCES,
    **generated.SOURCES,
    **classroom.SOURCES,
    **published.SOURCES,
}


def active_options(settings: "Settings") -> list[str]:
    """The names of the settings that shape the chosen data set just now."""
    source = SOURCES[settings.dataset]
    idle = {
        option
        for option, (other, value) in source.only_when.items()
        if getattr(settings, other) != value
    }
    return [option for option in source.options if option not in idle]


def load_dataset(settings: "Settings") -> Dataset:
    source = SOURCES[settings.dataset]
    options: dict[str, Any] = {name: getattr(settings, name) for name in source.options}
    key = ("dataset", settings.dataset, *(options[name] for name in active_options(settings)))
    return remember(key, lambda: source.load(**options))
