"""The shipped assignment, on every variant of every task."""

import pytest

from gdssl_core.export.html.catalogue import catalogue
from gdssl_core.export.html.packed_files import Files
from gdssl_core.export.html.packs import Packs
from gdssl_core.lessons.students import variant_of
from gdssl_core.lessons.variants import copying, faults
from gdssl_core.lessons.variants.problems import problems_of
from tests.support.homework import WORKED, is_fair
from tests.support.lessons import SHIPPED

HOMEWORK = SHIPPED["homework"]
TASKS = {step.title: step for step in HOMEWORK.tasks if step.assigned.points}
CHALLENGES = [title for title, step in TASKS.items() if step.challenge]


def test_it_has_ten_tasks_of_a_hundred_problems_for_20_points_and_one_why():
    assert [len({str(one.scene) for one in step.variants}) for step in TASKS.values()] == 10 * [100]
    assert sum(step.assigned.points for step in TASKS.values()) == 20
    assert [step.assigned.kind for step in HOMEWORK.tasks[10:]] == ["written"]
    assert {*WORKED, *CHALLENGES} == {*TASKS}


def test_no_two_of_200_students_share_half_their_problems():
    sheets = [
        {(title, variant_of(step, f"s{2600000 + number}")) for title, step in TASKS.items()}
        for number in range(200)
    ]
    assert max(len(one & other) for at, one in enumerate(sheets) for other in sheets[:at]) < 5


@pytest.mark.slow
def test_every_problem_can_be_done_from_its_screen_and_copying_earns_under_a_tenth():
    """One test, so that each scene is solved once."""
    friend = fixed = 0
    for title, step in TASKS.items():
        assert faults(step) == [], title
        assert all(is_fair(one.step) for one in problems_of(step)), title
        assert all(one.solution for one in step.variants) == (title in CHALLENGES)
        earned = copying(step, most=2)
        friend += step.assigned.points * earned.from_a_friend
        fixed += step.assigned.points * earned.from_one_answer
    assert friend <= fixed < 20 / 10


@pytest.mark.slow
@pytest.mark.parametrize("title", CHALLENGES)
def test_a_browser_finds_each_challenge_unmet_and_then_met(title, in_javascript):
    files, packs, goal, asked = Files(), Packs(), TASKS[title].challenge.met, []
    for problem in problems_of(TASKS[title]):
        start, solution = problem.step.scene, problem.step.challenge.solution
        packs.want(problem.scenes.now)
        asked += [{"link": start | move, "before": start} for move in ({}, solution)]
    known = files.add("catalogue", catalogue(files) | {"packs": packs.write(files)})
    asked = [one | {"names": sorted(goal.names)} for one in asked]
    answers = in_javascript("solve", asked, catalogue=known, files=files.packed)
    cases = [[goal.comparisons, answer["numbers"]] for answer in answers]
    assert in_javascript("holds", cases, wording={}) == 100 * [False, True]
