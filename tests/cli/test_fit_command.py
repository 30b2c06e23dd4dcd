import re
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from gdssl_core import GDSSL, load_table
from gdssl_core.cli import main
from gdssl_core.common.errors import InputError
from gdssl_core.readers.files import MAX_ROWS, File, ReadOptions
from gdssl_core.readers.formats.registry import read_table
from tests.support.own_files import ROLES, as_csv, patients, records
from tests.support.tables import PET_ROWS, PETS, lines, pets_with, workbook

ROWS, TRUTH = patients()


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_text(as_csv(ROWS), encoding="utf-8")
    return "t.csv"


@pytest.mark.parametrize("method", ["safe", "gdssl", "gdssl_cv", "laprls"])
def test_fit_answers_every_row_in_order(table, capsys, method):
    assert main(["fit", table, *ROLES, "--method", method]) == 0
    out, notes = capsys.readouterr()
    answers = np.array([row["prediction"] for row in records(out)])
    assert (answers == TRUTH).mean() > 0.9
    assert "Left out" in notes


@pytest.mark.parametrize("method", ["safe", "gdssl", "gdssl_cv", "laprls"])
@pytest.mark.slow
def test_fit_lists_unlabelled_rows_that_are_worth_labelling(table, capsys, method):
    def listed(*words):
        assert main(["fit", table, *ROLES, "--method", method, *words]) == 0
        out, notes = capsys.readouterr()
        return records(out), re.findall(r"^  row (\d+), line (\d+)", notes, re.MULTILINE)

    rows, ten = listed()
    assert len(set(ten)) == 10
    assert all(
        (rows[int(row) - 1]["label"], rows[int(row) - 1]["line"]) == ("", line) for row, line in ten
    )
    assert listed("--suggest", "1") == (rows, ten[:1])
    assert listed("--suggest", "0") == (rows, [])


@pytest.mark.slow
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
        ([*ROLES, "--suggest", "-1"], "--suggest must be"),
        ([*ROLES, "--output", "t.csv"], "overwrite"),
        ([*ROLES, "--predict", "absent.csv"], "Cannot read"),
    ],
)
def test_bad_input_is_one_sentence_and_no_output(table, capsys, words, cause):
    assert main(["fit", table, *words]) == 1
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)
    assert cause in error


@pytest.mark.slow
def test_rows_without_isotopes_are_still_predicted(shared_data, capsys):
    path, isotopes = (
        shared_data / "tables/penguins_raw.csv",
        [f"Delta {i} (o/oo)" for i in ("15 N", "13 C")],
    )
    assert main(["fit", str(path), "--label", "species", "--privileged", *isotopes]) == 0
    found = records(capsys.readouterr().out)
    assert len(found) == 344
    assert np.mean([row["prediction"] == row["label"] for row in found]) > 0.95


IDS = [f"{at:03}" if at % 2 else f"aB{at}" for at in range(24)]


def fit(tmp_path, capsys, content, *words):
    (tmp_path / "p.csv").write_text(content, encoding="utf-8")
    assert main(["fit", str(tmp_path / "p.csv"), "--label", "y", *map(str, words)]) == 0
    out, notes = capsys.readouterr()
    return records(out), notes


@pytest.mark.parametrize(
    ("name", "words", "title"),
    [("code", [], "code"), ("Label", [], "Label (id)"), ("line", ["--id", "line"], "line (id)")],
)
def test_predictions_carry_the_line_and_the_id(tmp_path, capsys, name, words, title):
    content = "Title\n" + pets_with(**{name: IDS}).replace("\n001", "\n\n\n001")
    found, _ = fit(tmp_path, capsys, content, *words)
    assert list(found[0]) == ["row", "prediction", "label", "line", title]
    assert [row[title] for row in found] == IDS
    assert [(row["row"], row["line"]) for row in found[:2]] == [("1", "3"), ("2", "6")]


def test_a_named_id_is_no_feature_even_if_it_repeats(tmp_path, capsys):
    found, notes = fit(tmp_path, capsys, pets_with(home=[3, 1, 4] * 8), "--id", "home")
    assert found[2]["home"] == "4"
    assert 'Left out (ids): "home"' in notes


def test_new_rows_carry_their_own_lines_and_ids(tmp_path, capsys):
    (tmp_path / "new.csv").write_text("b,a,code\n\n0.1,5.5,0042\n0.2,0.1,0043\n")
    found, _ = fit(tmp_path, capsys, pets_with(code=IDS), "--predict", tmp_path / "new.csv")
    assert list(found[0].items()) == [
        *{"row": "1", "prediction": "dog", "line": "3", "code": "0042"}.items()
    ]


@pytest.mark.parametrize("last", [2, 5000])
@pytest.mark.parametrize("more", ["", " 9000:1"])
@pytest.mark.slow
def test_new_libsvm_rows_need_not_mention_the_same_features(tmp_path, capsys, last, more):
    (tmp_path / "new").write_text(f"0 1:5.5{more}\n0 1:0.1\n")
    content = "".join(f"{pet} 1:{a} {last}:{b}\n" for a, b, pet in PET_ROWS)
    found, _ = fit(tmp_path, capsys, content, "--label", "1", "--predict", tmp_path / "new")
    assert [row["prediction"] for row in found] == ["dog", "cat"]


