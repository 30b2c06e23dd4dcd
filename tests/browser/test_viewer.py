"""The viewer's images, names, morph, pins and traces, on real scenes."""

import numpy as np
from numpy.testing import assert_allclose
from playwright.sync_api import expect
from scipy.sparse.csgraph import dijkstra

from gdssl_core.scene import Scene
from gdssl_core.scene.settings import Settings
from tests.support.browser.harness import in_viewer, pixels, point_on_screen, settle
from tests.support.browser.links import parameters

expect.set_options(timeout=30_000)


def images_shown(page, panel=0):
    pixels(page, panel)
    return set(in_viewer(page, f"viewer.panels[{panel}].images.shown.map(({{ point }}) => point)"))


def most_probable_walk(scene, point):
    """From the point to a label of its answer's class. A walk stops at the first label."""
    W = scene.teacher_graph.toarray()
    with np.errstate(divide="ignore"):
        costs = -np.log(W / W.sum(axis=1, keepdims=True))
    costs[~scene.unlabelled] = np.inf
    lengths, before = dijkstra(costs, indices=point, return_predecessors=True)
    chain = [np.where(scene.labels == scene.teaching.answers[point], lengths, np.inf).argmin()]
    while chain[-1] != point:
        chain.append(before[chain[-1]])
    return [int(link) for link in chain]


def test_images_stay_while_playing_and_a_click_on_one_traces_its_label(visit):
    page, scene = visit("propagation?data=photos&click=trace"), Scene(Settings(dataset="photos"))
    names = page.locator(".names span").filter(visible=True)
    page.get_by_label("Back to the start").click()
    first = images_shown(page)
    assert first > set(np.flatnonzero(~scene.unlabelled))
    expect(names).to_have_count(0)
    page.get_by_label("Go to the end").click()
    assert images_shown(page) == first
    assert sorted(names.all_inner_texts()) == list(scene.dataset.class_names)
    counts = page.get_by_role("table", name="by class").locator("td:nth-child(2)")
    expect(counts).to_have_text([*map(str, np.bincount(scene.teaching.answers))])

    point = min(one for one in first if scene.teaching.answers[one] != scene.truth[one])
    x, y = point_on_screen(page, point)
    page.mouse.click(x + 3, y + 3)
    chain = most_probable_walk(scene, point)
    expect(page.locator(".details")).to_contain_text(f"strongest chain: {len(chain) - 1} step")
    assert in_viewer(page, "viewer.panels[0].chain") == chain
    expect(page.locator(".tile").last).to_have_text(str(scene.truth[point]))
    settle(page)
    assert "edits" not in parameters(page)

    page.get_by_label("Zoom in").press("Enter")
    assert len(images_shown(page)) > len(first)


def test_the_layout_morphs_and_the_keys_pin_a_points_neighbours(visit):
    page, scene = visit("graphs?data=photos"), Scene(Settings(dataset="photos"))
    screens = "viewer.panels.map(({ screen }) => screen)"
    teacher, learner = np.array(in_viewer(page, screens))
    for share in (0.5, 1, 0):
        page.get_by_role("slider", name="learner's layout").fill(f"{100 * share:g}")
        pixels(page)
        expected = [teacher, share * teacher + (1 - share) * learner]
        assert_allclose(in_viewer(page, screens), expected, atol=1e-6)

    canvas, spoken = page.locator("canvas.points").first, page.locator(".spoken [aria-live]").first
    canvas.press("ArrowRight")
    point = in_viewer(page, "viewer.hovered")
    expect(spoken).to_contain_text(
        f"Row {scene.split.train[point] + 1}, truly {scene.truth[point]}"
    )
    canvas.press("Enter")
    expect(spoken).to_contain_text("Pinned")
    canvas.press("ArrowUp")
    counts = [graph[[point]].nnz for graph in (scene.teacher_graph, scene.learner_graph)]
    expect(page.locator(".details")).to_contain_text([f"{n} neighbours" for n in counts])
    assert min(tile.bounding_box()["width"] for tile in page.locator(".tile canvas").all()) >= 48
    canvas.press("Escape")
    canvas.blur()
    expect(page.locator(".tile")).to_have_count(0)
