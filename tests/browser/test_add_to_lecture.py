"""The button "Add to my lecture": only a browser knows a pose, or can make an image."""

import base64
import io

import numpy as np
import PIL.Image
import pytest
from playwright.sync_api import expect

from gdssl_core.export.html.deck import deck_page
from gdssl_core.export.site.lecture import lecture_page
from gdssl_core.lessons.file_format import read_lesson
from gdssl_core.server.routes.browser_cookie import secret_in
from gdssl_core.server.uploads.lectures import LectureStore
from gdssl_core.server.uploads.store import UploadStore
from tests.support.browser.files import use_table
from tests.support.browser.harness import in_viewer, settle, turn_to

expect.set_options(timeout=30_000)
MOONS = "data=moons&n=100"


def add_button(page):
    return page.get_by_role("button", name="Add to my lecture", exact=True)


def expect_slide(page, number):
    expect(page.get_by_text(f"Added. Slide {number} of")).to_be_visible()


def store_of(page):
    cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    return LectureStore(UploadStore(secret_in(cookies)))


def lecture_of(page):
    store = store_of(page)
    return read_lesson(store.open(store.current()))


def pose_of(page, place=0):
    page.wait_for_selector(".viewer[data-paints]")
    read = """async (node) => {
        for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
        return JSON.parse(JSON.stringify(node.parentNode.viewer.pose));
    }"""
    return page.locator(".viewer").nth(place).evaluate(read)


def assert_posed(page, wanted):
    found = pose_of(page)
    assert found.keys() == wanted.keys()
    for name, value in wanted.items():
        assert found[name] == pytest.approx(value, abs=0.001)


def test_a_slide_opens_as_its_picture_stood_in_the_app_in_print_and_on_a_site(visit, tmp_path):
    page = visit(f"propagation?{MOONS}&click=trace")
    for _ in range(2):
        page.get_by_role("button", name="Step forward").click()
    page.get_by_role("checkbox", name="wrong answer").check()
    page.get_by_title("Highlight this class").first.click()
    in_viewer(page, "[viewer.pin(7), viewer.panels[0].camera.zoomAt(2, 90, 60)].length")
    stood, address = pose_of(page), page.url
    assert stood.keys() == {"step", "wrong", "class", "pin", "zoom1"}
    add_button(page).dblclick()
    expect_slide(page, 1)
    add_button(page).click()
    expect_slide(page, 2)
    assert (pose_of(page), page.url) == (stood, address)
    lecture = lecture_of(page)
    assert len(lecture.steps) == 2

    assert_posed(visit("lessons?lesson=.own&present=1"), stood)
    expect(page.locator(".reading")).to_have_text("step 5")
    expect(page.locator(".legend .switch input")).to_be_checked()
    expect(add_button(page)).to_have_count(0)
    # The next slide has the same pose, and must not open where this one was left.
    page.get_by_role("button", name="Go to the end").click()
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".reading")).to_have_text("step 5")

    for name, content in (
        ("deck", deck_page([lecture])),
        ("site", lecture_page(lecture.name, lecture)[0]),
    ):
        (file := tmp_path / f"{name}.html").write_bytes(content)
        page.goto(f"{file.as_uri()}?lesson={lecture.name}")
        assert_posed(page, stood)


def test_the_home_pages_stage_and_the_tab_of_the_soft_labels_are_kept(visit):
    page = visit(f"?{MOONS}")
    page.get_by_role("slider", name="Stage of the method").fill("1.5")
    add_button(page).click()
    expect_slide(page, 1)
    turn_to(page, "Soft labels")
    page.locator(".view-tabs [name=numbers]").click()
    add_button(page).click()
    expect_slide(page, 2)
    page.get_by_role("button", name="Open my lecture").click()
    page.wait_for_url("**/lessons?*build=1*")
    visit("lessons?lesson=.own")
    expect(page.locator(".board")).to_have_attribute("data-stage", "soften")
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".board")).to_have_attribute("data-view", "numbers")


def test_own_data_gets_into_a_slide_only_as_an_image_and_after_consent(visit):
    use_table(page := visit("upload"))
    for number, title in enumerate(("Graphs", "Data"), 1):
        turn_to(page, title)
        add_button(page).click()
        expect(add := page.get_by_role("button", name="Add as an image")).to_be_disabled()
        assert bool(store_of(page).names()) == (number > 1)
        page.get_by_role("checkbox", name="Include my data in this slide").check()
        add.click()
        expect_slide(page, number)
        settle(page)
    for step in lecture_of(page).steps:
        assert not (step.show or step.scene)
        image = PIL.Image.open(io.BytesIO(base64.b64decode(step.image.url.partition(",")[2])))
        assert np.mean(np.asarray(image.convert("L")) < 200) > 0.005
