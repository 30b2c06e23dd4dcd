from dataclasses import replace

import numpy as np
import pytest

from gdssl_core.scene import Scene
from gdssl_core.scene.settings import Settings
from tests.pages.driver import open_page
from tests.pages.test_explorer import AWKWARD

pytestmark = pytest.mark.filterwarnings("ignore::gdssl_core.UnreachedWarning")
PAGES = ["unlabelled_data", "self_training", "co_training", "low_density", "graph_only"]


@pytest.mark.parametrize("parameters", AWKWARD, ids=lambda parameters: parameters["data"])
@pytest.mark.parametrize("page", [*PAGES, "all_methods", "compare", "theory", "trust", "gain"])
def test_pages_cope_with_awkward_settings(page, parameters):
    own = {"graph": "radius", "method": "tsvm", "dependence": 0.5, "shown": "yarowsky,gdssl"}
    app = open_page(page, **parameters, **own)
    assert app.title
    assert not app.error


def test_a_bad_seed_rule_stays_in_its_box_beside_the_reason():
    app = open_page("yarowsky")
    app.text_area(key="typed-seeds").input("zebra -> money").run()
    assert "zebra" in app.error[0].value
    assert app.text_area(key="typed-seeds").value == "zebra -> money"


def test_pasted_text_works():
    app = open_page("yarowsky", text="pasted", rules="cats -> cat\ndogs -> dog")
    app.text_area(key="pasted").input("Cats purr. Dogs bark. They purr.").run()
    assert "accuracy is unknown" in app.info[0].value
    assert app.dataframe[0].value["Example"].tolist() == ["Cats purr."]


@pytest.mark.parametrize(
    ("page", "parameters", "file"),
    [
        ("yarowsky", {"text": "hard"}, "senseval"),
        ("graph_only", {"graph": "football"}, "football"),
    ],
)
def test_a_missing_download_names_its_file(page, parameters, file, monkeypatch, tmp_path):
    from gdssl_core.common.cache import forget_all

    forget_all()
    monkeypatch.setenv("GDSSL_DATA", str(tmp_path))
    assert file in open_page(page, **parameters).error[0].value


def test_compare_shows_the_forest_and_balanced_accuracy_only_for_uneven_classes():
    blobs = Scene(Settings(dataset="blobs", size=100)).dataset
    uneven = replace(blobs, truth=np.where(np.arange(100) < 60, 0, blobs.truth))
    for upload in (blobs, uneven):
        app = open_page("compare", upload, data="upload", methods="laprls,forest")
        [table] = (html.proto.body for html in app.get("html") if "<table" in html.proto.body)
        assert "Taught forest" in table
        assert ("Balanced accuracy" in table) == (upload is uneven)
