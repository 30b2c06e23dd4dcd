import subprocess
import time

import numpy as np
import pytest
from numpy.testing import assert_allclose

from gdssl_core.common.paths import cache_folder
from gdssl_core.datasets.structure import View
from gdssl_core.figures import layouts
from gdssl_core.figures.layouts import ship, view_layout, worker
from tests.support.quick_layouts import REAL_UMAP


def finished_layout(features, **options):
    view = View("", features)
    for _ in range(6000):
        layout = view_layout(view, original=False, **options)
        assert layout.positions.shape == (len(features), 2)
        assert np.isfinite(layout.positions).all()
        if not layout.pending:
            return layout
        assert layout.method == "PCA until UMAP is ready"
        time.sleep(0.1)
    raise AssertionError("UMAP never finished")


def test_every_built_in_view_ships_its_layout():
    assert {path.stem for path in layouts.SHIPPED.glob("*.npy")} == set(ship.built_in_views())


@pytest.mark.parametrize("features", [np.eye(3), np.ones((50, 4)), np.ones((1, 1)), np.eye(5, 80)])
def test_too_little_for_umap_still_gets_finite_positions(features):
    assert finished_layout(features).method == "PCA"


@pytest.mark.slow
def test_far_apart_blobs_and_duplicates_stay_apart_under_real_umap(monkeypatch):
    monkeypatch.setattr(worker, "run_umap", REAL_UMAP)
    features = np.random.default_rng(0).normal(size=(120, 5))
    features[60:] += 1e6
    features[:25] = features[0]
    layout = finished_layout(features)
    gaps = np.linalg.norm(layout.positions[:, None] - layout.positions, axis=2) + 1e9 * np.eye(120)
    assert layout.method == "UMAP"
    assert ((gaps.argmin(axis=1) < 60) == (np.arange(120) < 60)).all()


@pytest.mark.parametrize(("deaths", "method"), [(1, "UMAP"), (2, "PCA, as UMAP failed")])
def test_a_killed_worker_is_replaced_once(monkeypatch, deaths, method):
    calls = []

    def dying(features):
        calls.append(1)
        if len(calls) <= deaths:
            raise subprocess.CalledProcessError(-9, "umap")
        return features[:, :2]

    monkeypatch.setattr(worker, "run_umap", dying)
    assert finished_layout(np.random.default_rng(deaths).random((30, 3))).method == method


@pytest.mark.parametrize("private", [False, True])
def test_only_public_layouts_reach_the_disk(monkeypatch, private):
    monkeypatch.setattr(worker, "run_umap", lambda features: features[:, :2])
    features = np.random.default_rng(10 + private).random((30, 3))
    finished_layout(features, private=private)
    time.sleep(0.2)
    assert (cache_folder("layouts") / f"{View('', features).key}.npy").exists() != private


@pytest.mark.parametrize("shape", [(40, 5), (5, 40)])
def test_the_stand_in_is_pca(shape):
    features = np.random.default_rng(0).normal(size=shape)
    left, values, _ = np.linalg.svd(features - features.mean(axis=0))
    assert_allclose(abs(layouts.principal_plane(features)), abs(left[:, :2] * values[:2]))
