"""Joins a tab's widgets to the lecture on disk, so that nothing typed is lost or overwrites unseen.

Each widget is a box on one part of one slide. It remembers what that part held, and saves only if
it still does. If the part changes by other means, the box gets a new key, and so starts afresh.
Streamlit can skip a widget's callback, or call it after a button's. So every run, and every action,
first saves all boxes.
"""

import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from itertools import count
from typing import Any, Literal, NamedTuple, ParamSpec, TypeVar

import streamlit as st

from gdssl_core.common.errors import InputError
from gdssl_core.lessons.drafts import Draft, Slide
from gdssl_core.lessons.sections import HEAD, as_stored
from gdssl_core.lessons.step_ids import digest
from pages.parts import my_lectures, state
from pages.parts.text import literal

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
CHANGED_ELSEWHERE = "Another tab has changed this meanwhile."
# How long a box waits for more typing before the preview follows.
PAUSE = "400ms"


@dataclass(eq=False)
class Handle:
    """Stands for a slide, wherever it moves and however this tab renames it."""

    key: str
    lecture: str
    title: str

    def within(self, draft: Draft) -> Slide:
        return draft.head if self.title == HEAD else draft.slides[draft.place_of(self.title)]

    def edit(self, change: Callable[[Draft, Slide], Result]) -> Result:
        def changed(draft: Draft) -> tuple[Result, str]:
            return change(draft, slide := self.within(draft)), slide.title

        result, self.title = my_lectures.edit(self.lecture, changed)
        return result


class Part(NamedTuple):
    """Something that a slide holds, such as a field or the tick of one choice."""

    name: str
    read: Callable[[Slide], Any]
    write: Callable[[Draft, Slide, Any], None]


def text_field(key: str) -> Part:
    return Part(
        key, lambda slide: slide.fields.get(key, ""), lambda _, one, text: one.put(key, text)
    )


@dataclass
class _Box:
    label: str
    handle: Handle
    part: Part
    # The widget's value when it was last saved, and what the slide then held.
    shown: Any
    stored: Any


class Unsaved(NamedTuple):
    box: _Box
    value: Any
    reason: str


@dataclass
class Editor:
    handles: list[Handle] = field(default_factory=list)
    boxes: dict[str, _Box] = field(default_factory=dict)
    revisions: Counter[str] = field(default_factory=Counter)
    # By the name of its box, less the revision.
    unsaved: dict[str, Unsaved] = field(default_factory=dict)
    # Why an action was refused, until the page has said so.
    refusal: str = ""
    # An abandoned run can still be at work when the next one starts.
    lock: threading.RLock = field(default_factory=threading.RLock)

    def handle(self, lecture: str, title: str) -> Handle:
        for handle in self.handles:
            if (handle.lecture, handle.title) == (lecture, title):
                return handle
        # After a restart, the same keys find what was typed while the server was away.
        keys, taken = (
            (digest([lecture, title, n], 8) for n in count()),
            {h.key for h in self.handles},
        )
        self.handles.append(Handle(next(key for key in keys if key not in taken), lecture, title))
        return self.handles[-1]

    def save(self, name: str, box: _Box, value: Any, *, insist: bool = False) -> None:
        def write(draft: Draft, slide: Slide) -> Any:
            if not insist and box.part.read(slide) not in (box.stored, value):
                raise InputError(CHANGED_ELSEWHERE)
            box.part.write(draft, slide, value)
            return box.part.read(slide)

        try:
            stored = box.handle.edit(write)
        except InputError as error:
            self.unsaved[name] = Unsaved(box, value, str(error))
        else:
            if insist:
                self.revisions[name] += 1
            if insist or (name in self.unsaved and self.unsaved[name].box is box):
                del self.unsaved[name]
            box.stored = stored
        box.shown = value


def editor() -> Editor:
    return st.session_state.setdefault("lecture's editor", Editor())


