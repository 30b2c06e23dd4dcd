import csv
import io
import json

import numpy as np
import pytest
from joblib import parallel_config
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

from gdssl_core import GDSSL, LapRLS
from gdssl_core.cli import main
from gdssl_core.experiments import protocol, report
from gdssl_core.experiments.comparison import results_over
from gdssl_core.experiments.folds import folds_of
from gdssl_core.paper import figure_2, tables, theory
from gdssl_core.paper.experiments import Experiment
from gdssl_core.scene import Scene
from gdssl_core.settings import Settings


def test_reproduce_orl_gives_the_published_row(real_data, capsys):
    folds = real_data / "orl" / "author-folds.json"
    assert main(["reproduce", "orl", "--folds", str(folds), "--format", "csv"]) == 0
    rows = {row["method"]: row for row in csv.DictReader(io.StringIO(capsys.readouterr().out))}
    assert list(rows) == ["LapRLS", "ReLISH", "LPDGL", "SVM+", "L2-SVM+", "GDSSL"]
    assert float(rows["GDSSL"]["test_accuracy"]) == 0.755
    assert float(rows["GDSSL"]["training_accuracy"]) == 0.7756
    assert float(rows["LapRLS"]["test_accuracy"]) == 0.68


def test_findings_say_what_holds(real_data):
    def finding(name):
        experiment = Experiment(name)
        return tables.finding(experiment, tables.recompute(experiment, ["LapRLS", "GDSSL"]))

    assert "row reproduces" in finding("orl")
    assert "But LapRLS, with no teacher, scores 0.7875" in finding("orl")
    assert "does not reproduce" in finding("wikipedia")


def test_figure_2_passes_through_the_table(real_data):
    found = figure_2.sensitivity(Experiment("orl"))
    for curve in (found.against_temperature, found.against_label_weight):
        assert_allclose(curve[:, :, 2].mean(axis=0), [0.775625, 0.755])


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


def test_folds_test_each_row_once_and_agree_with_the_scenes():
    folds = folds_of(Scene(Settings(dataset="wine", labels_per_class=3)))
    assert_array_equal(np.sort(np.concatenate([f.split.test for f in folds])), np.arange(178))
    assert not any(np.isin(f.split.test, f.split.train).any() for f in folds)
    for name, stage in {"gdssl": "taught", "laprls": "alone"}.items():
        expected = [report.score(fold, getattr(fold, stage).answers).test for fold in folds]
        assert_allclose(results_over(name, folds).test, expected)


def test_the_t_test_is_paired():
    first, second = np.array([0.5, 0.7, 0.9, 0.6]), np.array([0.48, 0.69, 0.87, 0.58])
    expected = stats.ttest_1samp(first - second, 0).pvalue
    assert protocol.paired_p_value(first, second) == pytest.approx(expected)
    assert protocol.significance(second, first).startswith("worse")
    assert protocol.significance(first, first) == "no clear difference (p = 1.000)"


def test_a_dask_cluster_gives_the_same_results():
    from distributed import Client

    tasks = [protocol.Task.of(fold) for fold in folds_of(Scene(Settings(dataset="wine")))]
    models = {"alone": LapRLS(), "taught": GDSSL()}
    local = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1"}
    with Client(**local, dashboard_address=None) as client, parallel_config("dask", n_jobs=-1):
        client.get_task_stream()
        spread = protocol.evaluate(models, tasks)
        assert client.get_task_stream()
    assert_allclose([*spread.values()], [*protocol.evaluate(models, tasks).values()])


@pytest.mark.parametrize(
    ("counts", "complexity", "slack"),
    [((10, 190), 66.6, 2.08), ((80, 240), 16.9, 0.91), ((1000, 9000), 35.1, 0.22)],
)
def test_bounds_have_the_reference_values(counts, complexity, slack):
    bounds = theory.Bounds(*counts, largest_norm=1, ridge=0.1)
    assert bounds.complexity == pytest.approx(complexity, abs=0.05)
    assert bounds.transductive_slack == pytest.approx(slack, abs=0.005)


def test_the_counter_example_to_theorem_7():
    assert_allclose(theory.counter_example(), [1 / 1.125, 1.3 / 1.375])


def test_any_teacher_lowers_capacity_and_only_a_real_one_helps():
    capacity, real, random = theory.capacity_and_accuracy(Scene(Settings()))
    assert (np.diff(capacity) < 0).all()
    assert real[-1] > real[0] > random[-1]
