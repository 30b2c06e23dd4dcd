"""The menu that adds a slide: a new one, or a step of another lesson."""

from copy import deepcopy
from functools import lru_cache

import streamlit as st

from gdssl_core.common.errors import InputError
from gdssl_core.lessons.catalogue import SHIPPED, lesson_files
from gdssl_core.lessons.drafts import Checked, Draft, Slide, check
from gdssl_core.readers.files import File
from pages.panels.builder.editor import action, select
from pages.panels.builder.fields import KINDS, ONLY_IN_ASSIGNMENTS
from pages.parts import my_lectures, vote_room
from pages.parts.text import literal

MENU = "add-menu"
WITHHELD = "A class is voting on this. Try again after its reveal."
# A task that the solver marks is easier to change than to begin.
_NUMBER = {
    "scene": "nodes=07A.38x.25x.56x.91B&walk_from=c",
    "show": "bare_table",
    "question": "What is the degree of node c?",
    "answer": "node_degree",
    "tolerance": "0.02",
}
_CHALLENGE = {
    "scene": "data=wine",
    "show": "mistakes",
    "goal": "Gain the teacher 5 percentage points with one more label.",
    "met": "teacher >= before.teacher + 5% and edited = 1 and labelled = before.labelled + 1",
    "controls": "edits",
    "hint": "Click in the largest patch of crosses.",
    "result": "The teacher was right on {{before.teacher}}, and now on {{teacher}}.",
}
# By its button's label: the kind of a new slide, and the fields that it starts with.
BLANKS: dict[str, tuple[str, dict[str, str]]] = {
    "Text": ("slide", {}),
    "Image": ("slide", {"image": ""}),
    "Figure": ("slide", {"scene": "data=moons", "show": "propagation"}),
    KINDS["choice"]: ("choice", {}),
    KINDS["number"]: ("number", _NUMBER),
    KINDS["written"]: ("written", {}),
    KINDS["challenge"]: ("challenge", _CHALLENGE),
}
_checked = lru_cache(maxsize=100)(check)


def servers_lessons() -> dict[str, Checked]:
    """Those that a visitor may copy. An assignment of the server's lecturer is private."""
    found = {}
    for name, path in lesson_files().items():
        try:
            checked = _checked(File.open(path))
        except InputError:
            # The list of lessons reports it.
            continue
        if checked.lesson and (path.parent == SHIPPED or not checked.lesson.is_assignment):
            found[name] = checked
    return found


def copy_of(name: str, places: list[int] | None = None) -> Draft:
    """One of `servers_lessons`, or some of its steps, with nothing that a student may not see."""
    if not (found := servers_lessons().get(name)) or not found.lesson:
        raise InputError("This server no longer has that lesson.")
    places = [at for at in range(len(found.steps)) if places is None or at in places]
    withheld = vote_room.withheld_steps(found.lesson)
    if any(found.lesson.steps[at] in withheld for at in places):
        raise InputError(WITHHELD)
    # Comments are the author's own.
    head, *slides = (
        Slide(one.title, dict(one.fields))
        for one in [found.draft.head, *(found.draft.slides[at] for at in places)]
    )
    if lesson_files()[name].parent != SHIPPED:
        for slide in slides:
            slide.put("solution", "")
    return Draft(head, slides)


def _insert(name: str, after: int, slides: list[Slide]) -> None:
    def insert(draft: Draft) -> int:
        at = min(after + 1, len(draft.slides))
        for slide in reversed(slides):
            draft.add(at, slide)
        return at

    st.session_state[MENU] = False
    select(my_lectures.edit(name, insert))


@action
def _add_blank(name: str, after: int, label: str) -> None:
    kind, fields = BLANKS[label]
    slide = Slide(label if kind != "slide" else "New slide", dict(fields))
    slide.become(kind, in_assignment=True)
    _insert(name, after, [slide])


@action
def _add_step(name: str, after: int, source: tuple[bool, str], at: int) -> None:
    is_own, lesson = source
    if is_own:
        _insert(name, after, deepcopy(my_lectures.checked(lesson).draft.slides[at : at + 1]))
    else:
        _insert(name, after, copy_of(lesson, [at]).slides)


def blank_buttons(name: str, after: int, *, in_assignment: bool, place: str = "menu") -> None:
    with st.container(horizontal=True, gap="xsmall"):
        for label, (kind, _) in BLANKS.items():
            if in_assignment or kind not in ONLY_IN_ASSIGNMENTS:
                st.button(label, f"{place}-{label}", None, _add_blank, (name, after, label))


def _steps(name: str, after: int) -> None:
    drafts = {(False, key): found.draft for key, found in servers_lessons().items()}
    drafts |= {(True, key): one for key, one in my_lectures.drafts().items() if one and key != name}
    source = st.selectbox(
        "Or a step of a lesson",
        drafts,
        None,
        lambda key: ("Yours: " if key[0] else "") + drafts[key].title,
        placeholder="Choose a lesson",
    )
    with st.container(gap=None, key="steps-to-add"):
        for at, slide in enumerate(drafts[source].slides if source else ()):
            label, arguments = literal(slide.title), (name, after, source, at)
            st.button(
                label,
                f"step-{at}",
                None,
                _add_step,
                arguments,
                type="tertiary",
                icon=":material/add:",
            )


def menu(name: str, after: int, *, in_assignment: bool) -> None:
    """A new slide goes after the one at the place `after`."""
    icon = ":material/add:"
    popover = st.popover("Add a slide", key=MENU, on_change="rerun", width="stretch", icon=icon)
    with popover, st.container(width=400):
        blank_buttons(name, after, in_assignment=in_assignment)
        if popover.open:
            _steps(name, after)
