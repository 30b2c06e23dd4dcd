"""A lesson file: INI text with a [lesson] section, then one section for each step."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import Any

from gdssl_core.common.errors import InputError
from gdssl_core.figures.registry import FIGURES
from gdssl_core.lessons.expressions import Condition, Template, excerpt, match_name
from gdssl_core.lessons.quantities import QUANTITIES
from gdssl_core.lessons.sections import (
    HEAD,
    describe_location,
    read_sections,
    single_brace_warnings,
)
from gdssl_core.lessons.step_ids import ids_in_lesson
from gdssl_core.lessons.steps import Challenge, Explanation, Lesson, Link, Option, Step
from gdssl_core.readers.files import File, check_limit
from gdssl_core.scene.links import OTHER_PROGRAMS_KEYS, parse, split_link
from gdssl_core.scene.setting_kinds import Choice, Edits, Number, Switch
from gdssl_core.scene.settings import BY_KEY, FORMER_KEYS

FORMATS = ("1", "2")
QUESTION_FIELDS = ("question", "choices", "result")
CHALLENGE_FIELDS = ("goal", "met", "hint", "solution")
# Each choice is a button, and a page takes half a minute to draw this many.
MAX_CHOICES = 5000
# By key, what a step may set: anything but the visitor's place in the lesson.
SETTABLE = {key: setting for key, setting in BY_KEY.items() if setting.scope != "place"}

Parsers = Mapping[str, Callable[[str], Any]]


def _parse_link(text: str) -> Link:
    """Parses a link's settings.

    As everywhere in a lesson file, letter case does not count and any mistake is an error.
    """
    given = {
        FORMER_KEYS.get((key, value), key): value
        for key, value in split_link(text).items()
        # A link that is copied from the app also says where its visitor was.
        if key in SETTABLE or not (key in BY_KEY or OTHER_PROGRAMS_KEYS.fullmatch(key))
    }
    parsed = parse({match_name(word, SETTABLE, "setting"): value for word, value in given.items()})
    for fault in parsed.faults.values():
        raise InputError(fault)
    return parsed.parameters


def _parse_controls(text: str) -> tuple[str, ...]:
    kinds = Number, Choice, Switch, Edits
    keys = [key for key, one in SETTABLE.items() if isinstance(one, kinds)]
    words = dict.fromkeys(re.findall(r"[^,;\s]+", text))
    return tuple(dict.fromkeys(match_name(word, keys, "control") for word in words))


def _parse_choices(text: str) -> tuple[Option, ...]:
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


def _parse_fields(
    place: str, given: Mapping[str, str], parsers: Parsers, required: Collection[str]
) -> dict[str, Any]:
    fields, where = {}, place
    try:
        for key in given:
            match_name(key, parsers, "field")
        for key, read in parsers.items():
            where, text = f'{place}, "{key}"', given.get(key, "")
            if key in required and not text.strip():
                raise InputError("It is missing.")
            for line in text.splitlines()[1:]:
                if (
                    key not in ("choices", "claims", "met")
                    and line.split("=")[0].strip() in parsers
                ):
                    raise InputError(f'The line "{line[:40]}" is indented, so it is part of this.')
            fields[key] = read(text)
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    return fields


def _parse_figure(text: str) -> str:
    return match_name(text, FIGURES, "figure")


_HEAD_FIELDS: Parsers = {
    "format": _one_line,
    "title": _one_line,
    "summary": _one_line,
    "picture_scene": _parse_link,
}
# The parser of each field of a step, and of each that format 2 adds.
_FORMAT_1_FIELDS: dict[str, Callable[[str], Any]] = {
    "scene": _parse_link,
    "change": _parse_link,
    "show": _parse_figure,
    "reveal": _parse_figure,
    "text": Template.read,
    "question": Template.read,
    "result": Template.read,
    "why": Template.read,
    "choices": _parse_choices,
    "claims": Condition.read,
    "controls": _parse_controls,
}
_FORMAT_2_FIELDS: dict[str, Callable[[str], Any]] = {
    "explain": Template.read,
    "explain_scene": _parse_link,
    "explain_show": _parse_figure,
    "notes": _one_line,
    "goal": Template.read,
    "hint": Template.read,
    "met": Condition.read,
    "solution": _parse_link,
}


def _page_in(link: str) -> str:
    """The page of a whole link. The home page's path is empty."""
    found = re.match(r"\s*https?://[^/?\s]+/?(?:[^/?\s]*/)*([^/?#\s]*)", link)
    return (found[1] or "start") if found else ""


