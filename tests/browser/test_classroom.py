import base64
import io
import re
import shutil

import pytest
import segno
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from gdssl_core.cli import main
from gdssl_core.lessons.result_code import Result, read_codes
from gdssl_core.scene import Scene
from gdssl_core.scene.settings import Settings
from gdssl_core.studies.verdicts import verdict
from pages.parts.menu import PAGES
from tests.support.browser import harness
from tests.support.browser.files import MARKUP, download, give, open_own_lesson
from tests.support.browser.harness import in_viewer, new_page, settle
from tests.support.browser.measures import measure
from tests.support.browser.site import ready
from tests.support.lessons import SAMPLE, SHIPPED

expect.set_options(timeout=30_000)
PATHS = [name.replace("start", "") for pages in PAGES.values() for name, _ in pages]
PATHS += [
    "?story=3",
    "?story=6",
    "lessons?lesson=graphs&step=1",
    "lessons?lesson=graphs&step=4&phase=reveal",
]
OUR_MARKUP = ".viewer, .sketch, .chart, .gallery, .text-table, h1"
OVERFLOW = """() => [...document.querySelectorAll('html, [data-testid="stMain"], main')]
    .map((node) => node.scrollWidth - node.clientWidth)"""


def serious_faults(page, within):
    found = Axe().run(page, context=within).response["violations"]
    return [
        (fault["id"], fault["nodes"][0]["html"][:200])
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("path", PATHS)
def test_a_page_fits_a_phone_and_has_no_serious_fault(page, visit, path):
    page.set_viewport_size({"width": 390, "height": 800})
    page.emulate_media(color_scheme="dark" if PATHS.index(path) % 2 else "light")
    visit(path)
    assert not any(page.evaluate(OVERFLOW))
    found = measure(page)
    assert found["clipped"] == []
    assert found["playGap"] < 70
    assert serious_faults(page, OUR_MARKUP) == []


def test_the_presenters_keys_turn_steps_and_play(visit):
    page = visit("lessons?lesson=graphs&step=2&present=1")
    expect(page.locator('[data-testid="stHeader"]')).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(page.get_by_text("the teacher is right on")).to_be_visible()
    settle(page)
    start = in_viewer(page, "viewer.position")
    page.get_by_role("slider", name="Labels per class").focus()
    page.keyboard.press(",")
    assert in_viewer(page, "viewer.position") == start - 1
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(page.locator("h1")).to_have_text("Too few edges")
    settle(page)
    page.keyboard.press("Escape")
    expect(page.locator('[data-testid="stHeader"]')).to_be_visible()


def test_the_presenters_keys_turn_pages_and_keep_the_scene(visit):
    page = visit("data?present=1&seed=2")
    page.keyboard.press("ArrowRight")
    expect(page.locator("h1")).to_have_text("Graphs")
    settle(page)
    assert "seed=2" in page.url


def test_a_label_can_be_given_by_keyboard_alone_and_the_picture_has_words(visit):
    page = visit("propagation")
    canvas = page.locator("canvas.points")
    assert "1,438 points" in canvas.get_attribute("aria-label")
    canvas.focus()
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Undo label edits (1)")).to_be_visible()


def test_reduced_motion_plays_whole_steps(page, visit):
    page.emulate_media(reduced_motion="reduce")
    visit("propagation").get_by_role("button", name="Play").click()
    seen = set()
    while len(seen) < 3:
        seen.add(in_viewer(page, "viewer.position"))
    assert all(position == round(position) for position in seen)


def test_share_gives_the_link_its_code_and_the_offline_page(visit, tmp_path):
    page = visit("graphs?k=4")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("dialog").locator("code").first).to_have_text(page.url)
    source = page.locator(".qr-code").get_attribute("src").partition(",")[2]
    wanted = io.BytesIO()
    segno.make(page.url, micro=False).save(wanted, kind="png", scale=10)
    assert Image.open(io.BytesIO(base64.b64decode(source))) == Image.open(wanted)
    shutil.copy(download(page, "Page for offline use"), tmp_path / "scene.html")
    page.goto((tmp_path / "scene.html").as_uri())
    expect(page.locator("input[name=k]")).to_have_attribute("aria-valuetext", "4")


