"""An export over an earlier site says what it does to students' work."""

import pytest

from gdssl_core.export.html.packed_files import FOLDER
from tests.support.exported_lessons import export
from tests.support.lessons import OWN, read

QUESTION = """[Count]
scene = data=moons
show = points
question = How many?
choices = Tow | labelled = 2
    More | labelled > 2
result = So.
"""
TEXT = OWN + QUESTION


def test_a_typo_is_mended_without_a_word_and_a_changed_task_is_named(tmp_path):
    assert export(tmp_path, TEXT)[1] == []
    mended = TEXT.replace("Tow", "Two").replace("[Cut it]", "[Cut]")
    assert export(tmp_path, mended)[1] == []
    (warning,) = export(tmp_path, mended.replace("k=12", "k=13"))[1]
    assert warning.startswith('Lesson my, "Cut": This step is gone, or its scene')
    assert "folder named earlier" in warning


def test_an_earlier_copy_keeps_the_work_and_so_needs_no_warning(tmp_path):
    export(tmp_path, TEXT)
    course, said = export(tmp_path, TEXT.replace("k=12", "k=13"), [TEXT])
    assert (course.spec()["retired"], said) == ([read(TEXT).steps[0].id], [])


@pytest.mark.parametrize(("step", "old", "new"), [(0, "[Cut it]", "[Cut]"), (1, "Tow", "Two")])
def test_progress_on_a_site_of_version_0_1_follows_a_reworded_step(tmp_path, step, old, new):
    export(tmp_path, TEXT, as_version_0_1=True)
    key, text = read(TEXT).steps[step].key, TEXT.replace(old, new)
    course, said = export(tmp_path, text)
    assert (course.find(key), said) == ([read(text).steps[step].id], [])
    again = text.replace("How many", "What count").replace("Cut the", "Split the")
    course, said = export(tmp_path, again)
    assert (course.find(key), said) == ([read(again).steps[step].id], [])


def test_a_damaged_earlier_site_is_replaced(tmp_path):
    export(tmp_path, TEXT)
    for path in (tmp_path / FOLDER).iterdir():
        path.write_bytes(path.read_bytes()[:-30] + b'");')
    assert export(tmp_path, OWN)[1] == []
