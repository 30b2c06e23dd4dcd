"""Settings, and their form as the parameters of a link."""

from collections.abc import Mapping
from urllib.parse import parse_qsl

from gdssl_core.errors import InputError
from gdssl_core.settings.table import TABLE, Settings

__all__ = ["TABLE", "Settings", "from_link", "from_parameters", "to_parameters"]


def from_parameters(parameters: Mapping[str, str]) -> tuple[Settings, dict[str, str]]:
    """The settings, and by key a notice for each bad value that gave way to its default."""
    values, notices = {}, {}
    for name, setting in TABLE.items():
        if setting.key in parameters:
            try:
                values[name] = setting.parse(parameters[setting.key])
            except InputError as error:
                notices[setting.key] = str(error)
    return Settings(**values), notices


def from_link(link: str) -> Settings:
    """From a whole link or its part after "?". A bad value is an error."""
    settings, notices = from_parameters(dict(parse_qsl(link.rpartition("?")[2])))
    for notice in notices.values():
        raise InputError(f"In the link, {notice}")
    return settings


def to_parameters(settings: Settings) -> dict[str, str]:
    """Only what differs from the defaults, to keep links short."""
    values = ((setting, getattr(settings, name)) for name, setting in TABLE.items())
    return {s.key: s.format(value) for s, value in values if value != s.default}
