"""What an author should mend in a task, though its file opens."""

from collections import defaultdict

from gdssl_core.common.errors import InputError
from gdssl_core.common.progress import counted
from gdssl_core.figures.registry import chosen_figure
from gdssl_core.lessons.expressions import BEFORE
from gdssl_core.lessons.steps import Step
from gdssl_core.lessons.variants.problems import Problem, problems_of

MOST_LISTED = 5
# The numbers that a figure prints. Those of the By hand table go by its stage.
PRINTED = {
    "weights": {"node_weight"},
    "laplacian": {"node_weight", "node_degree"},
    "step": {"node_degree", "node_step"},
    "solve": {"walk_score"},
    "softmax": {"node_soft_label"},
    "targets": {"node_target"},
    "walks": {"walk_score"},
    "overview": {"teacher", "alone", "taught"},
    "graphs": {"teacher_red_edges", "learner_red_edges"},
    **{name: {"alone", "taught"} for name in ("test_points", "regions")},
    **{name: {"teacher"} for name in ("propagation", "propagated", "mistakes", "doubts")},
    **{
        name: {"teacher", "unprivileged_teacher"}
        for name in ("both_propagations", "both_propagated")
    },
}


def _given_away(problem: Problem) -> list[str]:
    step = problem.step
    assert problem.number is not None
    (_, asked), *others = problem.number.right
    # The screen shows the scene before the step's change.
    if others or not isinstance(asked, str) or (step.change and not asked.startswith(BEFORE)):
        return []
    asked, scene = asked.removeprefix(BEFORE), problem.scenes.before
    if asked in {name.removeprefix(BEFORE) for name in step.text.names | step.question.names}:
        return ["The text shows the number that is asked for."]
    figure = step.show and chosen_figure(step.show, scene)
    has_stages = figure in ("hand_table", "bare_table")
    if asked in PRINTED.get(scene.settings.hand_stage if has_stages else figure, ()):
        return ["The figure shows the number that is asked for."]
    return []


def _faults_of(problem: Problem) -> list[str]:
    try:
        if problem.step.challenge:
            return problem.step.challenge_faults()
        if problem.number:
            return _given_away(problem) if problem.answer else ["The answer is no number."]
        return ["No choice is right."] if problem.step.choices and not problem.answer else []
    except InputError as error:
        return [str(error)]


def _which(numbers: list[int]) -> str:
    listed = ", ".join(map(str, numbers[:MOST_LISTED]))
    more = f" and {len(numbers) - MOST_LISTED} more" if len(numbers) > MOST_LISTED else ""
    return f"Variant{'s' if len(numbers) > 1 else ''} {listed}{more}"


def faults(step: Step) -> list[str]:
    """A sentence for each fault. It names the variants that have it, unless all do."""
    if not step.assigned:
        return []
    problems, found = problems_of(step), defaultdict(list)
    for number, problem in enumerate(counted(problems, len(problems), "Problems checked"), 1):
        for fault in _faults_of(problem):
            found[fault].append(number)
    return [
        fault if len(numbers) == len(problems) else f"{_which(numbers)}: {fault}"
        for fault, numbers in found.items()
    ]
