"""The list of lessons, and the box that loads a visitor's own."""

import streamlit as st

from gdssl_core.common.errors import InputError
from gdssl_core.common.wording import message
from gdssl_core.lessons import known_keys
from gdssl_core.lessons.catalogue import (
    SHIPPED,
    earlier_lessons,
    lesson_files,
    load_lesson,
    name_clashes,
    read_own_lesson,
)
from gdssl_core.lessons.course import Course
from gdssl_core.lessons.steps import Lesson
from pages.panels import deck, lesson_step, uploaded_files
from pages.panels.class_vote import ClassVote
from pages.parts import downloads, hand_in, slide, state, text, uploads, vote_room

# The name in links of a visitor's own lesson. No listed file can have it.
OWN = ".own"
EXAMPLE = SHIPPED / "05-teacher.ini"


def find(name: str) -> Lesson:
    if name in (files := lesson_files()):
        return load_lesson(files[name])
    if name != OWN:
        raise InputError(f'This server has no lesson "{name[:60]}". Choose one below.')
    if (record := uploads.in_use("lesson")) is None:
        raise InputError("This link needs a lesson file of your own. Load it below.")
    return uploads.read("used-lesson", read_own_lesson, record.files)


def _load_own() -> None:
    """A file that is no sound lesson is not kept, and leaves the earlier one in place."""
    given = uploads.store().get("lesson")
    assert given is not None
    try:
        uploads.read("lesson", read_own_lesson, given.files)
    except InputError:
        uploads.remove(given.files[0])
        raise
    uploads.use("lesson", given)
    if state.get("lesson") != OWN:
        lesson_step.go(OWN)


def _card(number: int, name: str) -> Lesson | None:
    try:
        lesson = find(name)
    except InputError as error:
        st.error(text.literal(str(error)), icon=":material/error:")
        return None
    st.html(f'<img alt="" src="{lesson.picture}">')
    label = f"**{'Yours' if name == OWN else number} · {text.literal(lesson.title)}**"
    st.button(label, f"open-{name}", on_click=lesson_step.go, args=(name,), type="tertiary")
    if not state.get("presenting"):
        st.markdown(text.literal(lesson.summary))
    return lesson


def _course(lessons: dict[str, Lesson]) -> Course:
    earlier = []
    try:
        earlier = earlier_lessons()
    except InputError as error:
        st.error(text.literal(str(error)), icon=":material/error:")
    course = known_keys.load(Course(lessons, earlier))
    # Nothing of a visitor's own file outlasts it.
    if OWN not in lessons:
        known_keys.save(course)
    return course


def show() -> None:
    slide.plain("Lessons", message("page.lessons"))
    reminder, own = st.container(), uploads.in_use("lesson")
    names, lessons = [*lesson_files(), OWN] if own else [*lesson_files()], {}
    with st.container(key="cards"):
        for number, name in enumerate(names):
            with st.container(key=f"card-{number}", gap=None):
                if lesson := _card(number, name):
                    lessons[name] = lesson
    # A lecture ends here, so this is where its vote is closed.
    if (vote := ClassVote("")).room:
        vote.pause()
        vote.menu()
    if state.get("presenting"):
        return
    for clash in name_clashes().values():
        st.warning(text.literal(clash), icon=":material/warning:")
    hand_in.open_course(_course(lessons).spec())
    with reminder:
        hand_in.save_reminder()
    st.subheader(message("lesson.hand_in"), anchor=False)
    hand_in.show()
    st.subheader("For lecturers", anchor=False)
    deck.show(lessons)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.container():
            uploads.uploader(
                "Load a lesson of your own",
                "lesson",
                _load_own,
                max_upload_size=1,
                help=uploaded_files.how_long_kept(),
            )
        if own:
            uploaded_files.remove_button(own.files[0])
        # The file holds its steps' answers.
        if not vote_room.withheld_steps(load_lesson(EXAMPLE)):
            downloads.button("An example to edit", EXAMPLE.read_bytes, "my-lesson.ini")
