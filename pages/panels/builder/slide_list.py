"""The lecture's slides in order. assets/js/app/entries/slide_list_component.js draws the list."""

from copy import deepcopy
from functools import partial

import streamlit as st

from gdssl_core.browser.bundles import bundle
from gdssl_core.common.wording import counted
from gdssl_core.figures.thumbnails import thumbnail
from gdssl_core.lessons.drafts import IMAGE, Checked, Draft, Slide
from gdssl_core.lessons.steps import Step
from gdssl_core.scene.links import parse
from pages.panels.builder import tasks
from pages.panels.builder.editor import Handle, action, editor, icon_button, select
from pages.panels.builder.fields import KINDS
from pages.parts import inbox, my_lectures

KEY = "slide-list"


def _deleted(name: str) -> list[tuple[int, Slide]]:
    """The slides that this tab has deleted from a lecture, and the place of each."""
    return st.session_state.setdefault("deleted slides", {}).setdefault(name, [])


def _handle(key: str) -> Handle | None:
    return next((handle for handle in editor().handles if handle.key == key), None)


@action
def _open(key: str) -> None:
    if handle := _handle(key):
        select(my_lectures.checked(handle.lecture).draft.place_of(handle.title))


def _move(to: int, draft: Draft, slide: Slide) -> int:
    to = max(0, min(to, len(draft.slides) - 1))
    draft.slides.insert(to, draft.slides.pop(draft.place_of(slide.title)))
    return to


@action
def _drop(key: str, to: int) -> None:
    if handle := _handle(key):
        select(handle.edit(partial(_move, int(to))))


@action
def _shift(handle: Handle, by: int) -> None:
    select(handle.edit(lambda draft, one: _move(draft.place_of(one.title) + by, draft, one)))


@action
def _duplicate(handle: Handle) -> None:
    def copy(draft: Draft, slide: Slide) -> int:
        draft.insert(at := draft.place_of(slide.title) + 1, deepcopy(slide))
        return at

    select(handle.edit(copy))


@action
def _delete(handle: Handle) -> None:
    def take_out(draft: Draft, slide: Slide) -> tuple[int, Slide]:
        return (at := draft.place_of(slide.title)), draft.slides.pop(at)

    _deleted(handle.lecture).append(handle.edit(take_out))
    # Another slide may now take its title.
    handle.title = ""


@action
def _undo(name: str) -> None:
    if deleted := _deleted(name):
        at, slide = deleted[-1]
        my_lectures.edit(name, lambda draft: draft.add(at, slide))
        deleted.pop()
        select(at)


def _picture(step: Step | str, known: dict[int, str], earlier: dict[int, str]) -> str:
    if isinstance(step, str):
        return ""
    link, figure = step.with_variant(0).screen(step.phases[-1])
    if figure or not step.image:
        return figure and thumbnail(figure, parse(link).settings)
    from gdssl_core.lessons.own_images import thumbnail_url  # Slow to import.

    key = hash(step.image.url)
    known[key] = earlier.get(key) or thumbnail_url(step.image.url)
    return known[key]


def _kind(slide: Slide, step: Step | str) -> str:
    if slide.kind == "slide":
        return {"": "Text", IMAGE: "Image"}.get(slide.picture, "Figure")
    if isinstance(step, Step) and step.assigned and (points := step.assigned.points):
        return f"{KINDS[slide.kind]} · {points:g} point{'' if points == 1 else 's'}"
    return KINDS[slide.kind]


def buttons(name: str, handle: Handle | None, at: int, count: int) -> None:
    """For the slide that is open."""
    icon_button("Move up", "arrow_upward", _shift, handle, -1, disabled=at <= 0)
    icon_button("Move down", "arrow_downward", _shift, handle, 1, disabled=at >= count - 1)
    icon_button("Duplicate", "content_copy", _duplicate, handle, disabled=not handle)
    icon_button("Delete", "delete", _delete, handle, disabled=not handle)
    icon_button("Undo the deletion", "undo", _undo, name, disabled=not _deleted(name))


def show(name: str, found: Checked, at: int) -> None:
    earlier, known = st.session_state.get("small images", {}), dict[int, str]()
    slides = [
        {
            "key": editor().handle(name, slide.title).key,
            "title": slide.title,
            "kind": _kind(slide, step),
            "picture": _picture(step, known, earlier),
            "fault": "To mend" if isinstance(step, str) else "",
            "warning": tasks.warning(slide, step),
        }
        for slide, step in zip(found.draft.slides, found.steps, strict=True)
    ]
    st.session_state["small images"] = known
    inbox.listen(KEY, open=_open, move=_drop)
    script = bundle("slide_list_component.js")
    component = st.components.v2.component("slide_list", js=script, isolate_styles=False)
    component(
        key=KEY,
        data={
            "key": KEY,
            "slides": slides,
            "open": at,
            "done": inbox.done(),
            "isBusy": tasks.is_busy(),
        },
    )
    if found.draft.is_assignment:
        assigned = [one.assigned for one in found.steps if isinstance(one, Step) and one.assigned]
        total = sum(one.points for one in assigned)
        st.caption(f"{counted(len(assigned), 'task')}. Points in all: {total:g}.")
