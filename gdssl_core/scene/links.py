"""The one parser of links. The app, lesson files, the commands and `load_example` all use it.

A link's parameters are its key=value pairs, such as {"data": "wine", "seed": "3"}.
"""

import re
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from urllib.parse import parse_qsl

from gdssl_core.common.errors import InputError
from gdssl_core.common.wording import message
from gdssl_core.scene.setting_kinds import Choice
from gdssl_core.scene.settings import BY_KEY, FORMER_KEYS, NAMES, SCENE_SETTINGS, TABLE, Settings

# Streamlit, mailing lists and social networks add these to a link. They are nobody's mistake.
OTHER_PROGRAMS_KEYS = re.compile(r"embed(_options)?|utm_\w+|\w+clid")
# What a newcomer sees first. It is not the setting's default, on which links and lessons rely.
OPENING_DATA = "photos"
_LONGEST_QUOTE = 40


@dataclass(frozen=True)
class ParsedLink:
    settings: Settings
    # The parameters that were understood, under today's keys.
    parameters: dict[str, str]
    # By key, a sentence for each of the others: a setting's bad value, or a word that is no key.
    faults: dict[str, str]


def split_link(link: str) -> dict[str, str]:
    """The parameters of a whole link, or of its part after "?". A line break also parts them."""
    address, mark, query = link.partition("?")
    if "://" in address or (mark and "=" not in address):
        link = query.partition("#")[0]
    pairs = parse_qsl(link.replace("\n", "&"), keep_blank_values=True)
    return {key.strip(): text.strip() for key, text in pairs if key.strip() or text.strip()}


def parse(parameters: Mapping[str, str]) -> ParsedLink:
    """Parses a link's parameters. One that is left out, or has a bad value, takes its default."""
    values, understood, faults = {}, {}, {}
    for given, text in parameters.items():
        key = FORMER_KEYS.get((given, text.strip()), given)
        if key in BY_KEY:
            try:
                values[NAMES[key]], understood[key] = BY_KEY[key].parse(text), text
            except InputError as error:
                faults[key] = str(error)
        elif not OTHER_PROGRAMS_KEYS.fullmatch(key):
            fault = message("link.no_setting", key=key[:_LONGEST_QUOTE])
            faults[key] = f"{fault} {_right_form(key, text)}"
    return ParsedLink(Settings(**values), understood, faults)


def data_of_address(understood: Mapping[str, str]) -> str:
    """The data set on which a browser's address opens. A place, such as present=1, sets nothing."""
    if all(BY_KEY[key].scope == "place" for key in understood):
        return OPENING_DATA
    return parse(understood).settings.dataset


def _right_form(word: str, text: str) -> str:
    """What the user most likely meant by a word that is no key."""
    wanted = word[:_LONGEST_QUOTE].casefold()
    spellings = {one.casefold(): key for key, name in NAMES.items() for one in (name, key)}
    if not text:
        for setting in TABLE.values():
            if isinstance(setting, Choice) and wanted in setting.options:
                return f"Write {setting.key}={wanted}."
    for close in get_close_matches(wanted, spellings, n=1, cutoff=0.7):
        return f"Did you mean {spellings[close]}={text[:_LONGEST_QUOTE] or '…'}?"
    return message("link.right_form")


def from_link(link: str) -> Settings:
    """Parses a link for a program. A bad value that changes the result raises; others warn."""
    parameters = split_link(link)
    parsed = parse(parameters)
    for key, fault in parsed.faults.items():
        if NAMES.get(key) in SCENE_SETTINGS and parameters[key]:
            raise InputError(f"In the link, {fault}")
        warnings.warn(notice_of(key, fault), stacklevel=3)
    return parsed.settings


def notice_of(key: str, fault: str) -> str:
    """Tells the user of a fault that was passed over."""
    return message("link.default_used" if key in BY_KEY else "link.ignored", fault=fault)


def to_parameters(settings: Settings) -> dict[str, str]:
    """The link's parameters. Defaults are left out, to keep links short."""
    values = ((setting, getattr(settings, name)) for name, setting in TABLE.items())
    return {s.key: s.format(value) for s, value in values if value != s.default}
