"""A lesson file as the builder edits it: each field is still text, and may be faulty.

A field that a slide cannot use at present, such as its points while the lesson is no assignment,
is set aside. The file keeps it in comments that start with "#~", so that it can come back.
"""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Self

from gdssl_core.common.errors import InputError
from gdssl_core.figures.registry import FIGURES
from gdssl_core.lessons.choice_rows import Row, rows_of, text_of
from gdssl_core.lessons.expressions import excerpt
from gdssl_core.lessons.file_format import (
    CHALLENGE_FIELDS,
    OF_AN_EXPLANATION,
    STEP_FIELDS,
    TEXT_FIELDS,
    WRITTEN,
    page_in,
    parse_head,
    parse_link,
    parse_step,
    read_lesson,
)
from gdssl_core.lessons.picture_slides import link_text
from gdssl_core.lessons.sections import (
    HEAD,
    THE_END,
    Comments,
    as_stored,
    field_lines,
    read_comments,
    read_sections,
    write_sections,
)
from gdssl_core.lessons.step_ids import digest
from gdssl_core.lessons.steps import Lesson, Step
from gdssl_core.readers.files import File
from gdssl_core.scene.links import split_link
from gdssl_core.scene.settings import MAX_LESSON_STEPS

ASIDE = "#~"
UNTITLED, IMAGE = "Untitled", "image"
_OF_A_QUESTION = {"question", "change", "reveal"}
# By kind of slide: the field that makes it one, even while empty, and those that it cannot have.
_KINDS = {
    "slide": ("", {*STEP_FIELDS} - OF_AN_EXPLANATION),
    "choice": ("choices", {*CHALLENGE_FIELDS, "answer", "tolerance"}),
    "number": ("answer", {*CHALLENGE_FIELDS, "choices"}),
    "written": ("answer", {*CHALLENGE_FIELDS, "choices", "answer", "tolerance", "points"}),
    "challenge": ("goal", {*_OF_A_QUESTION, "choices", "answer", "tolerance"}),
}
# These stay or go with the slide's picture, whatever its kind.
_OF_AN_IMAGE = {"image", "image_description"}
# Variants suit the task for which they were drawn. A digest of these is set aside, as DRAWN_FOR.
_OF_THE_TASK = ("scene", "change", "met", "controls", "answer", "tolerance", "choices")
DRAWN_FOR, _OTHER_CHOICES = "drawn_for", "other_choices"


