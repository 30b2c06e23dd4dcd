"""A lesson file: INI text with a [lesson] section, then one section for each step."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import Any

from gdssl_core.common.errors import InputError
from gdssl_core.figures.registry import FIGURES
from gdssl_core.lessons.answers import NumericAnswer
from gdssl_core.lessons.expressions import Condition, excerpt, match_name, parse_number, parse_sum
from gdssl_core.lessons.images import read_image
from gdssl_core.lessons.sections import (
    HEAD,
    Sections,
    describe_location,
    read_sections,
    single_brace_warnings,
)
from gdssl_core.lessons.step_ids import ids_in_lesson
from gdssl_core.lessons.steps import (
    Assigned,
    Challenge,
    Explanation,
    Lesson,
    Link,
    Option,
    Step,
    Variant,
)
from gdssl_core.lessons.texts import Template
from gdssl_core.readers.files import File, check_limit
from gdssl_core.scene.links import OTHER_PROGRAMS_KEYS, parse, split_link
from gdssl_core.scene.setting_kinds import Choice, Edits, Number, Switch
from gdssl_core.scene.settings import BY_KEY, FORMER_KEYS

FORMATS = ("1", "2", "3")
# Those that are Markdown in format 3, as the words of a choice are too.
TEXT_FIELDS = ("explain", "text", "question", "result", "why", "goal", "hint")
ASSIGNMENT_FIELDS = ("answer", "tolerance", "points", "variants")
WRITTEN = "written"
CHALLENGE_FIELDS = ("goal", "met", "hint", "solution")
# Each choice is a button, and a page takes half a minute to draw this many.
MAX_CHOICES = 5000
MAX_VARIANTS, MAX_POINTS = 500, 1000
TICK = re.compile(r"\s*(?:[-*] )?\[([ xX]?)\]\s+(\S.*)")
_IF_TICKED = {True: Condition(()), False: Condition.read("0 = 1")}
# By key, what a step may set: anything but the visitor's place in the lesson.
SETTABLE = {key: setting for key, setting in BY_KEY.items() if setting.scope != "place"}
CONTROLS = [
    key for key, one in SETTABLE.items() if isinstance(one, Number | Choice | Switch | Edits)
]

Parsers = Mapping[str, Callable[[str], Any]]


def parse_link(text: str) -> Link:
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
    words = dict.fromkeys(re.findall(r"[^,;\s]+", text))
    return tuple(dict.fromkeys(match_name(word, CONTROLS, "control") for word in words))


def _lines(text: str, most: int, kind: str) -> list[str]:
    lines = list(filter(str.strip, text.splitlines()))
    check_limit("The step", len(lines), most, kind)
    return lines


def _parse_choices(
    text: str, read_words: Callable[[str], Template] = Template.literal
) -> tuple[Option, ...]:
    options = []
    for line in _lines(text, MAX_CHOICES, "choices"):
        said, _, when = line.rpartition("|")
        if not (said.strip() and when.strip()):
            raise InputError(f'"{excerpt(line)}" needs a bar, as in "It helps | taught > alone".')
        options.append(Option(read_words(said.strip()), Condition.read(when)))
    return tuple(options)


def _markdown(text: str) -> Template:
    from gdssl_core.lessons import markdown  # Slow to import, and the home page has none.

    return Template.of_html(markdown.to_html(text))


def _markdown_line(text: str) -> Template:
    from gdssl_core.lessons import markdown

    return Template.of_html(markdown.line_to_html(text))


def _parse_ticked_choices(text: str) -> tuple[Option, ...]:
    """Each line starts with [x] or [ ]. If none does, the lines have conditions."""
    lines = _lines(text, MAX_CHOICES, "choices")
    ticks = [tick for line in lines if (tick := TICK.fullmatch(line))]
    if not ticks:
        return _parse_choices(text, _markdown_line)
    if len(ticks) < len(lines):
        raise InputError("Start every choice with [x] or [ ], or give every one a condition.")
    if not any(tick[1].strip() for tick in ticks):
        raise InputError("Tick the right choice, with [x].")
    return tuple(
        Option(_markdown_line(tick[2].strip()), _IF_TICKED[bool(tick[1].strip())]) for tick in ticks
    )


def _parse_variants(text: str) -> tuple[Variant, ...]:
    variants = []
    for number, line in enumerate(_lines(text, MAX_VARIANTS, "variants"), 1):
        scene, _, solution = line.partition("|")
        try:
            variants.append(Variant(parse_link(scene), parse_link(solution)))
        except InputError as error:
            raise InputError(f"Variant {number}: {error}") from None
    return tuple(variants)


def _parse_answer(text: str) -> Any:
    """A sum, which may start with a minus, or the word for an answer that is only read."""
    if (answer := text.strip().casefold()) in ("", WRITTEN):
        return answer
    return parse_sum(f"0{answer}" if answer.startswith(("-", "−")) else answer)


def _optional_number(text: str) -> float | None:
    return parse_number(text) if text.strip() else None


def _parse_yes_or_no(text: str) -> bool:
    return match_name(text or "no", ("yes", "no"), "answer") == "yes"


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _parse_fields(
    place: str, given: Mapping[str, str], parsers: Parsers, required: Collection[str], version: str
) -> dict[str, Any]:
    fields, where = {}, place
    try:
        for key in given:
            match_name(key, parsers, "field")
        for key, read in parsers.items():
            where, text = f'{place}, "{key}"', given.get(key, "")
            if key in required and not text.strip():
                raise InputError("It is missing.")
            # A text that starts on a line of its own is meant to have several.
            is_block = version == "3" and text.startswith("\n")
            for line in [] if is_block else text.splitlines()[1:]:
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
    return text and match_name(text, FIGURES, "figure")


_HEAD_FIELDS: Parsers = {
    "format": _one_line,
    "title": _one_line,
    "summary": _one_line,
    "picture_scene": parse_link,
    "assignment": _parse_yes_or_no,
}
# The parser of each field of a step, and of each that a later format adds or changes.
_FORMAT_1_FIELDS: dict[str, Callable[[str], Any]] = {
    "scene": parse_link,
    "change": parse_link,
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
    "explain_scene": parse_link,
    "explain_show": _parse_figure,
    "notes": _one_line,
    "goal": Template.read,
    "hint": Template.read,
    "met": Condition.read,
    "solution": parse_link,
}
_FORMAT_3_FIELDS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(TEXT_FIELDS, _markdown),
    "choices": _parse_ticked_choices,
    "image": lambda text: read_image(text, "") if text.strip() else None,
    "image_description": _one_line,
    "answer": _parse_answer,
    "tolerance": _optional_number,
    "points": _optional_number,
    "variants": _parse_variants,
}
_STEP_FIELDS = {
    "1": _FORMAT_1_FIELDS,
    "2": _FORMAT_1_FIELDS | _FORMAT_2_FIELDS,
    "3": _FORMAT_1_FIELDS | _FORMAT_2_FIELDS | _FORMAT_3_FIELDS,
}
STEP_FIELDS = tuple(_STEP_FIELDS[FORMATS[-1]])
OF_AN_EXPLANATION = {"scene", "show", "text", "controls", "notes", "image", "image_description"}


def page_in(link: str) -> str:
    """The page of a whole link. The home page's path is empty."""
    found = re.match(r"\s*https?://[^/?\s]+/?(?:[^/?\s]*/)*([^/?#\s]*)", link)
    return (found[1] or "start") if found else ""


