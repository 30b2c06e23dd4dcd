import json
from dataclasses import replace

import numpy as np
import pytest

from gdssl_core.figures.viewer import rounds
from gdssl_core.figures.viewer.encoding import viewer_spec
from gdssl_core.scene import Scene
from gdssl_core.scene.settings import Settings
from tests.support.app_test import blocks_on, open_page

BLOBS = Scene(Settings(dataset="blobs", size=50)).dataset


def upload(per_class):
    kept = np.concatenate([np.flatnonzero(BLOBS.truth == code)[:per_class] for code in (0, 1)])
    truth = np.where(np.isin(np.arange(50), kept), BLOBS.truth, -1)
    return replace(BLOBS, truth=truth)


@pytest.mark.parametrize(
    ("page", "link"),
    [
        *((page, {}) for page in ("propagation", "learner", "lambda_and_t", "trust")),
        *((page, {}) for page in ("self_training", "all_methods", "compare", "theory")),
        ("learner", {"show": "confusion"}),
        ("lambda_and_t", {"on": "unlabelled"}),
        ("theory", {"topic": "bounds"}),
        ("graph_only", {"graph": "knn"}),
    ],
)
def test_a_sentence_stands_in_for_each_chart_of_accuracy(page, link):
    app = open_page(page, upload=upload(2), data="upload", **link)
    assert sum("is unknown, because" in info.value.replace("\\", "") for info in app.info) == 1
    charts = [block["chart"] for block in blocks_on(app) if "chart" in block]
    layouts = json.dumps([json.loads(chart)["layout"] for chart in charts]).lower()
    assert "accuracy" not in layouts
    assert "true class" not in layouts


def test_the_advice_to_raise_the_test_share_works():
    app = open_page("learner", upload=upload(2), data="upload", test=0.3)
    assert any("on 2 test points" in said.value for said in (*app.info, *app.success, *app.warning))


@pytest.mark.parametrize(("labels", "idle"), [(24, True), (25, False)])
def test_labels_per_class_is_disabled_with_the_reason_when_the_file_has_gaps(labels, idle):
    app = open_page("trust", upload=upload(labels), data="upload")
    assert app.select_slider(key="page-labels").disabled == idle
    assert any("leaves 2 of its 50 rows" in said.value for said in app.caption) == idle


@pytest.mark.parametrize(
    ("page", "link", "idle"),
    [
        ("unlabelled_data", {}, False),
        ("graph_only", {}, False),
        ("graph_only", {"graph": "knn"}, True),
    ],
)
def test_labels_per_class_still_works_on_a_page_with_data_of_its_own(page, link, idle):
    app = open_page(page, upload=upload(2), data="upload", **link)
    assert [one.disabled for one in app.select_slider if one.key.endswith("-labels")] == [idle]


def test_a_player_draws_no_curve_of_an_unknown_accuracy():
    scene = Scene(Settings(), upload(2))
    curves = viewer_spec(rounds.guesses_by_round(scene, "self_training"))["player"]["curves"]
    assert [curve["title"] for curve in curves] == ["Guesses so far:"]
