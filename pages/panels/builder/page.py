"""The builder's page: the lecture's bar, its slides, and one slide's boxes and preview."""

from functools import partial

import streamlit as st

from gdssl_core.common.errors import InputError
from gdssl_core.lessons.drafts import UNTITLED, Checked, Draft, Slide
from gdssl_core.lessons.sections import HEAD
from gdssl_core.lessons.steps import Step
from gdssl_core.scene.settings import TABLE
from pages.panels.builder import adding, fields, lectures, outputs, preview, slide_list, tasks
from pages.panels.builder.editor import (
    Form,
    Part,
    action,
    editor,
    icon_button,
    save_boxes,
    show_unsaved,
)
from pages.panels.class_vote import ClassVote
from pages.parts import downloads, gestures, my_lectures, page_content, state
from pages.parts.streamlit_internals import app_styles
from pages.parts.text import literal

ASSIGNMENT = "Students hand in their work, each task has points, and no answer is revealed."
FILE_NAME = "Students' work is recorded under this name, so keep it once they have begun."
FIRST_SLIDE = (
    "Add a first slide. Or find a picture on any other page, and press **Add to my lecture** there."
)


@action
def _rename(name: str, key: str) -> None:
    new = my_lectures.rename(name, st.session_state[key])
    for handle in editor().handles:
        if handle.lecture == name:
            handle.lecture = new


def _details(name: str, form: Form) -> None:
    def retitle(_: Draft, head: Slide, title: str) -> None:
        head.put("title", title.strip() or UNTITLED)

    with st.popover("Rename", type="tertiary"), st.container(width=360):
        form.line("The lecture's title", Part("title", lambda head: head.fields["title"], retitle))
        form.line("Summary", "summary", help="For its card in the list of lessons.")
        key = f"name-{name}"
        st.text_input(
            "File name", name, key=key, help=FILE_NAME, on_change=_rename, args=(name, key)
        )


def _assignment_switch(form: Form) -> None:
    def switch(draft: Draft, _: Slide, is_on: bool) -> None:
        draft.set_assignment(is_on)

    form.box(
        "Assignment",
        Part("assignment", lambda head: Draft(head).is_assignment, switch),
        partial(st.toggle, help=ASSIGNMENT),
    )


def _bar(name: str | None, found: Checked | None) -> None:
    title = found.draft.title if found else "Build a lecture"
    page_content.set_title(title)
    with st.container(key="builder-bar", horizontal=True, vertical_alignment="center", gap="small"):
        icon_button("All lessons", "arrow_back", action(state.adopt), {})
        st.title(literal(title), anchor=False, width="stretch")
        if name and found:
            form = Form(editor().handle(name, HEAD), found.draft.head)
            _details(name, form)
            lectures.menu()
            _assignment_switch(form)
            with st.container(horizontal=True, gap="xsmall", width="content"):
                outputs.buttons(name, is_assignment=found.draft.is_assignment)


def _slides(name: str, found: Checked) -> None:
    draft, count = found.draft, len(found.steps)
    at = min(state.get("step"), count) - 1
    form = Form(editor().handle(name, draft.slides[at].title), draft.slides[at]) if count else None
    with st.container(key="builder"):
        listed, boxes, previewed = (
            st.container(key=f"builder-{part}", gap="xsmall")
            for part in ("list", "boxes", "preview")
        )
    with listed:
        adding.menu(name, at, in_assignment=draft.is_assignment)
        with st.container(horizontal=True, horizontal_alignment="distribute", gap=None):
            slide_list.buttons(name, form.handle if form else None, at, count)
            outputs.present_from(name, max(at, 0))
        slide_list.show(name, found, at)
        tasks.vary_all_button(name, found)
        if draft.is_assignment:
            st.button(
                "Mark a class",
                on_click=action(gestures.ask_for_page),
                args=("marks",),
                width="stretch",
            )
    if form is None:
        with boxes:
            st.markdown(FIRST_SLIDE)
            adding.blank_buttons(name, at, in_assignment=draft.is_assignment, place="first")
        return
    step = found.steps[at]
    with boxes:
        fields.show(
            form, step if isinstance(step, Step) else None, in_assignment=draft.is_assignment
        )
    with previewed:
        fault = st.container(gap=None)
        # While a slide is faulty, as it often is in mid-sentence, its last sound preview stays.
        handle, shown = st.session_state.get("last preview", (None, None))
        if sound := step if isinstance(step, Step) else preview.stand_in(form.slide, draft):
            st.session_state["last preview"] = handle, shown = form.handle, sound
        if isinstance(step, str):
            fault.warning(literal(fields.in_plain_words(step)), icon=":material/build:")
        if handle is form.handle:
            preview.show(form, shown)


def _end_presenting() -> None:
    """A presentation that began here also ends here."""
    was_presenting = state.get("presenting")
    for name in ("presenting", "lesson", "prediction"):
        state.parameters().pop(TABLE[name].key, None)
    if was_presenting:
        st.rerun()


def show() -> None:
    _end_presenting()
    save_boxes()
    st.html(app_styles("builder.css"))
    name, found, damage = my_lectures.current(), None, ""
    try:
        found = my_lectures.checked(name) if name else None
    except InputError as error:
        damage = str(error)
    _bar(name, found)
    notices, body, foot = (st.container(gap="xsmall") for _ in range(3))
    with foot:
        lectures.how_long_kept(name)
        if (vote := ClassVote("")).room:
            vote.pause()
            vote.menu()
    with notices:
        if name and damage:
            st.error(literal(damage), icon=":material/error:")
            downloads.button(
                "Download it as it is", (my_lectures.store().folder / name).read_bytes, name
            )
        show_unsaved()
        tasks.show_waiting()
    with body:
        if name and found:
            _slides(name, found)
        else:
            with st.container(width=720):
                lectures.show()
    # A notice above the boxes would move them under a click.
    if refusal := editor().refusal:
        st.toast(literal(refusal), icon=":material/error:", duration="long")
        editor().refusal = ""
    if name and found:
        outputs.open_if_wanted(name)
        tasks.do_next_job()
