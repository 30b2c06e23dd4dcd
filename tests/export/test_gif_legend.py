import io
from dataclasses import replace

import pytest
from PIL import Image

from gdssl_core.export import gif, gif_legend, lettering
from gdssl_core.scene import Scene
from gdssl_core.scene.settings import Settings


@pytest.fixture(autouse=True)
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(lettering, "_system_fonts", list)


def lines_of(names):
    return gif_legend.legend_lines(names, ["a note"], gif.WIDTH)[1:-2]


@pytest.mark.parametrize("name", ["Злокачественная", "bénin, łagodny", "καλός"])
def test_european_scripts_are_drawn_in_their_own_letters_on_any_machine(name):
    (line,) = lines_of([name])
    assert line.text == name
    box = bytes(line.font.getmask("\U0010fffd"))
    assert all(bytes(line.font.getmask(letter)) != box for letter in name)


def test_a_name_that_no_font_has_is_spelt_in_latin_letters_and_numbered():
    assert [line.text for line in lines_of(["well", "कमल", "良性"])] == [
        "well",
        "class 2 (in Latin letters: kml)",
        "class 3 (in Latin letters: LiangXing)",
    ]


def test_a_damaged_system_font_is_passed_over(monkeypatch, tmp_path):
    (tmp_path / "bad.ttf").write_text("no font")
    monkeypatch.setattr(lettering, "_system_fonts", lambda: [str(tmp_path / "bad.ttf")])
    assert lettering.lettering("कमल", 15).text == "kml"


def test_long_names_are_whole_and_stay_within_the_picture():
    names = ["Carcinoma type A", "Carcinoma type B", " ".join(["very long"] * 25), "ж" * 220]
    lines = lines_of(names)
    assert "".join(line.text for line in lines).replace(" ", "") == "".join(names).replace(" ", "")
    assert all(line.x + line.font.getlength(line.text) <= gif.WIDTH for line in lines)
    assert len({(line.x, line.row) for line in lines}) == len(lines) > len(names)


def test_the_gif_grows_by_the_rows_of_its_legend():
    scene = Scene(Settings(dataset="moons", size=50))
    named = replace(scene.dataset, class_names=("long " * 20, "longer " * 16))
    usual, taller = (
        Image.open(io.BytesIO(gif.propagation_gif(one))).size
        for one in (scene, Scene(scene.settings, named))
    )
    assert usual == (gif.WIDTH, gif.HEIGHT)
    assert taller[1] > usual[1]
