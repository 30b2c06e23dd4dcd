"""Marks work on an assignment's tasks, by solving each student's own problem again."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from gdssl_core.common import progress
from gdssl_core.common.errors import InputError
from gdssl_core.lessons import step_ids
from gdssl_core.lessons.answers import MAX_WRITTEN_LENGTH
from gdssl_core.lessons.expressions import Scenes, excerpt
from gdssl_core.lessons.grading.handed_in import printable, quoted
from gdssl_core.lessons.result_code import Submission
from gdssl_core.lessons.steps import Lesson, Link, Step
from gdssl_core.lessons.students import variant_of

Answer = int | str | Link
_ANSWER_TYPES = {"challenge": dict, "choice": int, "number": str, "written": str}
CHANGED = "The task has changed since this work was done."


class Mark(NamedTuple):
    """One student's result on one task."""

    given: str = ""
    is_right: bool = False
    right: str = ""
    # Why the answer could not be marked.
    fault: str = ""


class Marked(NamedTuple):
    # One for each of today's tasks.
    marks: list[Mark]
    # Answers to tasks that the assignment does not have.
    strays: int


def kind_of(task: Step) -> str:
    assert task.assigned is not None
    return task.assigned.kind


def points_of(task: Step) -> float:
    assert task.assigned is not None
    return task.assigned.points


def _cut(text: str) -> str:
    return printable(text if len(text) <= MAX_WRITTEN_LENGTH else f"{text[:MAX_WRITTEN_LENGTH]}…")


def _as_text(step: Step, answer: Answer) -> str:
    if isinstance(answer, int):
        is_choice = 1 <= answer <= len(step.choices)
        return step.choices[answer - 1].text if is_choice else excerpt(str(answer))
    if isinstance(answer, str):
        return _cut(answer.strip())
    return _cut("&".join(f"{key}={value}" for key, value in sorted(answer.items())) or "no change")


def _right_answer(problem: Step, scenes: Scenes) -> str:
    """A challenge has many, and the student's own shows one."""
    assert problem.assigned is not None
    if number := problem.assigned.number:
        if math.isnan(value := number.value(scenes)):
            raise InputError("This student's problem has no answer.")
        return f"{100 * value:.4g}%" if number.is_percentage else f"{value:.6g}"
    if problem.choices:
        if not (right := problem.right_choices(scenes)):
            raise InputError("No choice is right in this student's problem.")
        return " or ".join(problem.choices[at].text for at in right)
    return ""


def _is_right(problem: Step, scenes: Scenes, answer: Answer) -> bool:
    assert problem.assigned is not None
    is_no_choice = isinstance(answer, int) and not 1 <= answer <= len(problem.choices)
    if is_no_choice or not isinstance(answer, _ANSWER_TYPES[kind_of(problem)]):
        raise InputError("The code holds an answer that no page gives.")
    if isinstance(answer, int):
        return answer - 1 in problem.right_choices(scenes)
    if isinstance(answer, str):
        return bool((number := problem.assigned.number) and number.accepts(answer, scenes))
    return problem.is_met_by(answer)


def _mark(problem: Step, scenes: Scenes, answer: Answer) -> Mark:
    given = _as_text(problem, answer)
    try:
        if not given:
            return Mark()
        return Mark(given, _is_right(problem, scenes, answer), _right_answer(problem, scenes))
    except InputError as error:
        return Mark(given, fault=_cut(str(error)))
    except Exception as error:
        # A code can be written by hand, and no one student's may cost the class its marks.
        return Mark(given, fault=f"The solver failed with {quoted(repr(error))}.")


def _hashable(answer: Answer) -> Hashable:
    return answer if isinstance(answer, int | str) else tuple(sorted(answer.items()))


class Assignment:
    """A lesson's tasks, and the forms that they had in earlier copies of it."""

    def __init__(self, lesson: Lesson, earlier: Iterable[Lesson] = ()) -> None:
        if not lesson.tasks:
            raise InputError(f"{quoted(lesson.title)} is no assignment, or has no task.")
        self.lesson, self.tasks = lesson, lesson.tasks
        # For today's lesson and then each copy, by id: a task, and its place among today's.
        self._forms: list[dict[str, tuple[Step, int | None]]] = [
            {task.id: (task, at) for at, task in enumerate(self.tasks)}
        ]
        titles = {task.title: at for at, task in enumerate(self.tasks)}
        for copy in earlier:
            kept = {task.title for task in copy.tasks}
            # A task with a new title is known by its place, if no other has left or joined.
            is_aligned = len(copy.tasks) == len(self.tasks)
            retitled = {at for title, at in titles.items() if is_aligned and title not in kept}
            self._forms.append(
                {
                    task.id: (task, titles.get(task.title, at if at in retitled else None))
                    for at, task in enumerate(copy.tasks)
                }
            )

    @property
    def points(self) -> float:
        return sum(map(points_of, self.tasks))

    def owns(self, submission: Submission) -> bool:
        """Whether it is work on this assignment, whose file may have had another name then."""
        known = sum(
            any(step_ids.matching(recorded, form) for form in self._forms)
            for recorded in submission.work
        )
        return submission.name == self.lesson.name or 2 * known > len(submission.work)

    def _sorted_work(
        self, submission: Submission
    ) -> tuple[dict[int, tuple[Step, Answer]], list[str]]:
        """By a task's place, the form that was answered and the answer. And the ids of the rest."""
        ranked, strays = [], []
        for recorded, answer in submission.work.items():
            parts = step_ids.parts_of(recorded)
            # Under the file's present name, as `matching` follows a rewording only within one file.
            renamed = parts and "-".join(parts._replace(lesson=step_ids.digest(self.lesson.name)))
            for age, form in enumerate(self._forms):
                if found := step_ids.matching(renamed or "", form):
                    # A copy of a task takes no answer from its twin.
                    for one in [renamed] if renamed in found else found:
                        ranked.append(((age, one != renamed), *form[one], answer))
                    break
            else:
                strays.append(recorded)
        work: dict[int, tuple[Step, Answer]] = {}
        for _, task, at, answer in sorted(ranked, key=lambda one: one[0]):
            if at is not None:
                work.setdefault(at, (task, answer))
        return work, strays

    def answered(self, submission: Submission) -> set[int]:
        return set(self._sorted_work(submission)[0])

    def mark(self, submissions: Sequence[Submission]) -> list[Marked]:
        """Each problem is set up once, and each distinct answer to it is solved once."""
        results, titles = [], [step_ids.digest(task.title) for task in self.tasks]
        forms: dict[int, Step] = {}
        waiting = defaultdict(list)
        for submission in submissions:
            work, strays = self._sorted_work(submission)
            stray_titles = [parts and parts.title for parts in map(step_ids.parts_of, strays)]
            marks = [Mark(fault=CHANGED) if one in stray_titles else Mark() for one in titles]
            results.append(Marked(marks, sum(one not in titles for one in stray_titles)))
            for at, (task, answer) in work.items():
                forms[id(task)] = task
                waiting[at, id(task), variant_of(task, submission.student)].append((marks, answer))
        for key in progress.counted(sorted(waiting), len(waiting), "Problems solved"):
            at, form, variant = key
            problem = forms[form].with_variant(variant)
            scenes, known = problem.scenes(problem.link(revealed=True)), dict[Hashable, Mark]()
            for marks, answer in waiting[key]:
                if (alike := _hashable(answer)) not in known:
                    known[alike] = _mark(problem, scenes, answer)
                marks[at] = known[alike]
        return results
