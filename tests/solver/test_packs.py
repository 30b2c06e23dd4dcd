"""A data pack is small, and gives the browser the very features and images that Python has."""

import base64
import io

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

from gdssl_core.browser import data_packs, preview
from gdssl_core.datasets.structure import Dataset, View
from gdssl_core.export.html.packed_files import Files
from gdssl_core.export.html.packs import Packs
from gdssl_core.export.site.lessons import TEN_SEEDS
from gdssl_core.figures.images import tile
from gdssl_core.scene import Scene
from gdssl_core.scene.settings import Settings

ROWS = 23
# Each is a shape of image, features made from the pixels, and whether the pixels give them.
VIEWS = {
    "grey": ((5, 3), lambda pixels: pixels / 255, True),
    "colour": ((2, 3, 3), lambda pixels: pixels / 255, True),
    "ink": ((4, 4), lambda pixels: np.sqrt(255.0 - pixels), True),
    "by place": ((5, 3), lambda pixels: pixels / np.arange(1, 16), False),
    "cropped": ((2, 3, 3), lambda pixels: pixels[:, :7] / 255, False),
}


def array(packed):
    return np.frombuffer(base64.b64decode(packed["base64"]), packed["dtype"])


def seeded_view(name, seed):
    shape, features_of, _ = VIEWS[name]
    images = np.random.default_rng(seed).integers(0, 256, (ROWS, *shape), dtype=np.uint8)
    return View(name, features_of(images.reshape(ROWS, -1)), images, by_umap=False)


def pack_of(view):
    dataset = Dataset("Images", view, view, np.arange(ROWS) % 2, ("even", "odd"))
    return data_packs.points([Scene(Settings(dataset="upload"), dataset)])


def test_the_browser_gets_the_same_features_and_images(in_javascript):
    views = [seeded_view(name, seed) for name in VIEWS for seed in range(3)]
    asked = [{"pack": pack_of(view), "side": "learner"} for view in views]
    for view, ours in zip(views, in_javascript("view", asked, wording={}), strict=True):
        assert_array_equal(ours["features"], view.features)
        pictures = ours["pictures"]
        assert (pictures["height"], pictures["width"]) == view.images.shape[1:3]
        assert len(pictures["url"]) < 100
        sheet = Image.open(io.BytesIO(base64.b64decode(ours["sheet"])))
        expected = Image.fromarray(tile(view.images, pictures["columns"]))
        assert_array_equal(sheet.convert("RGB"), expected.convert("RGB"))


@pytest.mark.parametrize("name", VIEWS)
def test_pixels_that_give_the_features_go_in_their_place(name):
    packed, by_pixels = pack_of(seeded_view(name, 0))["learner"], VIEWS[name][2]
    assert ("pixels" in packed) == by_pixels
    assert ("features" in packed) == ("url" in packed["pictures"]) == (not by_pixels)


def test_the_photos_take_about_a_megabyte():
    """A site's home page has 1.5 MB for them, its scripts and its catalogue."""
    scene, files, packs = Scene(Settings(dataset="photos")), Files(), Packs()
    packs.want(scene, TEN_SEEDS)
    (entry,) = packs.write(files)
    assert len(files.on_disk()[entry["file"]]) < 1_050_000
    assert len(preview.data_file(scene).make()) < 950_000


def test_a_pack_has_the_lighting_of_photos():
    scene = Scene(Settings(dataset="photos"))
    lighting = data_packs.points([scene])["lighting"]
    for name, values in scene.dataset.lighting._asdict().items():
        assert_allclose(array(lighting[name]), values, rtol=1e-6)
    assert pack_of(seeded_view("grey", 0))["lighting"] is None


def test_a_pack_names_the_first_twelve_columns():
    names, features = tuple("abcdefghijklmno"), np.random.default_rng(0).normal(size=(ROWS, 15))
    view = View("a table", features, columns=names, by_umap=False)
    assert pack_of(view)["learner"]["columnNames"] == names[:12]
    assert pack_of(seeded_view("grey", 0))["teacher"]["columnNames"] == ()