@pytest.mark.slow
def test_excel_output_keeps_what_csv_must_prefix(tmp_path, capsys):
    content = pets_with(code=IDS).replace("cat", "+ve").replace("dog", "=x")
    found, notes = fit(tmp_path, capsys, content)
    assert found[0]["label"] == "'+ve"
    assert 'apostrophe stands before "+ve", "=x"' in notes
    _, notes = fit(tmp_path, capsys, content, "--output", tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert [cell.value for cell in sheet[3]] == [2, "=x", "=x", 3, "001"]
    assert [cell.data_type for cell in sheet[3]] == list("nssns")
    assert "apostrophe" not in notes


def test_the_encoding_and_a_class_called_na_have_flags(tmp_path, capsys):
    path = tmp_path / "p.csv"
    path.write_text(pets_with().replace("cat", "кот").replace("dog", "NA"), encoding="cp1251")
    flags = ["--encoding", "cp1251", "--keep-as-text", "NA"]
    assert main(["fit", str(path), "--label", "y", *flags]) == 0
    assert [row["label"] for row in records(capsys.readouterr().out)[:2]] == ["кот", "NA"]


def test_fit_takes_more_rows_than_a_server_does(tmp_path, capsys):
    def saved(rows):
        truth = np.arange(rows) % 2
        X = np.random.default_rng(0).normal(size=(rows, 1)) + 20 * truth[:, None] * [1, 1]
        np.savez(path := tmp_path / "large.npz", X=X.astype(np.float32), y=truth.astype(np.int8))
        return str(path), truth

    path, truth = saved(MAX_ROWS + 100)
    assert main(["fit", path, "--label", "y", "--method", "laprls", "--no-score"]) == 0
    assert [int(row["prediction"]) for row in records(capsys.readouterr().out)] == truth.tolist()
    with pytest.raises(InputError, match="more than 100,000 rows"):
        read_table(File.open(path), ReadOptions())
    assert main(["fit", saved(1_000_001)[0], "--label", "y"]) == 1
    assert "more than 1,000,000 rows" in capsys.readouterr().err


@pytest.mark.slow
def test_a_teacher_of_noise_spoils_only_the_papers_method(tmp_path, capsys):
    rng, truth = np.random.default_rng(0), np.arange(80) % 2
    columns = rng.normal(size=(80, 3)) + np.outer(truth, [4, 0, 0])
    rows = [[*row, truth[at] if at < 10 else ""] for at, row in enumerate(columns.round(2))]

    def accuracy(*words):
        found, _ = fit(tmp_path, capsys, lines("a,b,z,y", *rows), "--privileged", "z", *words)
        return np.mean([int(row["prediction"]) for row in found] == truth)

    assert accuracy() > 0.9 > accuracy("--method", "gdssl")


def test_the_papers_method_gives_the_answers_of_the_library(table, capsys):
    assert main(["fit", table, *ROLES, "--method", "gdssl", "--no-score"]) == 0
    out, notes = capsys.readouterr()
    data = load_table(table, label="outcome", privileged=["scan", "marker"], hold_out=False)
    model = GDSSL().fit(data.X_train, data.y_train, data.X_privileged, data.has_privileged)
    expected = [data.class_names[code] for code in model.predict(data.X_train)]
    assert [row["prediction"] for row in records(out)] == expected
    assert "Balanced accuracy" not in notes


@pytest.mark.slow
def test_the_notes_end_with_a_held_out_score_beside_two_others(table, capsys):
    assert main(["fit", table, *ROLES, "--output", "out.csv"]) == 0
    *_, method, _, ours, unprivileged, baseline, verdict = capsys.readouterr().err.splitlines()
    assert "guessing gets 50%" in method
    titles = [line.split("  ")[1] for line in (ours, unprivileged, baseline)]
    assert titles == [
        "SafeGDSSL",
        "The same, without the privileged columns",
        "Logistic regression",
    ]
    assert "12 of your labels, the predictions clearly beat guessing" in verdict
    assert Path("out.csv").read_bytes().startswith(b"\xef\xbb\xbfrow,")


def test_a_question_stops_the_command_with_flags_that_answer_it(tmp_path, capsys):
    content = lines("a,b,y", *PET_ROWS[:6], *([*row[:2], "unknown"] for row in PET_ROWS[6:]))
    (path := tmp_path / "p.csv").write_text(content)
    assert main(["fit", str(path), "--label", "y"]) == 1
    out, error = capsys.readouterr()
    as_class, as_marker = re.findall(r"pass (--\S+)\.", error)
    assert (out, as_class, as_marker) == ("", "--keep-as-text=unknown", "--unlabelled=unknown")
    found, _ = fit(tmp_path, capsys, path.read_text(), as_marker)
    assert [row["prediction"] for row in found] == PETS


@pytest.mark.parametrize("kind", [int, str])
def test_excel_ids_keep_the_type_that_looks_them_up(tmp_path, kind):
    rows = [[kind(101 + at), *row[:2], at % 2] for at, row in enumerate(PET_ROWS)]
    (path := tmp_path / "p.xlsx").write_bytes(workbook([["id", "a", "b", "y"], *rows]))
    assert main(["fit", str(path), "--label", "y", "--output", str(tmp_path / "out.xlsx")]) == 0
    first = [cell.value for cell in openpyxl.load_workbook(tmp_path / "out.xlsx").active[2]]
    assert first == [1, 0, 0, 2, kind(101)]