def _parse_step(place: str, title: str, given: Mapping[str, str], version: str) -> Step:
    parsers = dict(_FORMAT_1_FIELDS)
    show = given.get("show") or _page_in(given.get("scene", ""))
    filled = {**given, "show": show, "reveal": given.get("reveal") or show}
    if version == "1":
        if field := next((key for key in given if key in _FORMAT_2_FIELDS), None):
            raise InputError(f'{place}: The field "{field}" needs format = 2 under [{HEAD}].')
        return Step(title, **_parse_fields(place, filled, parsers, ("show", *QUESTION_FIELDS)))
    sets_goal = given.keys() & CHALLENGE_FIELDS
    only_explains = given.keys() <= {"scene", "show", "text", "controls", "notes"}
    if sets_goal and (asking := given.keys() & {"question", "choices", "change", "reveal"}):
        raise InputError(f'{place}: A challenge has no "{min(asking)}". Ask in a step of its own.')
    if sets_goal or only_explains:
        parsers["choices"] = lambda _: ()
    filled = {"explain_scene": given.get("scene", ""), **filled}
    filled["explain_show"] = given.get("explain_show") or show
    required: tuple[str, ...] = QUESTION_FIELDS
    if sets_goal:
        required = ("goal", "met", "hint", "controls")
    elif only_explains:
        required = ("text",)
    fields = _parse_fields(place, filled, parsers | _FORMAT_2_FIELDS, ("show", *required))
    scene, show, text = (fields.pop(f"explain{end}") for end in ("_scene", "_show", ""))
    explanation = Explanation(scene, show, fields["text"] if only_explains else text)
    challenge = Challenge(*map(fields.pop, CHALLENGE_FIELDS))
    if sets_goal:
        _check_challenge(place, challenge, fields["controls"], fields["show"])
    return Step(
        title,
        **fields,
        explanation=explanation if given.get("explain") or only_explains else None,
        challenge=challenge if sets_goal else None,
    )


def _check_challenge(
    place: str, challenge: Challenge, controls: Collection[str], show: str
) -> None:
    if others := challenge.solution.keys() - set(controls):
        raise InputError(f'{place}, "solution": It changes {min(others)}, which "controls" lacks.')
    if show == "soft_labels" and "T" not in controls:
        raise InputError(f'{place}, "controls": The figure {show} has a slider for T, so add T.')
    if "edits" in controls and FIGURES[show].changes != ("edits",):
        raise InputError(
            f'{place}, "show": Labels are edited by clicks, and {show} takes none. Use mistakes.'
        )


def name_of(file_name: str) -> str:
    """The file's own name, less a leading number, which only sets the order."""
    return re.sub(r"^\d+-", "", PurePath(file_name).stem)


def read_lesson(file: File) -> Lesson:
    sections = read_sections(file)
    titles = list(sections)
    if not titles or titles[0].strip().casefold() != HEAD:
        raise InputError(f"{file.name} is no lesson file: it must start with the line [{HEAD}].")
    place = partial(describe_location, file.name)
    if (version := sections[titles[0]].get("format", "missing")) not in FORMATS:
        raise InputError(
            f"{place([])}: The format is {excerpt(version)}; this app reads format = 1 or 2."
        )
    # In format 1 such a slip was plain text, so those files still open.
    slips = single_brace_warnings(file, {name.casefold() for name in QUANTITIES})
    if slips and version != "1":
        raise InputError(slips[0])
    head = _parse_fields(place([]), sections[titles[0]], _HEAD_FIELDS, ["title"])
    if len(titles) < 2:
        raise InputError(f"{file.name} has no steps. Start each with its title in [brackets].")
    steps = [
        _parse_step(place(titles[: at + 1]), title.strip(), sections[title], version)
        for at, title in enumerate(titles[1:], 1)
    ]
    name = name_of(file.name)
    ids = ids_in_lesson(name, [(one.task, one.title, one.wording) for one in steps])
    named = (replace(step, id=step_id) for step, step_id in zip(steps, ids, strict=True))
    return Lesson(
        name, head["title"], head["summary"], tuple(named), tuple(slips), head["picture_scene"]
    )