def _kind_of(place: str, given: Collection[str], version: str) -> str:
    if not {*given} & {*CHALLENGE_FIELDS}:
        if "answer" in given and "choices" in given:
            raise InputError(f'{place}: A question has "choices" or an "answer", and not both.')
        if version != "1" and {*given} <= OF_AN_EXPLANATION:
            return "explanation"
        return "typed" if "answer" in given else "choice"
    if asking := {*given} & {"question", "choices", "change", "reveal", "answer"}:
        raise InputError(f'{place}: A challenge has no "{min(asking)}". Ask in a step of its own.')
    return "challenge"


def _required(kind: str, version: str) -> tuple[str, ...]:
    """Format 3 lets a slide do without a figure, and a question without its numbers."""
    if kind == "challenge":
        return "show", "goal", "met", "hint", "controls"
    if version == "3":
        needs = {"explanation": (), "choice": ("question", "choices")}
        return needs.get(kind, ("question", "answer"))
    return ("show", "text") if kind == "explanation" else ("show", "question", "choices", "result")


def _assigned(place: str, kind: str, fields: dict[str, Any]) -> Assigned:
    answer, tolerance, points, variants = (fields[key] for key in ASSIGNMENT_FIELDS)
    if tolerance is not None and answer in ("", WRITTEN):
        raise InputError(f'{place}, "tolerance": Only an answer that is a number has one.')
    if answer == WRITTEN:
        if points:
            raise InputError(f'{place}, "points": A written answer is only read, so it has none.')
        return Assigned("written", 0, variants)
    points = 1.0 if points is None else points
    if points > MAX_POINTS:
        raise InputError(f'{place}, "points": A task has at most {MAX_POINTS:,}.')
    if not answer:
        return Assigned("challenge" if kind == "challenge" else "choice", points, variants)
    if tolerance is None:
        raise InputError(f'{place}, "tolerance": It is missing. Give 0 for an exact answer.')
    return Assigned("number", points, variants, NumericAnswer(answer, tolerance))


