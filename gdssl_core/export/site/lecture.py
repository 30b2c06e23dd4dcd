"""One lesson as a site of one file, to upload to a web host or a course system."""

from contextlib import suppress

from gdssl_core.common.errors import InputError
from gdssl_core.export.html.catalogue import catalogue
from gdssl_core.export.html.frame import single_file
from gdssl_core.export.html.packed_files import Files
from gdssl_core.export.html.packs import Packs
from gdssl_core.export.site.lessons import LessonWriter
from gdssl_core.figures.registry import draw
from gdssl_core.lessons.course import Course
from gdssl_core.lessons.steps import Lesson


def _has_charts(lesson: Lesson) -> bool:
    for step in lesson.steps:
        for link, figure in map(step.screen, step.phases):
            with suppress(InputError):
                if figure and draw(figure, step.scenes(link).now).has_charts:
                    return True
    return False


def lecture_page(name: str, lesson: Lesson) -> tuple[bytes, list[str]]:
    """The page, and what its author should know, such as a screen that only the app can show."""
    files, packs, warnings = Files(), Packs(), list[str]()
    entry = LessonWriter(files, packs, wait=False, warn=warnings.append).lesson(name, lesson)
    known = catalogue(files) | {
        "lessons": [entry],
        "onlyLesson": True,
        "packs": packs.write(files),
        "course": Course({name: lesson}).spec(),
    }
    page = single_file("lessons", lesson.title, known, files, with_plotly=_has_charts(lesson))
    return page, warnings
