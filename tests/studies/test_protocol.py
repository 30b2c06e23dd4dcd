import numpy as np
import pytest
from joblib import parallel_config
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

from gdssl_core import GDSSL, LapRLS
from gdssl_core.scene import Scene
from gdssl_core.scene.settings import Settings
from gdssl_core.studies import protocol, scoring
from gdssl_core.studies.comparison import results_over
from gdssl_core.studies.folds import folds_of


def test_folds_test_each_row_once_and_agree_with_the_scenes():
    folds = folds_of(Scene(Settings(dataset="wine", labels_per_class=3)))
    assert_array_equal(np.sort(np.concatenate([f.split.test for f in folds])), np.arange(178))
    assert not any(np.isin(f.split.test, f.split.train).any() for f in folds)
    for name, stage in {"gdssl": "taught", "laprls": "alone"}.items():
        expected = [scoring.score(fold, getattr(fold, stage).answers).test for fold in folds]
        assert_allclose(results_over(name, folds).test, expected)


def test_the_t_test_is_paired():
    first, second = np.array([0.5, 0.7, 0.9, 0.6]), np.array([0.48, 0.69, 0.87, 0.58])
    expected = stats.ttest_1samp(first - second, 0).pvalue
    assert protocol.paired_p_value(first, second) == pytest.approx(expected)
    assert protocol.significance(second, first).startswith("worse")
    assert protocol.significance(first, first) == "no clear difference (p = 1.000)"


@pytest.mark.slow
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


def test_the_splits_follow_the_test_share():
    sizes = [
        len(fold.split.test) for fold in folds_of(Scene(Settings(dataset="moons", test_share=0.6)))
    ]
    assert sizes == [300] * 5


def test_propagation_follows_the_kernel_width_and_gets_no_credit_for_unreached_points():
    usual, narrow = (
        results_over("propagation", folds_of(Scene(Settings(dataset="moons", kernel_width=width))))
        for width in ("local", 0.001)
    )
    assert usual.unreached.max() == 0
    assert narrow.unreached.min() > 300
    assert (narrow.unlabelled <= 1 - narrow.unreached / 398 + 1e-9).all()


@pytest.mark.parametrize("name", ["relish", "lpdgl"])
@pytest.mark.slow
def test_a_baseline_keeps_its_accuracy_on_new_points(name):
    found = results_over(name, folds_of(Scene(Settings())))
    assert found.test.mean() == pytest.approx(found.unlabelled.mean(), abs=0.04)
