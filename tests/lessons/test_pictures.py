"""The picture on a lesson's card."""

import base64
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdssl_core.common.errors import InputError
from gdssl_core.datasets import SOURCES, downloads, published
from gdssl_core.figures.registry import FIGURES
from tests.support.lessons import SHIPPED, read


def picture(figure, scene="", head=""):
    step = f"[One]\nshow = {figure}\nscene = {scene}\ntext = Look.\n"
    return read(f"[lesson]\nformat = 2\ntitle = Mine\n{head}\n{step}").picture


def shapes(url):
    return list(ElementTree.fromstring(base64.b64decode(url.partition(",")[2])))


def test_each_shipped_lesson_has_a_small_picture_of_its_own():
    pictures = {lesson.picture for lesson in SHIPPED.values()}
    assert len(pictures) == len(SHIPPED)
    assert picture("points", "data=upload") not in pictures
    assert sum(map(len, pictures)) < 250_000


@given(
    st.sampled_from(sorted(FIGURES)),
    st.sampled_from(sorted(SOURCES)),
    st.sampled_from(["", "labels=100", "k=1", "quality=0", "wrong=0.5", "n=50&classes=10"]),
)
def test_any_first_screen_gives_a_drawing(figure, data, settings):
    drawn = shapes(picture(figure, f"data={data}&{settings}"))
    assert len(drawn) > 2
    assert not any("nan" in shape.get("d", "") for shape in drawn)


def test_the_picture_is_of_the_first_screen_unless_the_lesson_names_a_scene():
    moons, rings = picture("graphs", "data=moons"), picture("graphs", "data=circles")
    assert rings != moons != picture("points", "data=moons")
    assert picture("graphs", "data=moons", "picture_scene = data=circles") == rings
    with pytest.raises(InputError, match=r"picture_scene.*no setting"):
        picture("graphs", head="picture_scene = dada=circles")


def test_no_picture_downloads_its_data(monkeypatch):
    monkeypatch.setattr(downloads, "fetch", lambda *_: pytest.fail("It asked for a download."))
    screens = [("data", f"data={name}") for name in published.SOURCES]
    screens += [("network", "graph=cora"), ("seed_rules", "text=line")]
    assert {picture(*screen) for screen in screens} == {picture("points", "data=upload")}
    assert picture("paper", "table=orl") == SHIPPED["tables"].picture


@pytest.mark.slow
def test_the_pictures_wait_for_neither_scikit_learn_nor_numba():
    program = (
        "import sys; from gdssl_core.lessons.catalogue import all_lessons;"
        "pictures = [lesson.picture for lesson in all_lessons().values()];"
        "print(len(pictures), sorted({'sklearn', 'numba'} & sys.modules.keys()))"
    )
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output == f"{len(SHIPPED)} []\n"
