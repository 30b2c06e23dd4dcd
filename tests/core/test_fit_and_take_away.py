import csv
import io
import runpy

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdssl_core import load_table
from gdssl_core.cli import main
from gdssl_core.datasets import drawing
from gdssl_core.export import tables
from gdssl_core.export.script import Origin, scene_script
from gdssl_core.own import roles
from gdssl_core.own.files import File, Reading
from gdssl_core.own.table import read_table
from gdssl_core.scene import Scene
from gdssl_core.settings import Settings, from_link
from gdssl_core.trust import dial
from tests.own_files import HEADER, ROLES, as_csv, patients

ROWS, TRUTH = patients()


def records(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_text(as_csv(ROWS), encoding="utf-8")
    return "t.csv"


@pytest.mark.parametrize("method", ["gdssl", "gdssl_cv", "laprls"])
def test_fit_answers_every_row_in_order(table, capsys, method):
    assert main(["fit", table, *ROLES, "--method", method]) == 0
    out, notes = capsys.readouterr()
    answers = np.array([row["prediction"] for row in records(out)])
    assert (answers == TRUTH).mean() > 0.9
    assert "Left out" in notes


def test_predict_needs_only_the_learners_columns_in_any_order(table, tmp_path, capsys):
    (tmp_path / "new.csv").write_text("Ward;weight;age\nOst;75,5;50\nNord;59,0;\n")
    assert main(["fit", table, *ROLES, "--predict", "new.csv", "--output", "out.csv"]) == 0
    found = records((tmp_path / "out.csv").read_text(encoding="utf-8"))
    assert [row["prediction"] for row in found] == ["géri", "ill"]
    assert not capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--label", "nothing"], 'no column "nothing"'),
        ([*ROLES, "outcome"], "is the label"),
        ([*ROLES, "--T", "0"], "T must be"),
        ([*ROLES, "--output", "t.csv"], "overwrite"),
        ([*ROLES, "--predict", "absent.csv"], "Cannot read"),
    ],
)
def test_bad_input_is_one_sentence_and_no_output(table, capsys, words, cause):
    assert main(["fit", table, *words]) == 1
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)
    assert cause in error


def test_rows_without_isotopes_are_still_predicted(shared_data, capsys):
    path, isotopes = (
        shared_data / "tables/penguins_raw.csv",
        [f"Delta {i} (o/oo)" for i in ("15 N", "13 C")],
    )
    assert main(["fit", str(path), "--label", "species", "--privileged", *isotopes]) == 0
    found = records(capsys.readouterr().out)
    assert len(found) == 344
    assert np.mean([row["prediction"] == row["label"] for row in found]) > 0.95


@pytest.mark.parametrize(
    ("link", "method"),
    [
        ("", "gdssl"),
        ("data=moons&kernel=rbf&seed=3&quality=0.7&T=0.3&k=5&edits=4.1", "gdssl"),
        ("data=wine&labels=3&teacher=poisson&mu=0.1&wrong=0.1", "gdssl"),
        ("data=cancer&labels=5", "gdssl_cv"),
        ("data=drawing&noise=0.1", "gdssl"),
    ],
)
def test_the_script_gives_the_scenes_answers(tmp_path, link, method):
    scene = Scene(from_link(link))
    (tmp_path / "s.py").write_text(scene_script(scene, method), encoding="utf-8")
    made = runpy.run_path(str(tmp_path / "s.py"))
    fit = scene.taught if method == "gdssl" else dial.careful(scene)[0]
    for model, answers in ((made["taught"], fit.answers), (made["alone"], scene.alone.answers)):
        np.testing.assert_array_equal(model.predict(made["data"].X_test), answers[scene.split.test])


def test_names_stay_text_in_scripts_and_spreadsheets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    odd, classes = '"""); raise SystemExit # {x}\\', ("=1+1", "@home")
    content = as_csv(patients(classes=classes)[0], [*HEADER[:-1], odd]).encode()
    (tmp_path / "it's.csv").write_bytes(content)
    table = read_table(File("it's.csv", content), Reading())
    scene = Scene(Settings(), roles.prepare(table, roles.assign(table, odd, ["scan"])).dataset)
    origin = Origin(["it's.csv"], {"label": odd, "privileged": ("scan",)})
    (tmp_path / "s.py").write_text(scene_script(scene, origin=origin), encoding="utf-8")
    expected = tables.named(scene.taught.answers[scene.split.train], classes)
    assert runpy.run_path("s.py")["predictions"] == expected
    exported = records(tables.predictions(scene, scene.taught))
    assert {row["prediction"] for row in exported} == {"'=1+1", "'@home"}
    assert tables.as_text("-1") == "-1"


def test_held_out_labels_never_reach_training(table):
    data = load_table(table, label="outcome", privileged=["scan", "marker"], link="test=0.5")
    assert len(data.y_test) == (data.y_train >= 0).sum() == 6
    assert not set(data.train_rows) & set(data.test_rows)
    np.testing.assert_allclose(data.X_train[:, :2].mean(axis=0), 0, atol=1e-12)


def test_exported_soft_labels_and_sweep_hold_the_scenes_numbers():
    scene = Scene(from_link("data=wine&T=1&lambda=0.5"))
    soft = np.loadtxt(io.StringIO(tables.soft_labels(scene)), delimiter=",", skiprows=1)
    np.testing.assert_allclose(soft[:, 1:], scene.soft_labels, atol=1e-6)
    cells = records(tables.sweep(scene))
    (cell,) = [c for c in cells if (c["label_weight"], c["temperature"]) == ("0.5", "1")]
    right = (scene.taught.answers == scene.dataset.truth)[scene.split.test]
    assert float(cell["test_accuracy"]) == pytest.approx(right.mean(), abs=1e-6)


DOTS = st.builds(drawing.Dot, *(st.integers(0, high) for high in (511, 255, 5, 1)))


@given(st.lists(DOTS, max_size=40))
def test_a_drawing_survives_its_link(dots):
    assert drawing.decode(drawing.encode(dots)) == dots


def test_the_drawing_format_stays_as_released():
    assert drawing.decode("AAAA_7_L") == [(0, 0, 0, 0), (511, 255, 5, 1)]


def test_chosen_points_are_the_labelled_ones_and_the_teacher_sees_no_noise():
    dots = [drawing.Dot(20 * n, 50 + 100 * (n % 2), n % 2, int(n in (4, 6))) for n in range(20)]
    scene = Scene(Settings(dataset="drawing", drawing=drawing.encode(dots)))
    assert scene.split.train[scene.labels == 0].tolist() == [4, 6]
    assert (scene.labels == 1).sum() == 1
    heights = [len(set(v.features[:, 1])) for v in (scene.dataset.teacher, scene.dataset.learner)]
    assert heights == [2, 20]
