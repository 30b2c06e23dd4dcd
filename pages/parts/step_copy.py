"""What "Add to my lecture" takes from a lesson's screen: its whole step, from the lesson's file."""

from functools import partial

from gdssl_core.lessons.drafts import check

from gdssl_core.common.errors import InputError
from gdssl_core.lessons.catalogue import SHIPPED, lesson_files
from gdssl_core.lessons.picture_slides import as_it_stands
from gdssl_core.lessons.steps import Lesson, Step
from gdssl_core.readers.files import File
from pages.parts import my_lectures, page_picture, state, vote_room
from pages.parts.page_picture import NewSlide

WITHHELD = "A class is voting on this step. You can add it once the answer is revealed."
CHANGED = "This lesson has just been edited. Reload the page, and add the step again."
OWN_SETTINGS = "It has the lesson's own settings, on which its task depends."


def offer(name: str, lesson: Lesson, step: Step, phase: str) -> None:
    """An assignment's screens get no button, as its file holds every student's answers."""
    if not lesson.is_assignment:
        page_picture.current().make = partial(_copy, name, step, phase)


def _copy(name: str, step: Step, phase: str, pose: str) -> NewSlide:
    path, own = lesson_files().get(name), my_lectures.current()
    found = check(File.open(path)) if path else my_lectures.checked(own) if own else None
    if not (found and found.lesson) or found.lesson.is_assignment or step not in found.lesson.steps:
        raise InputError(CHANGED)
    if step in vote_room.withheld_steps(found.lesson):
        raise InputError(WITHHELD)
    fields = dict(found.draft.slides[found.lesson.steps.index(step)].fields)
    if path and path.parent != SHIPPED:
        # The server's lecturer has shown it to no student.
        fields.pop("solution", None)
    changed = as_it_stands(step, phase, state.parameters(), pose)
    return NewSlide(step.title, fields | (changed or {}), OWN_SETTINGS if changed is None else "")