def test_a_page_of_one_scene_solves_from_a_file_with_no_network(page, tmp_path):
    main(["export", "--output", str(tmp_path / "scene.html"), "--data", "wine", "--seed", "77"])
    page.context.set_offline(True)
    page.goto((tmp_path / "scene.html").as_uri())
    page.locator("input[name=k]").press("ArrowLeft")
    sentence = verdict(Scene(Settings(dataset="wine", seed=77, n_neighbors=9))).sentence
    expect(page.locator(".verdict")).to_have_text(sentence)
    page.locator("#map").scroll_into_view_if_needed()
    expect(page.locator(".heatmaplayer image")).to_have_count(1)
    expect(page.locator("#graphs canvas.points")).to_have_count(2)
    assert serious_faults(page, "html") == []


def test_a_scene_that_the_browser_cannot_solve_is_stored_and_says_so(page, tmp_path):
    main(["export", "--output", str(tmp_path / "a.html"), "--link", "data=wine&teacher=poisson"])
    page.goto((tmp_path / "a.html").as_uri())
    expect(page.get_by_text("holds one result")).to_contain_text("Teacher: poisson")
    for section, name in (("propagation", "Step"), ("soft_labels", "Temperature")):
        canvas = page.locator(f"#{section} :is(canvas.points, .band-row):visible")
        before = canvas.screenshot()
        page.locator(f"#{section}").get_by_role("slider", name=name).press("End")
        ready(page)
        assert canvas.screenshot() != before
    page.locator("#map").scroll_into_view_if_needed()
    expect(page.locator(".heatmaplayer image")).to_have_count(2)


def test_a_challenge_and_a_prediction_in_the_app_reach_the_result_code(visit):
    page = visit("lessons?lesson=challenges&step=2")
    expect(page.get_by_text("Not met yet. You may change “Neighbours k”.")).to_be_visible()
    page.get_by_role("slider", name="Neighbours k").press("End")
    expect(page.get_by_text("Goal met.")).to_be_visible()
    settle(page)
    visit("lessons?lesson=hurts&step=2").get_by_role("button", name="Hardly ever").click()
    page.get_by_role("button", name="All lessons").click()
    code = page.get_by_label("Your result code")
    expect(code).to_have_value(re.compile("GDSSL"))
    question, challenge = SHIPPED["hurts"].steps[1], SHIPPED["challenges"].steps[1]
    assert read_codes(code.input_value())[0] == Result(
        {question.id: 3}, {challenge.id: {"k": "30"}}
    )


def test_a_lecturers_own_lesson_loads_and_stays_text(visit):
    page = visit("lessons?build=1")
    give(page, "mine.ini", SAMPLE.replace("= overview", "= overveiw"))
    expect(page.get_by_text('step 2 ("Second")')).to_be_visible()
    open_own_lesson(page, SAMPLE.replace("Ready?", " ".join(MARKUP)))
    expect(page.locator("h1")).to_have_text("First")
    expect(page.get_by_text("**b** :")).to_contain_text(MARKUP[0])
    assert not page.locator('img[src="x"], a[href*="b.example"]').count()


def test_a_reloaded_link_restores_its_scene_after_a_restart(browser, private_cache):
    page, port = new_page(browser), harness.free_port()
    with harness.serve(port=port) as first:
        page.goto(f"{first.url}/propagation?data=moons&k=6")
        settle(page)
        page.mouse.click(*harness.point_on_screen(page, 7))
        expect(page.get_by_role("button", name="Undo label edits (1)")).to_be_visible()
        settle(page)
        link, labels = page.url, in_viewer(page, "[...viewer.spec.labels]")
    with harness.serve(port=port):
        page.reload()
        settle(page)
        assert in_viewer(page, "[...viewer.spec.labels]") == labels
        assert sum(label >= 0 for label in labels) == 3
        assert page.url == link
    page.context.close()
