import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from gdssl_core.browser.capabilities import solves
from gdssl_core.datasets import downloads, pen
from gdssl_core.datasets.ink import ink_image
from gdssl_core.datasets.pen_paths import COLOURS, path_features, path_picture, pen_path
from gdssl_core.export.site.folder import playground_scenes
from gdssl_core.scene import Scene
from gdssl_core.scene.links import from_link
from gdssl_core.studies import ablation
from tests.support.handwriting import DIGITS, lines, scribbles

LETTER_L = [lines((0, 100), (0, 0), (50, 0))]


def unipen(names):
    text = ['.LEXICON "0" "1" "2"', ".HIERARCHY      DIGIT", ""]
    for number, name in enumerate(names):
        text += [f'.SEGMENT DIGIT {number}-{number + 1} ? "{name}"', f".COMMENT {name} 12  224"]
        for stroke in DIGITS[name]:
            text += [".PEN_DOWN", *(f" {x:.0f}  {y:.0f}" for x, y in stroke), ".PEN_UP", ".DT 100"]
    return "\n".join(text)


@pytest.fixture
def small_files(tmp_path, monkeypatch):
    files = [tmp_path / "first", tmp_path / "second"]
    files[0].write_text(unipen("4012356"), newline="\n")
    files[1].write_text(unipen("7894"), newline="\r\n")
    monkeypatch.setattr(downloads, "fetch_all", lambda *_: files)
    return files


def test_a_file_gives_each_digits_class_and_strokes(small_files):
    for file in small_files:
        for name, text in pen.read_segments(file):
            for found, written in zip(pen.parse_strokes(text), DIGITS[name], strict=True):
                assert_array_equal(found, written.round())


@pytest.mark.parametrize(("digits", "kept"), [("all", "40123567894"), ("five", "423694")])
def test_the_chosen_digits_of_both_files_make_the_data_set(small_files, digits, kept):
    data = pen.pen_digits(digits)
    assert "".join(data.class_names[code] for code in data.truth) == kept
    assert ("picked for the effect" in data.title) == (digits == "five")
    assert_array_equal(data.learner.features, data.learner.images.reshape(-1, 256) / 255)
    assert data.teacher.path_points == 16
    assert_array_equal(data.teacher.features[0, :32], pen_path(DIGITS["4"]).ravel())


def test_the_sample_reaches_from_the_first_digit_to_the_last(small_files, monkeypatch):
    monkeypatch.setattr(pen, "SAMPLE_SIZE", 3)
    assert pen.pen_digits("all").truth.tolist() == [4, 5, 4]


def test_the_path_has_equal_steps_and_their_directions():
    features = path_features(pen_path(LETTER_L))
    points, directions = features[:32].reshape(16, 2), features[32:].reshape(15, 2)
    assert_allclose(points[[0, 10, 15]], [(-0.25, 0.5), (-0.25, -0.5), (0.25, -0.5)])
    assert_allclose(np.linalg.norm(np.diff(points, axis=0), axis=1), 0.1)
    assert_allclose(directions, [(0, -0.25)] * 10 + [(0.25, 0)] * 5, atol=1e-12)


def test_the_ink_is_upright_and_the_pen_leaves_none_in_the_air():
    ink = ink_image(LETTER_L)
    assert ink[1:15, 4].max() < 20
    assert ink[14, 4:11].max() < 20
    assert ink[:11, 8:].min() == 255
    two_bars = ink_image([lines((0, 0), (0, 100)), lines((100, 0), (100, 100))])
    assert two_bars[:, 5:11].min() == 255


def test_the_picture_starts_at_a_dot_and_ends_dark():
    picture = path_picture(pen_path(LETTER_L))
    assert_array_equal(picture[3, 15], COLOURS[0])
    assert_allclose(picture[41, 32], COLOURS[-1], atol=20)
    assert picture[:30, 24:].min() == 255


@given(scribbles, st.floats(0.01, 100), st.floats(-1000, 1000))
def test_size_and_place_change_nothing(strokes, scale, shift):
    moved = [scale * stroke + shift for stroke in strokes]
    assert_allclose(ink_image(moved), ink_image(strokes).astype(int), atol=1)
    assert_allclose(pen_path(moved), pen_path(strokes), atol=1e-6)


@given(scribbles)
def test_only_the_teacher_can_tell_a_digit_that_was_written_backwards(strokes):
    backwards = [stroke[::-1] for stroke in strokes[::-1]]
    assert_allclose(ink_image(backwards), ink_image(strokes).astype(int), atol=1)
    assert_allclose(pen_path(backwards), pen_path(strokes)[::-1], atol=1e-9)
    assert np.isfinite(path_features(pen_path(strokes))).all()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("digits", "documented", "conclusion"),
    [
        ("all", [0.48, 0.79, 0.72], "without privilege does better"),
        ("five", [0.65, 0.86, 0.95], "clearly matter"),
    ],
)
def test_privilege_matters_only_on_the_picked_digits(real_data, digits, documented, conclusion):
    scene = Scene(from_link(f"data=pen&digits={digits}&seeds=10"))
    assert len(scene.dataset.truth) == 1800
    assert solves(scene)
    rungs = ablation.run_ablation(scene)
    means = [rungs[name].mean() for name in ("penalty", "better", "privileged")]
    assert means == pytest.approx(documented, abs=0.02)
    assert conclusion in ablation.finding(rungs)


@pytest.mark.slow
def test_the_taught_learner_reads_digits_of_another_hand(real_data):
    scene = Scene(from_link("data=pen&digits=five"))
    written = [[*ink_image(DIGITS[name]).ravel() / 255, 1] for name in scene.dataset.class_names]
    assert (written @ scene.taught.theta).argmax(axis=1).tolist() == [0, 1, 2, 3, 4]


@pytest.mark.slow
def test_a_site_holds_the_pen_digits_only_if_asked(real_data):
    def choices(included):
        scenes = playground_scenes(included)
        return {one.settings.digits for one in scenes if one.settings.dataset == "pen"}

    assert choices(()) == set()
    assert choices(["pen"]) == {"all", "five"}
