"""From a class's codes to the gradebook."""

from typing import NamedTuple

import streamlit as st

from gdssl_core.common.errors import InputError
from gdssl_core.lessons import catalogue
from gdssl_core.lessons.file_format import name_of
from gdssl_core.lessons.grading.handed_in import quoted
from gdssl_core.lessons.grading.roster import ROSTERS
from gdssl_core.lessons.grading.tasks import Assignment
from gdssl_core.lessons.steps import Lesson
from gdssl_core.readers.files import ReadOptions
from gdssl_core.readers.notes import CONTROLS, EXPANDER_TITLE
from gdssl_core.server.uploads import class_marks
from gdssl_core.server.uploads.store import StoredFile
from pages.panels import class_results, uploaded_files
from pages.parts import my_lectures, slide, text, uploads
from pages.parts.streamlit_internals import app_styles

SLOTS = {
    "class-list": "The codes: a table with a row for each student, or a zip of their submissions",
    "class-roster": f"A roster, if that lacks their ids: {ROSTERS}",
}
LESSON_SLOT = "class-assignment"
WHAT_TO_DO = (
    "Download your students' codes from Moodle, Canvas or a form, and drop the file here. You get "
    "a grade for each student, and a file for your gradebook."
)


class Offer(NamedTuple):
    lesson: Lesson
    is_own: bool

    @property
    def earlier(self) -> list[Lesson]:
        """Those in the server's own folder are as private as its assignments."""
        paths = [] if self.is_own else sorted(catalogue.SHIPPED.glob("earlier/**/*.ini"))
        return [
            catalogue.load_lesson(one) for one in paths if name_of(one.name) == self.lesson.name
        ]


def _offers() -> dict[str, Offer]:
    """Never an assignment of the server's own folder: a student could try answers against it."""
    offers = {
        f"{lesson.title} (yours: {name})": Offer(lesson, is_own=True)
        for name, lesson in my_lectures.all().items()
    }
    for path in catalogue.lesson_files().values():
        if path.parent == catalogue.SHIPPED:
            lesson = catalogue.load_lesson(path)
            offers[lesson.title] = Offer(lesson, is_own=False)
    return {label: offer for label, offer in offers.items() if offer.lesson.tasks}


def _likeliest(offers: dict[str, Offer], outline: class_marks.ClassOutline) -> int | None:
    """The place of the assignment that has most of the tasks in the codes."""
    counts = []
    for offer in offers.values():
        assignment = Assignment(offer.lesson, offer.earlier)
        work = list(filter(assignment.owns, outline.samples))
        answered = sum(len(assignment.answered(one)) for one in work)
        counts.append((answered, offer.lesson.name == outline.samples[0].name))
    return counts.index(max(counts)) if counts and max(counts)[0] else None


def _load_assignment() -> None:
    """Moves the file to this browser's lectures, and says if it has a fault."""
    given = uploads.store().get(LESSON_SLOT)
    assert given is not None
    try:
        my_lectures.load(given.files[0].open())
    finally:
        uploads.remove(given.files[0])
    Assignment(my_lectures.lesson())


def _ask_files() -> list[StoredFile]:
    files: dict[str, StoredFile] = {}
    for column, (slot, label) in zip(st.columns(2), SLOTS.items(), strict=True):
        with column:
            uploads.uploader(label, slot)
            if record := uploads.store().get(slot):
                file = record.files[0]
                uploaded_files.remove_button(file, " again" if file in files.values() else "")
                files[slot] = file
    st.caption(uploaded_files.how_long_kept())
    return list(files.values()) if "class-list" in files else []


def _ask_options(file: StoredFile) -> ReadOptions:
    with st.expander(EXPANDER_TITLE), st.container(horizontal=True):
        encoding, sheet = (
            st.text_input(CONTROLS[name], key=f"class-{name}-{file.path.name}").strip() or None
            for name in ("encoding", "sheet")
        )
    return ReadOptions(encoding=encoding, sheet=sheet)


def _show_marks(files: list[StoredFile], options: ReadOptions) -> None:
    outline, offers = uploads.read("class-outline", class_marks.outline, files, options), _offers()
    picture, aside = st.columns([3, 2], gap="medium")
    # Each choice starts afresh with other files.
    key = "-".join(file.path.name for file in files)
    with aside.container(horizontal=True):
        likeliest = _likeliest(offers, outline)
        label = st.selectbox("Assignment", offers, likeliest, key=f"assignment-{key}-{likeliest}")
        at = outline.titles.index(outline.id_column)
        column = st.selectbox("Column of ids", outline.titles, at, key=f"ids-{key}-{options}")
    if label is None:
        with picture:
            name = text.literal(quoted(outline.samples[0].name))
            st.info(f"These codes are for {name}. Load its file, as the students had it.")
            uploads.uploader("The assignment's lesson file", LESSON_SLOT, _load_assignment)
        return
    offer = offers[label]
    work = options, column, offer.lesson, offer.earlier
    grades = uploads.read("class-marks", class_marks.grades, files, *work)
    with picture:
        st.markdown(grades.summary)
        for note in grades.notes:
            st.warning(text.literal(note), icon=":material/warning:")
        class_results.missed_tasks(grades)
    with aside.container(gap="xsmall"):
        class_results.offer_files(grades, with_right_answers=offer.is_own)
    class_results.tables(grades)


def main() -> None:
    has_list = bool(uploads.store().get("class-list"))
    slide.plain("Mark a class", "" if has_list else WHAT_TO_DO)
    st.html(app_styles("marks.css"))
    results = st.container()
    if files := _ask_files():
        options = _ask_options(files[0])
        with results:
            fault = st.container()
            try:
                _show_marks(files, options)
            except InputError as error:
                fault.error(text.literal(str(error)), icon=":material/error:")


if __name__ == "__main__":
    main()
