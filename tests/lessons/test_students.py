"""A browser reads an id and a typed number as Python does, and a task's figure stays as posed."""

import random
import unicodedata

import pytest

from gdssl_core.lessons.answers import TYPED_NUMBER, read_number
from gdssl_core.lessons.students import canonical_id, variant_of
from tests.support.lessons import ASSIGNMENT, read

ODD_IDS = ["", "0", "000", "007", " 0 07", "0x7", "００７", "٠٠٧", "0²", "ΟΔΟΣ", "ΑΣ Α", "İı", "ẞß"]
ODD_IDS += ["e\u0301", "ﬃ", "a\u200bb\ufeff", "a\x85\x1c\n", "\ud800x", "😀", "__proto__", "07\n"]


def scrambled(pieces, count, longest):
    draw = random.Random(0)
    return ["".join(draw.choices(pieces, k=draw.randint(1, longest))) for _ in range(count)]


@pytest.mark.slow
def test_an_id_chooses_the_same_problem_in_a_browser(in_javascript):
    # Node and Python know different versions of Unicode, and agree on all that both know.
    known = [chr(at) for at in range(0x20000) if unicodedata.category(chr(at)) not in ("Cn", "Cs")]
    ids = ODD_IDS + scrambled(known, 3000, 8) + scrambled("00019 aZΣ\u00a0\u0301.-", 1000, 6)
    lines = "".join(f"    seed={seed} | k=2\n" for seed in range(3, 98))
    step = read(ASSIGNMENT.replace("    seed=1", f"{lines}    seed=1")).tasks[1]
    task = {"id": step.id, "variants": len(step.variants)}
    found = in_javascript("student", [[task, typed] for typed in ids])
    assert found == [[canonical_id(typed), variant_of(step, typed)] for typed in ids]
    assert len({variant for _, variant in found}) == 97


@pytest.mark.slow
def test_a_box_calls_a_number_just_what_marking_can_read(in_javascript):
    texts = [
        "3/0",
        "3/0.0",
        "3 / 7",
        "−.5",
        "４２％",
        "1e3",
        "1,000.5",
        "½",
        "0.4\n",
        "\ufeff1",
        "1.",
    ]
    texts += scrambled([*"0017.,/%e-−+ ", "\u00a0", "x", "５"], 4000, 5)
    found = in_javascript("isNumber", [[text, TYPED_NUMBER] for text in texts])
    assert found == [read_number(text) is not None for text in texts]
    assert 400 < sum(found) < 3600


def test_a_question_about_one_point_lets_no_other_be_chosen():
    text = ASSIGNMENT.replace("hand_graph", "soft_labels")
    assert read(text).tasks[0].free_on("ask") == ("point",)
    assert read(text.replace("nodes=11A.21x.51B", "point=3")).tasks[0].free_on("ask") == ()


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        ("walk_score\ntolerance = 0.01", "Give a number, right to within ±0.01."),
        ("taught - alone\ntolerance = 0.7%", "Give a percentage, right to within ±0.7."),
        ("components\ntolerance = 0", "Give the exact number."),
    ],
)
def test_a_student_is_told_the_tolerance(answer, told):
    task = read(ASSIGNMENT.replace("walk_score\ntolerance = 0.01", answer)).tasks[0]
    assert task.assigned.tolerance == told