def save_boxes() -> None:
    with (this := editor()).lock:
        for key, box in list(this.boxes.items()):
            if (value := st.session_state.get(key, box.shown)) != box.shown:
                this.save(key.rpartition("-")[0], box, value)


def action(act: Callable[Arguments, object]) -> Callable[Arguments, None]:
    """Makes a callback that comes after all that has been typed, and whose refusal is shown."""

    @wraps(act)
    def acted(*arguments: Arguments.args, **options: Arguments.kwargs) -> None:
        save_boxes()
        try:
            act(*arguments, **options)
        except InputError as error:
            editor().refusal = str(error)

    return acted


def icon_button(
    label: str, icon: str, act: Callable[..., None], *arguments: Any, key: str = "", **options: Any
) -> None:
    """builder.css hides its label. Streamlit's own tooltip would cover the next button."""
    options |= {"icon": f":material/{icon}:", "type": "tertiary"}
    st.button(label, f"{key or icon}-icon", on_click=act, args=arguments, **options)


def select(place: int) -> None:
    """Opens the slide at this place, from 0, on its main screen."""
    state.put("step", place + 1)
    state.put("phase", "ask")


def _is_alike(one: Any, other: Any) -> bool:
    return as_stored(one) == other if isinstance(one, str) else (one or None) == (other or None)


@dataclass(frozen=True)
class Form:
    """Makes the boxes of one slide."""

    handle: Handle
    slide: Slide

    def box(self, label: str, part: Part, widget: Callable[..., Any]) -> Any:
        """`widget` takes the label, the value to start with, and Streamlit's options."""
        this, name, stored = editor(), f"{self.handle.key}-{part.name}", part.read(self.slide)
        box = this.boxes.get(key := f"{name}-{this.revisions[name]}")
        if box and box.stored != stored:
            this.revisions[name] += 1
            key = f"{name}-{this.revisions[name]}"
        is_new = key not in this.boxes or key not in st.session_state
        value = widget(label, stored, key=key, on_change=save_boxes)
        if is_new:
            this.boxes[key] = box = _Box(label, self.handle, part, value, stored)
            if not _is_alike(value, stored):
                # Only the browser knows of it, and nothing says whether it is the newer one.
                this.unsaved[name] = Unsaved(box, value, "The server was away.")
                this.revisions[name] += 1
                st.rerun()
        return stored

    def line(self, label: str, part: Part | str, **options: Any) -> str:
        def widget(label: str, value: str, **common: Any) -> str:
            # The browser would drop a line break, and join two words.
            if "\n" in value:
                return st.text_area(label, value, height="content", **options, **common)
            return st.text_input(label, value, live=PAUSE, autocomplete="off", **options, **common)

        return self.box(label, text_field(part) if isinstance(part, str) else part, widget)

    def area(
        self, label: str, key: str, height: int | Literal["content"] = "content", **options: Any
    ) -> None:
        def widget(label: str, value: str, **common: Any) -> str:
            return st.text_area(label, value, height=height, **options, **common)

        self.box(label, text_field(key), widget)

    def button(self, label: str, change: Callable[[Draft, Slide], object], **options: Any) -> None:
        key = f"{self.handle.key}-{label}"
        st.button(label, key, on_click=action(self.handle.edit), args=(change,), **options)


def show_unsaved() -> None:
    """Offers back each text that could not be saved."""
    this = editor()
    for name, (box, value, reason) in list(this.unsaved.items()):
        with st.container(border=True, gap="xsmall"):
            where = literal(f"“{box.label}” of “{box.handle.title}” is not saved. {reason}")
            st.warning(where, icon=":material/warning:")
            st.code(str(value), language=None, wrap_lines=True)
            with st.container(horizontal=True):
                if st.button("Save this instead", f"insist-{name}"):
                    this.save(name, box, value, insist=True)
                    st.rerun()
                if st.button("Discard it", f"discard-{name}"):
                    del this.unsaved[name]
                    this.revisions[name] += 1
                    st.rerun()
