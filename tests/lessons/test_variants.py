"""Drawing a task's variants, checking them, and measuring what copying earns."""

from dataclasses import replace
from random import Random

import pytest

from gdssl_core.common.errors import InputError
from gdssl_core.common.progress import listening
from gdssl_core.figures.registry import draw
from gdssl_core.lessons.quantities import QUANTITIES
from gdssl_core.lessons.variants import copying, draw_variants, faults
from gdssl_core.lessons.variants.checks import PRINTED
from gdssl_core.lessons.variants.small_graphs import moved_nodes
from gdssl_core.scene import Scene
from gdssl_core.scene.links import from_link
from gdssl_core.scene.small_graph import decode
from tests.support.lessons import SAMPLE, read

NUMBER = """\
scene = nodes=07A.38x.25x.91B&walk_from=b
show = hand_table
question = What is it?
answer = walk_score
tolerance = 0.01
"""
CHOICE = """\
scene = data=wine
question = Does it help?
choices =
    Yes | taught > alone + 5%
    No | taught < alone - 5%
"""
CLICKS = """\
scene = data=moons&n=100&k=5
show = mistakes
goal = Spoil it.
met = teacher <= before.teacher - 35% and edited = 1 and labelled = 3
controls = edits
hint = Flip.
"""
SLIDER = """\
scene = nodes=07A.38x.25x.91B&walk_from=b&hand_T=10
show = hand_graph
goal = Hit it.
met = 0.6 <= node_soft_label <= 0.7
controls = hand_T
hint = Slide.
"""


def task(fields, variants=""):
    lines = "".join(f"    {line}\n" for line in variants.splitlines())
    head = "[lesson]\nformat = 3\ntitle = Sheet\nassignment = yes\n[Task]\n"
    return read(f"{head}{fields}variants =\n{lines}").steps[0]


def drawn(fields, count):
    step = task(fields, draw_variants(task(fields), count))
    assert len(step.variants) == count
    assert faults(step) == []
    return step


def test_the_numbers_of_a_graph_that_can_be_worked_in_the_head():
    # b is 2 from a and 4 from c, so its edges weigh exp(−1/2) and exp(−2).
    scene = Scene(from_link("nodes=00A.20x.60B&hand_k=1&walk_from=b&hand_T=0.5&hand_lambda=0.4"))
    expected = {"node_weight": 0.6065, "node_degree": 0.7419, "node_step": 0.8176}
    expected |= {"node_soft_label": 0.7808, "node_target": 0.6685, "hand_cut": 0.1353}
    found = {name: QUANTITIES[name].of(scene) for name in expected}
    assert found == pytest.approx(expected, abs=1e-4)


@pytest.mark.slow
def test_a_graphs_nodes_move_so_that_no_two_answers_are_alike():
    reports = []
    with listening(lambda _, share: reports.append(share)):
        step = drawn(NUMBER, 8)
    assert copying(step) == (1 / 8, 1 / 8)
    assert (reports[0], reports[-1]) == (0, 1)
    for number in range(8):
        problem = step.with_variant(number)
        assert abs(problem.scenes(problem.scene).value("walk_score") - 0.5) > 0.01
    # Neither an earlier draw nor its variants change the next.
    assert task(NUMBER, draw_variants(step, 8)) == step


@pytest.mark.parametrize("nodes", ["00A.11x.22B", "00A.11x.22x.33x.44B.55x.66x.77x.88x.99A"])
def test_moved_nodes_keep_their_labels_and_stand_apart(nodes):
    for seed in range(3):
        moved = decode(moved_nodes(from_link(f"nodes={nodes}&hand_k=7"), Random(seed)))
        assert [node.label for node in moved] == [node.label for node in decode(nodes)]
        pairs = [(one, other) for at, one in enumerate(moved) for other in moved[:at]]
        assert all(abs(a.x - b.x) > 2 or abs(a.y - b.y) > 1 for a, b in pairs)


@pytest.mark.slow
def test_each_choice_is_the_only_right_one_equally_often():
    step = drawn(CHOICE, 6)
    right = sorted(step.with_variant(number).right_choices() for number in range(6))
    assert right == 3 * [[0]] + 3 * [[1]]


