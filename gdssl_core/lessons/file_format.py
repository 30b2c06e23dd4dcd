"""A lesson file: INI text with a [lesson] section, then one section for each step."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any

from gdssl_core.common.errors import InputError
from gdssl_core.datasets.readers.files import File, check_limit
from gdssl_core.lessons.expressions import Condition, Template, excerpt, known
from gdssl_core.lessons.sections import HEAD, place_of, read_sections
from gdssl_core.lessons.steps import Lesson, Link, Option, Step
from gdssl_core.scene.links import parse, split_link
from gdssl_core.scene.setting_kinds import Choice, Number, Switch
from gdssl_core.scene.settings import BY_KEY

FORMAT = "1"
# Each choice is a button, and a page takes half a minute to draw this many.
MAX_CHOICES = 5000
# By key, what a step may set: anything but the visitor's place in the lesson.
SETTABLE = {key: setting for key, setting in BY_KEY.items() if setting.scope != "place"}

Readers = Mapping[str, Callable[[str], Any]]


def _link(text: str) -> Link:
    """As everywhere in a lesson file, letter case does not count and any mistake is an error."""
    given = split_link(text)
    parsed = parse({known(word, SETTABLE, "setting"): value for word, value in given.items()})
    for fault in parsed.faults.values():
        raise InputError(fault)
    return parsed.parameters


def _controls(text: str) -> tuple[str, ...]:
    keys = [key for key, one in SETTABLE.items() if isinstance(one, Number | Choice | Switch)]
    words = dict.fromkeys(re.findall(r"[^,;\s]+", text))
    return tuple(dict.fromkeys(known(word, keys, "control") for word in words))


def _choices(text: str) -> tuple[Option, ...]:
    options, lines = [], list(filter(str.strip, text.splitlines()))
    check_limit("The step", len(lines), MAX_CHOICES, "choices")
    for line in lines:
        said, _, when = line.rpartition("|")
        if not (said.strip() and when.strip()):
            raise InputError(f'"{excerpt(line)}" needs a bar, as in "It helps | taught > alone".')
        options.append(Option(said.strip(), Condition.read(when)))
    if len(options) < 2:
        raise InputError("Give two or more, one to a line.")
    return tuple(options)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _fields(
    place: str, given: Mapping[str, str], readers: Readers, required: Collection[str]
) -> dict[str, Any]:
    fields, where = {}, place
    try:
        for key in given:
            known(key, readers, "field")
        for key, read in readers.items():
            where, text = f'{place}, "{key}"', given.get(key, "")
            if key in required and not text.strip():
                raise InputError("It is missing.")
            for line in text.splitlines()[1:]:
                if key not in ("choices", "claims") and line.split("=")[0].strip() in readers:
                    raise InputError(f'The line "{line[:40]}" is indented, so it is part of this.')
            fields[key] = read(text)
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    return fields


def _step(place: str, title: str, given: Mapping[str, str], views: Collection[str]) -> Step:
    readers: Readers = {
        **dict.fromkeys(("scene", "change"), _link),
        **dict.fromkeys(("show", "reveal"), partial(known, words=views, kind="view")),
        **dict.fromkeys(("text", "question", "result", "why"), Template.read),
        **{"choices": _choices, "claims": Condition.read, "controls": _controls},
    }
    given = {**given, "reveal": given.get("reveal") or given.get("show", "")}
    return Step(title, **_fields(place, given, readers, ("show", "question", "choices", "result")))


def read_lesson(file: File, views: Collection[str]) -> Lesson:
    """`views` are the names of the pictures that the app can show in a step."""
    sections = read_sections(file)
    titles = list(sections)
    if not titles or titles[0].strip().casefold() != HEAD:
        raise InputError(f"{file.name} is no lesson file: it must start with the line [{HEAD}].")
    place = partial(place_of, file.name)
    if (version := sections[titles[0]].get("format", "missing")) != FORMAT:
        raise InputError(
            f"{place([])}: The format is {excerpt(version)}; this app reads format = {FORMAT}."
        )
    readers = dict.fromkeys(("format", "title", "summary"), _one_line)
    head = _fields(place([]), sections[titles[0]], readers, ["title"])
    if len(titles) < 2:
        raise InputError(f"{file.name} has no steps. Start each with its title in [brackets].")
    steps = (
        _step(place(titles[: at + 1]), title.strip(), sections[title], views)
        for at, title in enumerate(titles[1:], 1)
    )
    return Lesson(head["title"], head["summary"], tuple(steps))
