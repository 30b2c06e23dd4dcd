"""A visitor's own data leaves only by their choice, and reaches nobody else."""

import re

from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.harness import settle
from tests.browser.test_own_data import download, use_table
from tests.browser.test_share import share

expect.set_options(timeout=30_000)
PAGE = "Page for offline use"


def assert_gated(within, words):
    button, box = within.get_by_role("button", name=PAGE), within.get_by_label("Include my data")
    expect(button).to_be_disabled()
    expect(within.get_by_text("Include my data")).to_contain_text(words)
    box.check()
    expect(button).to_be_enabled()


def test_every_page_of_an_upload_asks_before_it_is_exported(visit):
    use_table(visit("upload"))
    for path in ("self_training", "graph_only?graph=knn", "all_methods", "graphs"):
        page = visit(f"{path}{'&' if '?' in path else '?'}data=upload")
        assert_gated(share(page), "hidden ones too")
    assert download(page, PAGE).read_bytes().startswith(b"<!doctype html>")
    # This page shows a text of its own, whatever the link's data.
    dialog = share(visit("yarowsky?data=upload"))
    expect(dialog.get_by_role("button", name=PAGE)).to_be_enabled()


def test_share_opens_over_a_page_that_offers_the_same_files(visit):
    page = visit("take_away?data=moons")
    expect(share(page).get_by_role("button", name=PAGE)).to_be_enabled()
    expect(page.get_by_text("a fault of its own")).to_have_count(0)


def test_pasted_text_is_asked_about_too(visit):
    page = visit("yarowsky?text=pasted")
    typed = {"Your text": "A loan was paid. A fish swam. A loan is due. A fish ate."}
    for label, text in (typed | {"Seed rules": "loan -> money\nfish -> river"}).items():
        page.get_by_role("textbox", name=label).fill(text)
        page.get_by_role("textbox", name=label).blur()
        settle(page)
    assert_gated(share(page), "the text that you pasted")


def test_a_download_has_no_address_and_needs_its_owners_cookie(visit, browser):
    use_table(page := visit("upload"))
    visit("take_away?data=upload")
    with page.expect_request(re.compile("predictions.csv")) as asked:
        content = download(page, "Predictions (CSV)").read_bytes()
    url, token = asked.value.url, {"gdssl-token": asked.value.headers["gdssl-token"]}
    stranger = harness.new_page(browser)
    # Other visitors' runs must not take the file away.
    for _ in range(2):
        stranger.goto(url.partition("gdssl-download")[0] + "glossary")
        settle(stranger)
    assert stranger.request.post(url, headers=token).status == 404
    assert b"prediction," not in stranger.request.get(url).body()
    assert page.request.post(url).status == 404
    assert page.request.post(url, headers=token).body() == content
    stranger.context.close()
