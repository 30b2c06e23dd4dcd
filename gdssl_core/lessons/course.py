"""Every step on which a student's work counts: today's, and those of earlier copies of a lesson."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from gdssl_core.lessons import step_ids
from gdssl_core.lessons.answers import MAX_WRITTEN_LENGTH, TYPED_NUMBER
from gdssl_core.lessons.result_code import MAX_CODE_LENGTH
from gdssl_core.lessons.steps import Lesson, Step
from gdssl_core.lessons.students import MAX_ID_LENGTH


class CourseStep(NamedTuple):
    """A marked step, with the name of its lesson."""

    lesson: str
    step: Step
    # Only an earlier copy of the lesson has it.
    is_retired: bool = False


def _task_spec(number: int, step: Step) -> dict[str, Any]:
    assert step.assigned is not None
    task = step.assigned
    of_its_kind: dict[str, dict[str, Any]] = {
        "number": {"tolerance": task.tolerance, "pattern": TYPED_NUMBER},
        "written": {"longest": MAX_WRITTEN_LENGTH},
    }
    return of_its_kind.get(task.kind, {}) | {
        "id": step.id,
        "title": step.title,
        "step": number,
        "phases": step.phases,
        "kind": task.kind,
        "points": task.points,
        "worth": task.worth,
        "variants": len(task.variants),
    }


def _assignment_spec(name: str, lesson: Lesson) -> dict[str, Any]:
    """Any visitor gets it, so it holds nothing of an answer."""
    return {
        "lesson": name,
        # A visitor's own file has a name in links that no folder of lessons would give it.
        "name": lesson.name if name.startswith(".") else name,
        "title": lesson.title,
        "longestId": MAX_ID_LENGTH,
        "tasks": [_task_spec(at, step) for at, step in enumerate(lesson.steps, 1) if step.assigned],
    }


class Course:
    def __init__(self, lessons: Mapping[str, Lesson], earlier: Iterable[Lesson] = ()) -> None:
        self.lessons = lessons
        # By id. Two files with one name and the same step share an id.
        self.tasks: dict[str, list[CourseStep]] = defaultdict(list)
        # Version 1 of the code and of a browser's progress names a step by its key.
        self.ids_by_key: dict[str, list[str]] = defaultdict(list)
        for name, lesson in lessons.items():
            for step in lesson.marked_steps:
                self.tasks[step.id].append(CourseStep(name, step))
                self.ids_by_key[step.key].append(step.id)
        for lesson in earlier:
            for step in lesson.marked_steps:
                if not self.find(step.id):
                    self.tasks[step.id].append(CourseStep(lesson.name, step, is_retired=True))
                self.add_key(step.key, [step.id])

    def add_key(self, key: str, earlier_ids: Iterable[str]) -> None:
        if ids := [found for one in earlier_ids for found in self.find(one)]:
            self.ids_by_key.setdefault(key, list(dict.fromkeys(ids)))

    def find(self, recorded: str) -> list[str]:
        """The ids of the steps that work recorded under an id or a key belongs to."""
        return self.ids_by_key.get(recorded) or step_ids.matching(recorded, self.tasks)

    def changed_step(self, recorded: str) -> CourseStep | None:
        """Finds the step that has the title of the recorded one, but another task."""
        old = step_ids.parts_of(recorded)
        for step_id, (task, *_) in self.tasks.items():
            new = step_ids.parts_of(step_id)
            if old and new and (old.lesson, old.title) == (new.lesson, new.title):
                return task
        return None

    def spec(self) -> dict[str, Any]:
        """What a browser needs to keep a student's progress, and to write their code."""
        ids: dict[str, list[str]] = {"questions": [], "challenges": [], "retired": []}
        for step_id, (task, *_) in self.tasks.items():
            kind = "challenges" if task.step.challenge else "questions"
            ids["retired" if task.is_retired else kind].append(step_id)
        assignments = [
            _assignment_spec(*one) for one in self.lessons.items() if one[1].is_assignment
        ]
        about = {"idsByKey": dict(self.ids_by_key), "longest": MAX_CODE_LENGTH}
        return {**ids, **about, "assignments": assignments}
