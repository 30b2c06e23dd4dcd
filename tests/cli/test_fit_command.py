import numpy as np
import pytest

from gdssl_core.cli import main
from tests.support.own_files import ROLES, as_csv, patients, records

ROWS, TRUTH = patients()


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