@dataclass
class Slide:
    title: str
    fields: dict[str, str]
    aside: dict[str, str] = field(default_factory=dict)
    # By a field's key, the comments above it. Those above the title have the key "".
    comments: dict[str, list[str]] = field(default_factory=dict)

    @property
    def kind(self) -> str:
        if self.fields.keys() & {*CHALLENGE_FIELDS}:
            return "challenge"
        if "answer" in self.fields:
            return "written" if self.fields["answer"].casefold() == WRITTEN else "number"
        return "choice" if self.fields.keys() & {"choices", "question"} else "slide"

    @property
    def task(self) -> str:
        """A digest of what its variants must suit."""
        # A question's controls come and go with the assignment.
        keys = [key for key in _OF_THE_TASK if key != "controls" or self.kind == "challenge"]
        return digest([self.fields.get(key, "") for key in keys], 8)

    @property
    def has_stale_variants(self) -> bool:
        return "variants" in self.fields and self.aside.get(DRAWN_FOR, self.task) != self.task

    def _note_task(self) -> None:
        if "variants" in self.fields | self.aside:
            self.aside.setdefault(DRAWN_FOR, self.task)

    def put(self, key: str, text: str) -> None:
        if key in _OF_THE_TASK:
            self._note_task()
        elif key == "variants":
            self.aside.pop(DRAWN_FOR, None)
        if as_stored(text) or key == _KINDS[self.kind][0]:
            self.fields[key] = as_stored(text)
        else:
            self.fields.pop(key, None)

    def set_aside(self, keys: Collection[str]) -> None:
        self.aside |= {key: self.fields.pop(key) for key in list(self.fields) if key in keys}

    def take_back(self, keys: Collection[str]) -> None:
        for key in [key for key in self.aside if key in keys and key not in self.fields]:
            self.fields[key] = self.aside.pop(key)

    def become(self, kind: str, *, in_assignment: bool) -> None:
        if kind != self.kind:
            self._note_task()
        if self.kind == "written":
            del self.fields["answer"]
        mark, unused = _KINDS[kind]
        if not in_assignment:
            unused = unused | {"points", "variants"}
        elif kind not in ("slide", "challenge"):
            unused = unused | {"controls"}
        self.set_aside(unused)
        self.take_back({*STEP_FIELDS} - unused - _OF_AN_IMAGE)
        if mark:
            self.fields.setdefault(mark, WRITTEN if kind == "written" else "")

    @property
    def picture(self) -> str:
        """A figure's name, `IMAGE`, or nothing."""
        if not (show := self.fields.get("show", "")) and "image" in self.fields:
            return IMAGE
        return (show or page_in(self.fields.get("scene", ""))).casefold()

    def set_picture(self, picture: str) -> None:
        if page_in(scene := self.fields.get("scene", "")):
            # A whole link would go on naming its page's figure.
            self.put("scene", link_text(split_link(scene)))
        self.put("show", "" if picture == IMAGE else picture)
        if picture == IMAGE:
            self.take_back(_OF_AN_IMAGE)
            self.fields.setdefault("image", "")
        else:
            self.set_aside(_OF_AN_IMAGE)

    def set_scene(self, text: str) -> None:
        """A whole link also chooses its page's figure."""
        page, picture = page_in(text), self.picture
        with suppress(InputError):
            text = link_text(parse_link(text))
        self.put("scene", text)
        if page in FIGURES or picture != self.picture:
            self.set_picture(page if page in FIGURES else picture)

    def parse(self, *, in_assignment: bool) -> Step:
        if not in_assignment and "answer" in self.fields:
            raise InputError("Only an assignment takes a typed answer. Give choices instead.")
        for number, row in enumerate(
            rows_of(self.fields.get("choices", "")) if self.kind == "choice" else (), 1
        ):
            if not row.words or row.condition == "":
                raise InputError(f"Choice {number} has no {'condition' if row.words else 'words'}.")
        # As in the file, a text of several lines starts on a line of its own.
        given = {key: f"\n{text}" if "\n" in text else text for key, text in self.fields.items()}
        try:
            return parse_step("", self.title, given, in_assignment=in_assignment)
        except InputError as error:
            raise InputError(str(error).lstrip(",: ")) from None

    def let_the_solver_decide(self, is_on: bool) -> None:
        """Swaps the choices' ticks for conditions, or back. Those that go are set aside."""
        rows = rows_of(self.fields.get("choices", ""))
        if is_on == (rows[0].condition is not None):
            return
        earlier = {row.words: row for row in rows_of(self.aside.get(_OTHER_CHOICES, ""))}
        self.aside[_OTHER_CHOICES] = self.fields.get("choices", "")
        before = (earlier.get(row.words, Row(row.words)) for row in rows)
        swapped = (
            row._replace(condition=(row.condition or "") if is_on else None) for row in before
        )
        self.put("choices", text_of(swapped))