@pytest.mark.slow
@pytest.mark.parametrize(("fields", "varied"), [(CLICKS, "seed"), (SLIDER, "nodes")])
def test_each_variant_of_a_challenge_comes_with_a_solution(fields, varied):
    step = drawn(fields, 4)
    for number, (scene, solution) in enumerate(step.variants):
        assert [*scene] == [varied]
        assert step.with_variant(number).is_met_by(solution)
    assert copying(step).from_one_answer <= 0.5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fields", "advice"),
    [
        (NUMBER.replace("walk_score", "0.3"), "fixed number is the same for every student"),
        ("question = So?\nchoices =\n    [x] Yes\n    [ ] No\n", "ticked choice"),
        ("question = Why?\nanswer = written\n", "no figure"),
        (NUMBER.replace("from=b", "from=a"), "a guess of 0, 0.5 or 1"),
        (NUMBER.replace("walk_score", "k"), "One answer would be right for nearly every"),
        (CHOICE.replace("5%", "200%"), "exactly one right choice"),
        (SLIDER.replace("0.6 <=", "0 <="), "met from the start"),
        (CLICKS.replace("= edits", "= edits, seed"), "must not change"),
    ],
)
def test_a_task_that_cannot_vary_gets_advice(fields, advice):
    with pytest.raises(InputError, match=advice):
        draw_variants(task(fields), 3)


def test_work_past_the_limits_is_refused():
    with pytest.raises(InputError, match="from 2 to 500"):
        draw_variants(task(NUMBER), 501)
    with pytest.raises(InputError, match="would take over 0 minutes"):
        draw_variants(task(NUMBER), seconds=0)
    with pytest.raises(InputError, match="Only a task of an assignment"):
        draw_variants(read(SAMPLE).steps[0])


def test_faults_name_their_variants():
    variants = "hand_T=10 | hand_T=1\nhand_T=1\nhand_T=10 | hand_T=5\nhand_T=10 | hand_T=0.9"
    assert faults(task(SLIDER.replace("07A.38x.25x.91B", "00A.20x.60B&hand_k=1"), variants)) == [
        "Variant 2: The challenge is met before the student does anything.",
        "Variant 3: The challenge's solution does not meet it.",
        "Variant 4: Its solution has hand_T=0.9, which the control passes over.",
    ]
    only_one = CHOICE.replace("taught > alone + 5%", "k = 1").replace(
        "taught < alone - 5%", "k < 1"
    )
    assert faults(task(only_one, "\n".join(f"k={k}" for k in range(1, 9)))) == [
        "Variants 2, 3, 4, 5, 6 and 2 more: No choice is right."
    ]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("from=b", "from=b&stage=solve", "The figure shows the number that is asked for."),
        ("hand_table", "walks", "The figure shows the number that is asked for."),
        ("it?", "{{walk_score}}?", "The text shows the number that is asked for."),
    ],
)
def test_an_answer_on_the_screen_is_a_fault_unless_the_question_changes_the_scene(old, new, fault):
    fields = NUMBER.replace(old, new)
    assert faults(task(fields)) == [fault]
    assert faults(task(f"{fields}change = hand_k=1\n")) == []


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_an_answer_that_is_no_number_is_a_fault():
    fields = "scene = data=wine&labels=100\nquestion = So?\nanswer = teacher\ntolerance = 1%\n"
    assert faults(task(fields)) == ["The answer is no number."]


@pytest.mark.slow
@pytest.mark.parametrize("name", PRINTED)
def test_a_figure_prints_the_numbers_that_it_is_said_to(name):
    is_stage = name in ("weights", "laplacian", "step", "solve", "softmax", "targets")
    scene = Scene(from_link(f"data=spirals&n=100&walk_from=b&stage={name if is_stage else 'line'}"))
    printed = repr(draw("hand_table" if is_stage else name, scene).blocks)
    for quantity in map(QUANTITIES.get, PRINTED[name]):
        assert quantity.write(quantity.of(scene)) in printed


def test_copying_counts_a_friend_with_the_same_answer():
    step = task(NUMBER.replace("walk_score", "k"), "k=2\nk=2\nk=2\nk=5")
    assert copying(step) == ((3 * 3 / 4 + 1 / 4) / 4, 3 / 4)
    assert copying(replace(step, assigned=replace(step.assigned, variants=()))) == (1, 1)
