"""Mark a class: from an uploaded list to the gradebook's file, for one browser alone."""

import base64
import csv
import zlib

from playwright.sync_api import expect

from tests.support import assignments as files
from tests.support.assignments import SHEET_TEXT, code_of, right_work
from tests.support.browser.files import MARKUP, download, give, share
from tests.support.browser.harness import new_page, settle
from tests.support.exported_pages import files_in

expect.set_options(timeout=30_000)


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_lecturer_marks_a_zip_by_their_own_assignment(visit, browser):
    work = right_work("s003") | {"Second": "9", "Why": MARKUP[0]}
    codes = {1: code_of("s001"), 2: code_of("s001"), 3: code_of("s003", work)}
    page = visit("marks")
    give(page, "submissions.zip", files.canvas_zip(codes))
    expect(page.get_by_text("Add a roster that has them")).to_be_visible()
    give(page, "roster.csv", files.canvas_gradebook([1, 2, 3, 4]), slot=1)
    expect(page.get_by_text("These codes are for “my”")).to_be_visible()
    expect(page.locator("input[type=file]")).to_have_count(3)
    give(page, "my.ini", SHEET_TEXT)
    expect(page.locator(".tallies .task").first).to_have_text("2. Second")
    expect(page.get_by_role("img", name="1 wrong, 1 right")).to_be_visible()
    expect(page.get_by_role("cell", name="Handed in a code of No. 1, Student")).to_be_visible()
    page.get_by_role("tab", name="To read, no points: Why").click()
    expect(page.get_by_role("cell", name=MARKUP[0])).to_be_visible()
    marks = rows_of(download(page, "Marks (CSV)"))
    assert [row["grade"] for row in marks] == ["5", "0", "4", ""]
    assert marks[0]["4. A fact: right"] == "Yes"
    canvas = rows_of(download(page, "Grades for Canvas"))
    assert [row["Sheet 1 (55)"] for row in canvas] == ["10", "10", "0", "8", ""]

    share(page).get_by_text("Include my data").click()
    packed, _ = files_in(download(page, "Page for offline use").read_text(encoding="utf-8"))
    exported = str([zlib.decompress(base64.b64decode(one), 47) for one in packed.values()])
    assert "Second" in exported
    assert "s001" not in exported + page.url
    page.keyboard.press("Escape")
    other = new_page(browser)
    other.goto(page.url)
    settle(other)
    expect(other.get_by_text("drop the file here")).to_be_visible()
    other.context.close()
    page.get_by_role("button", name="Remove submissions.zip").click()
    expect(page.get_by_text("drop the file here")).to_be_visible()
    expect(page.locator(".tallies")).to_have_count(0)
