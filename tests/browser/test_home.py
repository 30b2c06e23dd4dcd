"""The home page's diagram, in the app. test_site.py has it on a site."""

import numpy as np
import pytest
from playwright.sync_api import expect

from gdssl_core.scene import Scene
from gdssl_core.scene.links import parse
from gdssl_core.studies import followed, scoring
from gdssl_core.studies.verdicts import percent
from tests.support.browser.harness import in_viewer, new_page, point_on_screen, settle
from tests.support.browser.home import assert_fits, assert_shadow_is_answered, drawn
from tests.support.browser.links import parameters

expect.set_options(timeout=30_000)
COLOURED = "viewer.panels.map(({ spec }) => spec.answers.filter((code) => code >= 0).length)"


def scene_of(page):
    return Scene(parse(parameters(page)).settings)


def test_it_opens_on_the_photos_and_fits_in_few_words(visit):
    page = drawn(visit())
    scene = scene_of(page)
    assert scene.settings.dataset == "photos"
    for role in ("alone", "taught"):
        share = scoring.score(scene, getattr(scene, role).answers).test
        expect(page.locator(f".accuracies .{role}")).to_have_text(percent(share))
    counts = page.locator(".group:visible button b").all_inner_texts()
    assert counts == [str(len(rows)) for rows in followed.wall_groups(scene)]
    assert_fits(page, '[data-testid="stMain"]')
    assert_shadow_is_answered(page, scene)


def test_the_timeline_spreads_then_teaches_then_tests(visit):
    page = drawn(visit("?data=moons"))
    scrubber, found = page.get_by_role("slider", name="Stage of the method"), []
    for time in ("0", "0.3", "2", "2.5", "3"):
        scrubber.fill(time)
        found.append(in_viewer(page, COLOURED))
        expect(page.get_by_role("button", name="Wrong alone")).to_be_visible()
        expect(page.get_by_role("button", name="Fixed by teaching")).to_be_hidden()
    teacher, learner = np.transpose(found).tolist()
    assert teacher[0] == 2 < teacher[1] < teacher[2] == 400
    assert learner[:3] == [2, 2, 2]
    assert 2 < learner[3] < learner[4] == 400
    scrubber.fill("3.9")
    page.get_by_role("button", name="Play").click()
    expect(scrubber).to_have_value("4")
    expect(page.get_by_role("button", name="Fixed by teaching")).to_be_visible()
    page.get_by_role("button", name="Play").click()
    page.get_by_role("button", name="Pause").click()
    assert float(scrubber.input_value()) < 4


def test_with_reduced_motion_it_steps_from_stage_to_stage(browser, server):
    page = new_page(browser, reduced_motion="reduce")
    page.goto(f"{server.url}/?data=moons")
    scrubber = drawn(page).get_by_role("slider", name="Stage of the method")
    scrubber.fill("3.3")
    in_viewer(
        page,
        "void (window.times = [], viewer.timeline.onMove = () => times.push(viewer.timeline.time))",
    )
    page.get_by_role("button", name="Play").click()
    expect(scrubber).to_have_value("4")
    assert set(page.evaluate("times")) == {3, 4}
    page.context.close()


def test_a_click_follows_a_point_which_can_then_get_a_label_and_go_to_its_page(visit):
    page = drawn(visit("?data=moons"))
    scene = scene_of(page)
    page.mouse.click(*point_on_screen(page, int(np.flatnonzero(scene.unlabelled)[40]), panel=1))
    page.wait_for_url("**point=*")
    settle(page)
    row = int(parameters(page)["point"])
    assert in_viewer(page, "viewer.numbers.followed.row") == row
    page.get_by_role("button", name="Label it", exact=True).click()
    page.wait_for_url(f"**edits={row}.{scene.dataset.truth[row]}*")
    expect(page.locator(".teacher .caption")).to_contain_text("3 labels")
    page.get_by_role("slider", name="Temperature T").press("End")
    page.get_by_role("link", name="Soft label, softened").click()
    expect(page.get_by_role("heading", name="Soft labels")).to_be_visible()
    assert parameters(page).items() >= {"point": str(row), "T": "10", "data": "moons"}.items()


@pytest.mark.parametrize("link", ["?data=wine", "learner?data=digits"])
def test_a_tile_opens_the_training_examples_that_moved_its_answer(visit, link):
    page = drawn(visit(link))
    scene = scene_of(page)
    row = int(followed.wall_groups(scene)[3][1])
    tile = page.get_by_role("button", name=f"Row {row + 1}:")
    tile.click()
    shares = followed.influences(scene, row).shares
    written = [f"{share:+.3f}".replace("-", "−") for share in shares]
    expect(page.locator(".influence > :last-child")).to_have_text(written)
    page.keyboard.press("Escape")
    expect(tile).to_be_focused()
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".wall-tile:focus")).to_have_attribute(
        "data-row", str(followed.wall_groups(scene)[3][0])
    )


def test_both_learners_answer_a_written_digit(visit, real_data):
    page = drawn(visit("?data=pen&digits=five"))
    box, scene = page.locator(".pad").bounding_box(), scene_of(page)
    three = [(0.25, 0.2), (0.6, 0.15), (0.65, 0.35), (0.45, 0.48), (0.7, 0.7), (0.25, 0.85)]
    for at, (x, y) in enumerate(three):
        page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"], steps=3)
        if not at:
            page.mouse.down()
    page.mouse.up()
    ink = np.append(in_viewer(page, "[...viewer.testColumn.trial.features]"), 1)
    answers = [(ink @ fit.theta).argmax() for fit in (scene.alone, scene.taught)]
    expect(page.locator(".trial b")).to_have_text([scene.dataset.class_names[c] for c in answers])


def test_it_says_where_teaching_hurts_and_whether_that_is_luck(visit):
    page = drawn(visit("?data=moons&labels=10&quality=0"))
    expect(page.get_by_text("Teaching hurt", exact=True)).to_be_visible()
    page.get_by_role("button", name="Is it luck?").click()
    expect(page.get_by_text("other seeds")).to_be_visible()
