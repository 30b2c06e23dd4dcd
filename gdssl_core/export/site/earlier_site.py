"""What becomes of the work that students did on the site which an export replaces."""

import re
import warnings
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gdssl_core.export.html.packed_files import unpacked
from gdssl_core.lessons.catalogue import HOW_TO_KEEP
from gdssl_core.lessons.course import Course
from gdssl_core.lessons.step_ids import ids_in_lesson, matching, task_digest


def _ids(name: str, steps: list[dict[str, Any]]) -> list[str]:
    """A site of version 0.1 has no ids, but it holds each step's task and title."""
    if "id" in steps[0]:
        return [step["id"] for step in steps]
    told = []
    for step in steps:
        conditions = [step["met"]] if step["met"] else [when for _, when in step["choices"]]
        controls = step["screens"].get("challenge", {}).get("controls", ())
        task = task_digest(step["scene"], step["change"], conditions, controls)
        told.append((task, step["title"], None))
    return ids_in_lesson(name, told)


def _marked_steps(folder: Path, catalogue: dict[str, Any]) -> Iterator[tuple[str, str, str]]:
    """Each step's id, its key if students' work is under that, and its name for a message."""
    for lesson in catalogue["lessons"]:
        steps = unpacked(folder / lesson["file"])
        for step, step_id in zip(steps, _ids(lesson["name"], steps), strict=True):
            if "variants" not in step and (step["choices"] or step["met"]):
                yield step_id, step.get("key", ""), f'Lesson {lesson["name"]}, "{step["title"]}"'


def _warn_of_void_tasks(earlier: list[dict[str, Any]], course: Course) -> None:
    ids = [task.id for lesson in course.lessons.values() for task in lesson.tasks]
    for assignment in earlier:
        for task in assignment["tasks"]:
            if not matching(task["id"], ids):
                warnings.warn(
                    f'Assignment {assignment["name"]}, "{task["title"]}": This task is gone, or '
                    "its scene, variants, choices or controls have changed, so students' work on "
                    f"it is void, and they are asked to do it again. {HOW_TO_KEEP}",
                    stacklevel=1,
                )


def carry_over(folder: Path, course: Course) -> None:
    """Tells `course` of the names that the earlier site gave its steps, and warns of void work."""
    try:
        page = (folder / "index.html").read_text(encoding="utf-8")
        catalogue = unpacked(folder / re.findall(r'data-catalogue="([^"]+)"', page)[0])
        steps = list(_marked_steps(folder, catalogue))
    except (OSError, ValueError, LookupError, zlib.error):
        # There is no earlier site, or too little of one.
        return
    _warn_of_void_tasks(catalogue["course"].get("assignments", []), course)
    for key, ids in catalogue["course"].get("idsByKey", {}).items():
        course.add_key(key, ids)
    for step_id, key, name in steps:
        if key:
            course.add_key(key, [step_id])
        if not course.find(key or step_id):
            warnings.warn(
                f"{name}: This step is gone, or its scene, conditions or controls have changed, so "
                f"students' work on it is void. {HOW_TO_KEEP}",
                stacklevel=1,
            )