def parse_step(
    place: str,
    title: str,
    given: Mapping[str, str],
    version: str = FORMATS[-1],
    *,
    in_assignment: bool = False,
) -> Step:
    """Parses one section's fields. `place` begins each message."""
    parsers = _STEP_FIELDS[version]
    for key in given:
        if needed := next((one for one in FORMATS if key in _STEP_FIELDS[one]), None):
            if needed > version:
                raise InputError(
                    f'{place}: The field "{key}" needs format = {needed} under [{HEAD}].'
                )
            if key in ASSIGNMENT_FIELDS and not in_assignment:
                raise InputError(
                    f'{place}: The field "{key}" needs assignment = yes under [{HEAD}].'
                )
    kind, show = _kind_of(place, given, version), given.get("show", "")
    if not (show or given.get("image")):
        show = page_in(given.get("scene", ""))
    filled = {**given, "show": show, "reveal": given.get("reveal") or show}
    if version != "1":
        filled = {"explain_scene": given.get("scene", ""), **filled}
        filled["explain_show"] = given.get("explain_show") or show
    fields = _parse_fields(place, filled, parsers, _required(kind, version), version)
    if kind == "choice" and len(fields["choices"]) < 2:
        raise InputError(f'{place}, "choices": Give two or more, one to a line.')
    step = Step(title, **{key: fields[key] for key in _FORMAT_1_FIELDS})
    if given.get("explain") or kind == "explanation":
        text = fields["text" if kind == "explanation" else "explain"]
        explanation = Explanation(fields["explain_scene"], fields["explain_show"], text)
        step = replace(step, explanation=explanation)
    if kind == "challenge":
        step = replace(step, challenge=Challenge(*(fields[key] for key in CHALLENGE_FIELDS)))
    if image := fields.get("image"):
        step = replace(step, image=replace(image, description=fields["image_description"] or title))
    if in_assignment and kind != "explanation":
        step = replace(step, assigned=_assigned(place, kind, fields))
    _check_step(place, step)
    return replace(step, notes=fields.get("notes", ""))


def _check_step(place: str, step: Step) -> None:
    if step.image and all(step.screen(phase)[1] for phase in step.phases):
        raise InputError(f'{place}, "image": It takes the place of a figure, so leave "show" out.')
    if step.assigned and step.controls and not step.challenge:
        raise InputError(f'{place}, "controls": In an assignment, only a challenge has controls.')
    for number in range(max(1, len(step.variants))):
        if challenge := step.with_variant(number).challenge:
            _check_challenge(place, challenge, step.controls, step.show)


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


def parse_head(file_name: str, sections: Sections) -> dict[str, Any]:
    """The fields under [lesson], each parsed."""
    title, given = next(iter(sections.items()), ("", {}))
    if title.strip().casefold() != HEAD:
        raise InputError(f"{file_name} is no lesson file: it must start with the line [{HEAD}].")
    place = describe_location(file_name, [])
    if (version := given.get("format", "missing")) not in FORMATS:
        raise InputError(
            f"{place}: The format is {excerpt(version)}; this app reads format = 1, 2 or 3."
        )
    head = _parse_fields(place, given, _HEAD_FIELDS, ["title"], version)
    if head["assignment"] and version != "3":
        raise InputError(f"{place}: An assignment needs format = 3.")
    return head


def read_lesson(file: File) -> Lesson:
    sections = read_sections(file)
    head, titles = parse_head(file.name, sections), list(sections)
    version, is_assignment = head["format"], head["assignment"]
    place = partial(describe_location, file.name)
    # In format 1 such a slip was plain text, so those files still open. Markdown finds its own.
    slips = single_brace_warnings(file) if version != "3" else []
    if slips and version != "1":
        raise InputError(slips[0])
    if len(titles) < 2:
        raise InputError(f"{file.name} has no steps. Start each with its title in [brackets].")
    parse_next = partial(parse_step, version=version, in_assignment=is_assignment)
    steps = [
        parse_next(place(titles[: at + 1]), title.strip(), sections[title])
        for at, title in enumerate(titles[1:], 1)
    ]
    name = name_of(file.name)
    ids = ids_in_lesson(name, [(one.task, one.title, one.wording) for one in steps])
    named = tuple(replace(step, id=step_id) for step, step_id in zip(steps, ids, strict=True))
    about = head["title"], head["summary"]
    return Lesson(name, *about, named, tuple(slips), head["picture_scene"], is_assignment)
