import io
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from gdssl_core.common.paths import APP_FOLDER
from gdssl_core.export import fonts, gif, gif_legend
from gdssl_core.scene import Scene
from gdssl_core.scene.settings import Settings

DEJAVU = next(Path("/usr/share/fonts").rglob("DejaVuSansMono.ttf"), None)
needs_dejavu = pytest.mark.skipif(DEJAVU is None, reason="needs the system font DejaVu Sans Mono")


@pytest.fixture(autouse=True)
def font_folder(monkeypatch, tmp_path):
    """The machine has no fonts but those that a test puts here."""
    monkeypatch.setattr(fonts, "_font_folders", lambda: [tmp_path, tmp_path / "absent"])
    fonts._system_fonts.cache_clear()
    yield tmp_path
    fonts._system_fonts.cache_clear()


def lines_of(names):
    return gif_legend.legend_lines(names, ["a note"], gif.WIDTH)[1:-2]


def has_a_box(line):
    box = bytes(line.font.getmask("\U0010fffd"))
    return any(bytes(line.font.getmask(letter)) == box for letter in line.text)


@pytest.mark.parametrize(
    "name", ["Злокачественная", "қатерсіз", "bénin, łagodny", "lành tính, hǎo", "καλός, ἀγαθός"]
)
def test_european_scripts_are_drawn_in_their_own_letters_on_any_machine(name):
    (line,) = lines_of([name])
    assert line.text == name
    assert not has_a_box(line)


def test_a_name_that_no_font_has_is_spelt_in_latin_letters_and_numbered():
    lines = lines_of(["well", "ดี", "良性", "é ≤ 5\x01"])
    assert [line.text for line in lines] == [
        "well",
        "class 2 (in Latin letters: di)",
        "class 3 (in Latin letters: LiangXing)",
        "class 4 (in Latin letters: é ≤ 5)",
    ]
    assert not any(map(has_a_box, lines))


@needs_dejavu
def test_a_system_font_draws_the_scripts_that_it_has(font_folder, monkeypatch):
    (font_folder / "a.ttf").write_text("a damaged font, which is passed over")
    (font_folder / "family").mkdir()
    (font_folder / "family" / "Sans.TTF").write_bytes(fonts.DEFAULT_FONT.read_bytes())
    monkeypatch.setattr(fonts, "DEFAULT_FONT", DEJAVU)
    inuktitut, chinese = lines_of(["ᐃᓄᒃ", "良性"])
    assert inuktitut.text == "ᐃᓄᒃ"
    assert chinese.text == "class 2 (in Latin letters: LiangXing)"
    assert not has_a_box(inuktitut)


def test_hebrew_is_spelt_in_latin_letters_where_it_would_be_drawn_backwards(monkeypatch):
    monkeypatch.setattr(fonts.features, "check", lambda feature: False)
    assert fonts.choose_font("טוב", 15).text.isascii()


@needs_dejavu
def test_the_systems_own_folders_are_searched(monkeypatch):
    monkeypatch.undo()
    assert DEJAVU in fonts._system_fonts()


@pytest.mark.slow
def test_a_gif_needs_neither_matplotlib_nor_what_comes_with_it():
    """GraphLearning brings them to the tests, but a plain install has none of them."""
    code = """import sys
sys.modules.update(dict.fromkeys(["matplotlib", "fontTools", "kiwisolver", "cycler", "pyparsing"]))
from dataclasses import replace
from gdssl_core.export.gif import propagation_gif
from gdssl_core.scene import Scene
from gdssl_core.scene.settings import Settings
scene = Scene(Settings(dataset="moons", size=50))
named = replace(scene.dataset, class_names=("καλός", "良性"))
sys.stdout.buffer.write(propagation_gif(Scene(scene.settings, named)))"""
    content = subprocess.check_output([sys.executable, "-c", code], cwd=APP_FOLDER)
    assert Image.open(io.BytesIO(content)).n_frames > 1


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
