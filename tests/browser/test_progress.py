"""What a student is told is what was recorded, in the app and on a site."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from gdssl_core.lessons.result_code import Result
from tests.support.browser import harness
from tests.support.browser.files import download
from tests.support.browser.site import ready
from tests.support.browser.students import export, press, recorded
from tests.support.lessons import OWN, SHIPPED, read
from tests.support.result_codes import code

expect.set_options(timeout=30_000)
FIRST, WINE = SHIPPED["hurts"].steps[:2]
SHORT_CUT = SHIPPED["challenges"].steps[1]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    hurts = replace(SHIPPED["hurts"], steps=(FIRST, WINE))
    challenges = replace(SHIPPED["challenges"], steps=SHIPPED["challenges"].steps[:2])
    return export(tmp_path_factory.mktemp("site"), {"hurts": hurts, "challenges": challenges})


@pytest.fixture(params=["app", "site"])
def student(request, browser):
    """Gives a function that makes a new student's browser, and a way to open a link in it."""
    is_app, pages = request.param == "app", []
    address = request.getfixturevalue("server").url + "/lessons" if is_app else None
    address = address or request.getfixturevalue("site")

    def new(**options):
        pages.append(page := harness.new_page(browser, **options))

        def go(query=""):
            page.goto(f"{address}?{query}")
            (harness.settle if is_app else ready)(page)

        return page, go

    yield new
    for page in pages:
        page.context.close()


def test_only_a_first_prediction_made_before_the_answer_is_praised_or_counted(student):
    page, go = student()
    go("lesson=hurts&step=1")
    press(page, "Reveal")
    expect(page.get_by_text("No prediction is recorded")).to_be_visible()
    press(page, "Back")
    expect(page.get_by_text("for practice")).to_be_visible()
    press(page, "Worse")
    expect(page.get_by_text("No prediction is recorded")).to_be_visible()
    go("lesson=hurts&step=2")
    press(page, "Hardly ever")
    expect(page.get_by_text("You said “Hardly ever”")).to_be_visible()
    # A new visit: in the app, only the browser knows of the first try.
    go("lesson=hurts&step=2")
    expect(page.get_by_text("for practice")).to_be_visible()
    press(page, "Sometimes: it is luck")
    expect(page.get_by_text("Only your first")).to_contain_text("You said “Hardly ever”")
    press(page, "All lessons")
    expect(page.get_by_text("You have made 1 of")).to_be_visible()
    assert recorded(page) == Result({FIRST.id: 0, WINE.id: 3}, {})


def test_a_classmates_link_meets_no_challenge_and_ones_own_moves_do(student):
    page, go = student()
    link, slider = "lesson=challenges&step=2&k=30&set=1", page.get_by_role("slider", name="k")
    go(link)
    expect(page.get_by_text("came with the link")).to_be_visible()
    for key in ("ArrowLeft", "End"):
        slider.press(key)
    press(page, "All lessons")
    assert recorded(page) == Result({}, {})
    go(link)
    press(page, "Start again")
    expect(page.get_by_text("Not met yet.")).to_be_visible()
    slider.press("End")
    expect(page.get_by_text("Goal met.")).to_be_visible()
    expect(page.get_by_role("button", name="Save my progress")).to_be_visible()
    go(link)
    expect(page.get_by_text("Goal met.")).to_be_visible()
    press(page, "All lessons")
    assert recorded(page) == Result({}, {SHORT_CUT.id: {"k": "30"}})


def test_on_a_phone_the_verdict_is_in_sight_and_the_work_goes_on_in_another_browser(student):
    phone, go = student(width=390, height=664)
    go("lesson=hurts&step=2")
    press(phone, "Hardly ever")
    expect(phone.get_by_text("You said “Hardly ever”")).to_be_in_viewport(ratio=1)
    go("lesson=hurts&step=2&phase=reveal")
    expect(phone.get_by_text("You said “Hardly ever”")).to_be_in_viewport(ratio=1)
    press(phone, "All lessons")
    expect(phone.get_by_text("Done for today?")).to_be_in_viewport()
    saved = download(phone, "Save my progress")
    expect(phone.get_by_text("Done for today?")).to_be_hidden()

    laptop, go = student()
    go()
    with laptop.expect_file_chooser() as chooser:
        press(laptop, "Load a saved file")
    chooser.value.set_files(saved)
    expect(laptop.get_by_text("You have made 1 of")).to_be_visible()
    box, other = laptop.get_by_label("A code to load"), code([(FIRST, 3), (WINE, 2)])
    for text, answer in [
        ("Hello", "no code in that"),
        (other[:-12], "damaged or cut short"),
        (f"Mine: {other[:30]} {other[30:]} Thanks", "that one stays"),
    ]:
        box.fill(text)
        press(laptop, "Load the code")
        expect(laptop.get_by_text(answer)).to_be_visible()
    expect(laptop.get_by_text("You have made 2 of")).to_be_visible()
    go()
    assert recorded(laptop) == Result({FIRST.id: 3, WINE.id: 3}, {})
    laptop.once("dialog", lambda dialog: dialog.accept())
    press(laptop, "Delete my progress")
    expect(laptop.get_by_text("You have made 0 of")).to_be_visible()


def test_progress_of_version_1_follows_its_step_through_two_rewordings(browser, tmp_path):
    page, before = harness.new_page(browser), read(OWN).steps[0]
    page.goto(export(tmp_path, {"my": read(OWN)}))
    stored = {"answers": {}, "met": {before.key: {"k": "2"}}}
    page.evaluate("(it) => localStorage.setItem('gdssl-progress-1', JSON.stringify(it))", stored)
    for text in (OWN, OWN.replace("Cut", "Split"), OWN.replace("Cut", "Part")):
        page.goto(export(tmp_path, {"my": read(text)}))
        expect(page.get_by_text("1 of 1 challenges met")).to_be_visible()
        assert recorded(page) == Result({}, {read(text).steps[0].id: {"k": "2"}})
    page.context.close()
