import base64
import json
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from gdssl_core.datasets import photos
from gdssl_core.figures.blocks import block_spec
from gdssl_core.figures.registry import draw
from gdssl_core.scene import Scene
from gdssl_core.scene.settings import Settings
from tests.support.scenes import SMALL


def diagram_of(scene, **options):
    spec = block_spec(draw("start", scene).viewer, **options)
    return json.loads(json.dumps(spec, allow_nan=False))["viewer"]["diagram"]


def unpacked(array):
    return np.frombuffer(base64.b64decode(array["base64"]), array["dtype"])


def with_data(**changes):
    return Scene(SMALL, replace(Scene(SMALL).dataset, **changes))


def test_the_followed_point_has_the_pipelines_own_numbers():
    scene = Scene(replace(SMALL, teacher_quality=0.0, temperature=0.3))
    row = int(scene.split.train[11])
    one = diagram_of(scene.changed(followed_row=row))["followed"]
    assert (one["row"], one["teacherRow"]) == (row, scene.teacher_rows[11])
    assert one["teacherRow"] != row
    assert_allclose(one["softLabel"], scene.pipeline.soft_labels[11])
    for role in ("alone", "taught"):
        assert_allclose(one[role], scene.scores(getattr(scene, role).theta)[row])


def test_with_no_test_rows_there_is_no_test():
    assert diagram_of(with_data(held_out=np.zeros(150, bool)))["test"] is None


def test_a_row_without_privileged_values_has_no_teachers_card():
    scene = with_data(has_privileged=np.arange(150) % 3 > 0)
    rows = [int(part[part % 3 == 0][0]) for part in (scene.split.train, scene.split.test)]
    found = diagram_of(scene.changed(followed_row=rows[0], tested_row=rows[1]))
    assert found["followed"]["teacherRow"] is found["test"]["teacherRow"] is None


def test_a_files_own_labels_take_their_slider_away():
    truth = Scene(SMALL).dataset.truth
    found = diagram_of(with_data(truth=np.where(np.arange(150) % 5, -1, truth)))
    assert found["sliders"]["labels"]["value"] is None
    assert diagram_of(Scene(SMALL))["sliders"]["labels"]["value"] == 3


def test_a_planes_backdrop_has_every_class_though_they_take_turns():
    scene = Scene(Settings(dataset="moons", size=400))
    for cards in diagram_of(scene)["cards"]:
        backdrop = unpacked(cards["rows"])[: cards["backdrop"]]
        assert np.bincount(scene.dataset.truth[backdrop]).min() > 0.4 * len(backdrop)


@pytest.mark.slow
def test_sampled_images_bring_a_sheet_with_every_card():
    scene = Scene(Settings(dataset="digits"))
    assert not any(cards["sheet"] for cards in diagram_of(scene)["cards"])
    found = diagram_of(scene, most_points=300)
    rows, sheet = unpacked(found["cards"][1]["rows"]), found["cards"][1]["sheet"]
    assert {row for group in found["test"]["groups"] for row in group["rows"]} <= set(rows)
    assert sheet["columns"] ** 2 >= len(rows)


@pytest.mark.slow
def test_a_moved_shadow_follows_the_recipe_and_gets_the_learners_scores(in_javascript):
    scene = Scene(Settings(dataset="photos"))
    test, dataset = diagram_of(scene)["test"], scene.dataset
    shadow, theta = test["pad"]["shadow"], unpacked(test["pad"]["taught"]).tolist()
    taken = shadow | {name: unpacked(shadow[name]).tolist() for name in ("photo", "scan")}
    light, rng = shadow["light"], np.random.default_rng(0)
    moves = [
        light,
        *({"angle": a, "offset": c} for a, c in rng.uniform(-0.6, 0.6, (5, 2)) * [5, 1]),
    ]
    scan = dataset.teacher.features[test["row"]].reshape(1, 8, 8)
    bright = photos.unshaded(scan, np.array([light["brightness"]]))

    def noiseless(move):
        shade = photos.shade(np.array([move["angle"]]), np.array([move["offset"]]))
        return (bright * (1 - light["strength"] * shade)).ravel()

    noise = dataset.learner.features[test["row"]] - noiseless(light)
    answers = in_javascript("relight", [[taken, move, theta] for move in moves])
    for move, ours in zip(moves, answers, strict=True):
        photo = (noiseless(move) + noise).clip(0, 1)
        assert_allclose(ours["photo"], photo, atol=1e-6)
        assert_allclose(ours["scores"], np.append(photo, 1) @ scene.taught.theta, atol=1e-5)


def test_a_kernel_learner_offers_no_shadow_to_drag():
    whole = Scene(Settings(dataset="photos")).dataset
    few = replace(whole, held_out=np.arange(len(whole.truth)) >= 100)
    scene = Scene(Settings(dataset="photos"), few)
    assert diagram_of(scene)["test"]["pad"]
    assert diagram_of(scene.changed(kernel="rbf"))["test"]["pad"] is None
