"""The registry of data sets."""

from typing import TYPE_CHECKING, Any

from gdssl_core.cache import remember
from gdssl_core.datasets import classroom, drawing, generated, packaged, published
from gdssl_core.datasets.model import Dataset, Source
from gdssl_core.errors import InputError

if TYPE_CHECKING:
    from gdssl_core.settings import Settings

UPLOAD = "upload"


def _ask_for_file() -> Dataset:
    """An upload lives with its visitor, who hands it to the scene."""
    raise InputError(
        "This scene needs a file of your own, which a link does not carry. Open Your data › "
        "Upload and choose the file, or pick another data set."
    )


SOURCES: dict[str, Source] = {
    **packaged.SOURCES,
    **generated.SOURCES,
    **classroom.SOURCES,
    **published.SOURCES,
    **drawing.SOURCES,
    UPLOAD: Source("Your upload", "The file given on the Upload page.", _ask_for_file),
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


def dials(settings: "Settings") -> list[str]:
    """The active options that a widget can set."""
    return [option for option in active_options(settings) if option != "drawing"]


def load_dataset(settings: "Settings") -> Dataset:
    source = SOURCES[settings.dataset]
    options: dict[str, Any] = {name: getattr(settings, name) for name in source.options}
    key = ("dataset", settings.dataset, *(options[name] for name in active_options(settings)))
    return remember(key, lambda: source.load(**options))
