"""A site poses every student's problem, and holds no solution."""

import json
import warnings

import pytest

from gdssl_core.export.html.packed_files import Files
from gdssl_core.export.html.packs import Packs
from gdssl_core.export.site import lessons
from gdssl_core.lessons.course import Course
from tests.support.exported_lessons import export, unpacked_text
from tests.support.lessons import ASSIGNMENT, SECRETS, SHEET_HEAD, SHIPPED, read

pytestmark = pytest.mark.slow
NOT_LIVE = f"""{SHEET_HEAD}[Cut]
scene = data=moons&n=50&kernel=rbf
show = class_counts
goal = Cut it.
met = components > 4
hint = Lower k.
solution = k=1
"""


def site_of(lesson):
    """The content of every file, the steps, the packs and the warnings."""
    writer = lessons.LessonWriter(Files(), Packs(), wait=False)
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as said:
        entry = writer.lesson("sheet", lesson)
    files = {path: unpacked_text(text) for path, text in writer.files.packed.items()}
    files["catalogue"] = [entry, Course({"sheet": lesson}).spec()]
    return files, files[entry["file"]], writer.packs, [str(one.message) for one in said]


def test_no_file_holds_a_solution_and_no_change_of_one_shows():
    files, steps, packs, _ = site_of(lesson := read(SECRETS))
    assert not any(screen.get("missing") for step in steps for screen in step["screens"].values())
    text = json.dumps(files)
    assert [one for one in ("SECRET", "123.456", "0.54321", "0.0316") if one in text] == []
    for at, variant in enumerate(steps[2]["variants"]):
        result, problem = files[variant["results"][""]], lesson.steps[2].with_variant(at)
        assert list(result["numbers"]) == ["labelled"]
        assert problem.scenes(problem.scene).written("taught") not in json.dumps(result)
    assert [one.seeds for one in packs.of_variants.values()] == [{700, 800}]
    other = SECRETS.replace("123.456", "7").replace("answer = taught", "answer = alone")
    other = other.replace("Up | teacher >", "Up | alone <").replace("k=1&T=0.0316", "k=2")
    assert site_of(read(other))[0] == files
    ticked_otherwise = ASSIGNMENT.replace("[x] Yes", "[ ] Yes").replace("[ ] No", "[x] No")
    assert site_of(read(ticked_otherwise))[0] == site_of(read(ASSIGNMENT))[0]


def test_the_homework_is_live_and_only_one_variant_of_a_task_is_drawn(monkeypatch):
    solved = []
    monkeypatch.setattr(lessons, "stored_numbers", lambda *given: solved.append(given) or {})
    _, steps, _, said = site_of(homework := SHIPPED["homework"])
    assert said == []
    assert len(solved) <= 2 * len(homework.screens)
    for step, written in zip(homework.steps, steps, strict=True):
        if step.variants:
            assert written["variants"] == [
                {"link": step.scene | one.scene} for one in step.variants
            ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{NOT_LIVE}controls = k\nvariants = " + "\n seed=1" * 101, "505 results.*limit is 500"),
        (SECRETS.replace("{{labelled}}", "{{taught}}"), "has the number"),
        (f"{SHEET_HEAD}[A]\nscene = data=moons&n=50\nshow = self_training\nquestion = Well?\n"
         "answer = self_training_end\ntolerance = 0", "has the number"),
        (f"{SHEET_HEAD}[A]\nshow = glossary\nquestion = Why?\nanswer = written", "Only the app"),
    ],
    ids=["too many", "quoted", "drawn", "app only"],
)  # fmt: skip
def test_a_task_that_a_site_cannot_pose_is_warned_of(text, cause):
    with pytest.warns(UserWarning, match=f"STUDENTS CANNOT DO THIS TASK.*{cause}"):
        lessons.LessonWriter(Files(), Packs(), wait=False).lesson(
            "sheet", read(text.partition("[Choice]")[0])
        )


def test_a_stored_challenge_and_a_faulty_variant_are_warned_of():
    (warning,) = site_of(read(f"{NOT_LIVE}controls = k"))[3]
    assert warning.endswith("meet it by trying them all.")
    (warning,) = site_of(read(ASSIGNMENT.replace("seed=2 | k=2", "seed=2 | k=11")))[3]
    assert warning.endswith("Variant 2: The challenge's solution does not meet it.")


def test_an_export_names_a_changed_task_and_not_a_reworded_or_corrected_one(tmp_path):
    export(tmp_path, ASSIGNMENT)
    mended = ASSIGNMENT.replace("[A score]", "[Score]").replace("0.01", "0.02")
    assert export(tmp_path, mended)[1] == []
    (warning,) = export(tmp_path, mended.replace("11A.21x", "11A.22x"))[1]
    assert warning.startswith('Assignment my, "Score": This task is gone, or its scene, variants')
