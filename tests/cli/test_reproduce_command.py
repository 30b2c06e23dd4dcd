import csv
import io
import json

import pytest

from gdssl_core.cli import main


def test_reproduce_orl_gives_the_published_row(real_data, capsys):
    folds = real_data / "orl" / "author-folds.json"
    assert main(["reproduce", "orl", "--folds", str(folds), "--format", "csv"]) == 0
    rows = {row["method"]: row for row in csv.DictReader(io.StringIO(capsys.readouterr().out))}
    assert list(rows) == ["LapRLS", "ReLISH", "LPDGL", "SVM+", "L2-SVM+", "GDSSL"]
    assert float(rows["GDSSL"]["test_accuracy"]) == 0.755
    assert float(rows["GDSSL"]["training_accuracy"]) == 0.7756
    assert float(rows["LapRLS"]["test_accuracy"]) == 0.68


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("not json", "must be a JSON list"),
        ("[]", "is empty"),
        (json.dumps([{"train": [0, 400], "test": [1], "labelled": [0]}]), "from 0 to 399"),
        (json.dumps([{"train": [0, 1], "test": [], "labelled": [0]}]), '"test" must list'),
        (json.dumps([{"train": [0, 1], "test": [1], "labelled": [0]}]), "trains on"),
        (json.dumps([{"train": [0, 1], "test": [2], "labelled": [2]}]), "not among"),
    ],
)
def test_bad_folds_get_a_sentence(real_data, tmp_path, capsys, content, cause):
    (tmp_path / "folds.json").write_text(content)
    assert main(["reproduce", "orl", "--folds", str(tmp_path / "folds.json")]) == 1
    assert cause in capsys.readouterr().err
