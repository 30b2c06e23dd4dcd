"""The files that an export makes of a lesson."""

import base64
import json
import warnings
import zlib

from gdssl_core.export.html import frame
from gdssl_core.export.html.packed_files import FOLDER, Files, unpacked
from gdssl_core.export.html.packs import Packs
from gdssl_core.export.site.earlier_site import carry_over
from gdssl_core.export.site.lessons import LessonWriter
from gdssl_core.lessons.course import Course
from tests.support.lessons import read


def unpacked_text(text):
    return json.loads(zlib.decompress(base64.b64decode(text)))


def write(folder, files):
    (folder / FOLDER).mkdir(exist_ok=True)
    for path, text in files.on_disk().items():
        (folder / path).write_text(text, encoding="utf-8")


def export(folder, text, earlier=(), *, as_version_0_1=False):
    """The lessons of a site alone. Gives its course, and the warnings."""
    lesson, files = read(text), Files()
    course = Course({"my": lesson}, map(read, earlier))
    with warnings.catch_warnings(record=True, action="always") as said:
        carry_over(folder, course)
    entry, spec = LessonWriter(files, Packs(), wait=False).lesson("my", lesson), course.spec()
    write(folder, files)
    if as_version_0_1:
        steps = unpacked(folder / entry["file"])
        for step, written in zip(lesson.steps, steps, strict=True):
            written["key"] = step.key
            del written["id"]
        entry["file"], spec = files.add("lesson", steps), {}
    catalogue = files.add("catalogue", {"lessons": [entry], "course": spec})
    write(folder, files)
    page = frame.frame("index", "Start", catalogue, head="", end="")
    (folder / "index.html").write_text(page, encoding="utf-8")
    return course, [str(warning.message) for warning in said]
