from playwright.sync_api import expect

from tests.support.browser.files import download, give
from tests.support.browser.harness import settle
from tests.support.lessons import read

expect.set_options(timeout=30_000)


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name).filter(visible=True).last.click()
        settle(page)


def box(page, label):
    return page.get_by_role("textbox", name=label, exact=True)


def test_a_lecture_is_built_reordered_presented_saved_and_loaded_again(visit):
    page = visit("lessons?build=1")
    titles = page.locator(".slide-list b")
    press(page, "Start", "Text")
    box(page, "Title").fill("One")
    # The preview follows while the box still has the focus.
    box(page, "Text").fill("It is $L = D - W$.")
    expect(page.locator(".st-key-screen math")).to_be_visible()
    # A click that comes straight after typing.
    box(page, "Text").fill("Typed last")
    press(page, "Duplicate")
    expect(titles).to_have_text(["One", "One (2)"])
    expect(box(page, "Text")).to_have_value("Typed last")

    press(page, "Add a slide", "Question")
    for label, words in {"Question": "Is it?", "Choice 1": "No", "Choice 2": "Yes"}.items():
        box(page, label).fill(words)
    page.get_by_role("button", name="Present", exact=True).click()
    expect(page.get_by_text("Mend slide 3")).to_contain_text("Tick the right choice")
    page.get_by_role("checkbox", name="Choice 2 is right").press("Space")
    expect(page.get_by_text("To mend")).to_have_count(0)

    slides = page.locator(".slide-list li")
    slides.nth(2).drag_to(slides.nth(0))
    expect(titles).to_have_text(["Question", "One", "One (2)"])
    slides.nth(0).press("Alt+ArrowDown")
    settle(page)
    press(page, "Delete")
    expect(titles).to_have_text(["One", "One (2)"])
    press(page, "Undo the deletion")
    expect(titles).to_have_text(["One", "Question", "One (2)"])
    page.reload()
    expect(box(page, "Choice 2")).to_have_value("Yes")

    press(page, "Present from here", "Reveal", "Leave")
    expect(box(page, "Title")).to_have_value("Question")
    press(page, "Present from here", "Reveal", "Next", "Finish", "Save as a file")
    text = download(page, "Download my-lecture.ini").read_text("utf-8")
    assert read(text).steps[1].answer() == "“Yes”"
    page.keyboard.press("Escape")
    settle(page)
    press(page, "My lectures")
    give(page, "my-lecture.ini", text.replace("[One]", "[Other]"))
    expect(titles).to_have_text(["Other", "Question", "One (2)"])
    expect(page.get_by_text("The server keeps")).to_contain_text("my-lecture-2.ini")