@dataclass
class Draft:
    head: Slide
    slides: list[Slide] = field(default_factory=list)
    last_comments: list[str] = field(default_factory=list)

    @classmethod
    def new(cls, title: str) -> Self:
        return cls(Slide(HEAD, {"format": "3", "title": " ".join(title.split()) or UNTITLED}))

    @classmethod
    def read(cls, file: File) -> Self:
        """A file of an earlier format must be sound. It is converted, and means the same."""
        sections = read_sections(file)
        is_plain = parse_head(file.name, sections)["format"] != "3"
        if is_plain:
            read_lesson(file)
        comments = read_comments(file, sections)
        head, *slides = (_slide(title, fields, comments) for title, fields in sections.items())
        head.title, head.fields["format"] = HEAD, "3"
        draft = cls(head, [], comments.get(THE_END, []))
        for slide in slides:
            if is_plain:
                slide.fields = {key: _as_markdown(key, text) for key, text in slide.fields.items()}
            draft.insert(len(draft.slides), slide)
        return draft

    def written(self) -> bytes:
        sections, comments = {}, {THE_END: self.last_comments}
        for slide in [self.head, *self.slides]:
            # Every section needs a field, above which its other comments can stand.
            sections[slide.title] = fields = slide.fields or {"text": ""}
            for key, lines in slide.comments.items():
                above = key if key in fields else ""
                comments.setdefault((slide.title, above), []).extend(lines)
            aside = (line for one in slide.aside.items() for line in field_lines(*one))
            last = comments.setdefault((slide.title, [*fields][-1]), [])
            last[:0] = (f"{ASIDE} {line}" if line else ASIDE for line in aside)
        return write_sections(sections, comments)

    @property
    def title(self) -> str:
        return " ".join(self.head.fields["title"].split())

    @property
    def is_assignment(self) -> bool:
        return self.head.fields.get("assignment", "").casefold() == "yes"

    def set_assignment(self, is_on: bool) -> None:
        self.head.put("assignment", "yes" if is_on else "")
        for slide in self.slides:
            slide.become(slide.kind, in_assignment=is_on)

    def place_of(self, title: str) -> int:
        for at, slide in enumerate(self.slides):
            if slide.title == title:
                return at
        raise InputError(f"The slide “{excerpt(title)}” has been renamed or deleted meanwhile.")

    def rename(self, slide: Slide, title: str) -> None:
        """A file's titles must differ, so one that is taken gets a number."""
        wanted = " ".join(title.replace("\0", "").split()) or UNTITLED
        taken = {one.title for one in [self.head, *self.slides] if one is not slide}
        if wanted in taken:
            stem = re.sub(r" \(\d+\)$", "", wanted)
            wanted = next(one for n in count(2) if (one := f"{stem} ({n})") not in taken)
        slide.title = wanted

    def insert(self, at: int, slide: Slide) -> None:
        if len(self.slides) >= MAX_LESSON_STEPS:
            raise InputError(f"A lecture has at most {MAX_LESSON_STEPS} slides. Start another.")
        self.rename(slide, slide.title)
        self.slides.insert(at, slide)

    def add(self, at: int, slide: Slide) -> None:
        """For a slide from elsewhere, whose fields may not suit this lesson."""
        slide.become(slide.kind, in_assignment=self.is_assignment)
        self.insert(at, slide)


def new_slide(title: str, fields: Mapping[str, str]) -> Slide:
    return Slide(title, {key: as_stored(text) for key, text in fields.items() if text.strip()})


def _slide(title: str, fields: Mapping[str, str], comments: Comments) -> Slide:
    slide = Slide(title, {key: as_stored(text) for key, text in fields.items()})
    key, aside = "", dict[str, list[str]]()
    for (section, above), lines in comments.items():
        for line in lines if section == title else ():
            if found := re.fullmatch(rf"{ASIDE} (\w+) =(.*)", line, re.DOTALL):
                aside[key := found[1]] = [found[2]]
            elif key and (line == ASIDE or line.startswith(f"{ASIDE}     ")):
                aside[key].append(line.removeprefix(ASIDE)[5:])
            else:
                key = ""
                slide.comments.setdefault(above, []).append(line)
    slide.aside = {key: as_stored("\n".join(lines)) for key, lines in aside.items()}
    return slide


def _as_markdown(key: str, text: str) -> str:
    from gdssl_core.lessons.markdown import escaped  # Slow to import.

    if key == "choices":
        parts = (line.rpartition("|") for line in text.splitlines() if line.strip())
        return "\n".join(f"{escaped(words)} | {when.strip()}" for words, _, when in parts)
    return escaped(text) if key in TEXT_FIELDS else text


@dataclass(frozen=True)
class Checked:
    """A draft, and what its slides mean."""

    draft: Draft
    # For each slide, its step, or else why it has none.
    steps: list[Step | str]
    # Only if it has slides, and all are sound.
    lesson: Lesson | None

    @property
    def fault(self) -> str:
        for number, (slide, step) in enumerate(zip(self.draft.slides, self.steps, strict=True), 1):
            if isinstance(step, str):
                return f"Mend slide {number}, “{excerpt(slide.title)}”, first. {step}"
        return "" if self.steps else f"“{excerpt(self.draft.title)}” has no slides yet."


def check(file: File) -> Checked:
    draft, steps = Draft.read(file), list[Step | str]()
    for slide in draft.slides:
        try:
            steps.append(slide.parse(in_assignment=draft.is_assignment))
        except InputError as error:
            steps.append(str(error))
    try:
        return Checked(draft, steps, read_lesson(file))
    except InputError:
        if (checked := Checked(draft, steps, None)).fault:
            return checked
        # Such as a field that is indented by mistake, which the builder would take for text.
        raise
