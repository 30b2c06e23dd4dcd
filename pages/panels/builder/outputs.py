"""What is done with a lecture: presenting it, and making its file, its slides or its site."""

from dataclasses import dataclass, field
from pathlib import PurePath

import streamlit as st

from gdssl_core.common.errors import InputError
from gdssl_core.common.wording import counted
from gdssl_core.export.html.deck import deck_page
from gdssl_core.lessons.drafts import Checked
from gdssl_core.lessons.steps import Lesson
from pages.panels.builder import tasks
from pages.panels.builder.editor import action, editor, icon_button, select
from pages.panels.builder.fields import in_plain_words
from pages.parts import downloads, figures, my_lectures, state, vote_room
from pages.parts.downloads import Download
from pages.parts.my_lectures import OWN
from pages.parts.text import literal

SAVE, SITE = "Save as a file", "Put on a site"
PRINTS = ("Slides", "Slides with notes")
WANTED = "builder's output"


@dataclass
class _Output:
    kind: str
    # All that follows is made once, by the first run that gets so far.
    file: Download | None = None
    advice: str = ""
    warnings: list[str] = field(default_factory=list)


def _sound(found: Checked) -> Lesson:
    if found.lesson is None:
        select(next((at for at, one in enumerate(found.steps) if isinstance(one, str)), 0))
        raise InputError(in_plain_words(found.fault))
    return found.lesson


@action
def _present(name: str, step: int = 1) -> None:
    lesson = _sound(my_lectures.checked(name))
    my_lectures.choose(name)
    phase = lesson.steps[(step := min(step, len(lesson.steps))) - 1].phases[0]
    state.adopt({"lesson": OWN, "step": str(step), "phase": phase, "present": "1", "build": "1"})


@action
def _try(name: str) -> None:
    _sound(my_lectures.checked(name))
    my_lectures.choose(name)
    state.adopt({"lesson": OWN})


@action
def _want(name: str, kind: str = "") -> None:
    if kind != SAVE:
        _sound(my_lectures.checked(name))
    st.session_state[WANTED] = _Output(kind or st.session_state["print"])


def buttons(name: str, *, is_assignment: bool) -> None:
    st.menu_button("Print", PRINTS, key="print", on_click=_want, args=(name,))
    for kind in (SAVE, SITE):
        st.button(kind, on_click=_want, args=(name, kind))
    if is_assignment:
        st.button("Try it", help="As a student.", on_click=_try, args=(name,), type="primary")
    else:
        st.button("Present", on_click=_present, args=(name,), type="primary")


def present_from(name: str, at: int) -> None:
    icon_button("Present from here", "play_arrow", _present, name, at + 1)


def _make(output: _Output, name: str) -> None:
    found, stem = my_lectures.checked(name), PurePath(name).stem
    output.warnings = tasks.warnings(found)
    if output.kind == SAVE:
        content = my_lectures.store().open(name).content
        output.advice = "It is an ordinary lesson file, which **My lectures** loads again."
        if found.draft.is_assignment:
            output.advice += " It holds the answers. Keep it, and its name, to mark by."
        if found.fault:
            output.warnings.append(
                f"Only the builder can open it so far. {in_plain_words(found.fault)}"
            )
        output.file = Download(f"Download {name}", lambda: content, name)
        return
    lesson = _sound(found)
    if vote_room.withheld_steps(lesson):
        raise InputError("A class is voting on one of these questions. Try again after its reveal.")
    if output.kind == SITE:
        from gdssl_core.export.site.lecture import lecture_page  # Slow to import.

        page, warnings = lecture_page(lesson.name, lesson)
        output.warnings += warnings
        output.advice = (
            "This one file is the whole site. Upload it to any web host or course system."
        )
        if lesson.is_assignment:
            output.advice += " Save the lesson's file too: marking needs its tasks as they are now."
        elif any(step.notes for step in lesson.steps):
            output.advice += " Students can read your speaker's notes there."
        output.file = Download(f"Download {stem}.html", lambda: page, f"{stem}.html")
    else:
        page = deck_page([lesson], with_notes=output.kind == PRINTS[1], draw=figures.draw)
        output.advice = "Open the file in a browser, and press its Print button to get a PDF."
        label = f"Download the {counted(len(lesson.screens), 'slide')}"
        output.file = Download(label, lambda: page, f"{stem}-slides.html")


def _forget() -> None:
    st.session_state.pop(WANTED, None)


def _offer(output: _Output) -> None:
    assert output.file is not None
    for warning in output.warnings:
        st.warning(literal(warning), icon=":material/warning:")
    st.markdown(output.advice)
    downloads.exports(output.file)


def open_if_wanted(name: str) -> None:
    """Call it below the page."""
    if (output := st.session_state.get(WANTED)) is None:
        return
    try:
        if output.file is None:
            _make(output, name)
    except InputError as error:
        _forget()
        editor().refusal = str(error)
        st.rerun()
    st.dialog(output.kind, on_dismiss=_forget)(_offer)(output)
