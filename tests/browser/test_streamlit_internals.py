"""Each fails when Streamlit changes a private part that shows only in a running app."""

import re

from playwright.sync_api import expect

from pages.parts.streamlit_internals import SELECTORS
from tests.benchmarks.visitor import Visitor
from tests.browser.harness import run_coroutine, settle

expect.set_options(timeout=30_000)
WATCH = """(selector) => {
    window.seen = false;
    new MutationObserver(() => (window.seen ||= Boolean(document.querySelector(selector))))
        .observe(document.body, { subtree: true, attributes: true });
}"""


def test_every_selector_finds_its_part_of_the_page(visit):
    page = visit("graphs?k=1")
    for name, selectors in SELECTORS.items():
        for selector in selectors.split(", ") if name != "stale" else []:
            assert page.locator(selector).count(), selector
    # A part of the page is stale only while a rerun lasts.
    page.evaluate(WATCH, SELECTORS["stale"])
    page.get_by_role("slider", name="Teacher quality").press("ArrowLeft")
    page.wait_for_function("window.seen")


def test_the_benchmarks_visitor_still_speaks_streamlits_protocol(server):
    async def move_a_slider():
        visitor = Visitor(server.url, "graphs", {"data": "wine"})
        await visitor.open()
        await visitor.slide("n_neighbors", 4)
        await visitor.socket.close()
        return visitor

    visitor = run_coroutine(move_a_slider())
    assert (visitor.link, visitor.errors) == ({"data": "wine", "k": "4"}, [])
    assert len(visitor.viewer()["panels"]) == 2


def test_back_returns_to_the_earlier_setting(visit):
    page = visit("graphs?k=5")
    page.get_by_role("slider", name="Neighbours k").press("ArrowRight")
    expect(page).to_have_url(re.compile("k=6"))
    settle(page)
    page.go_back()
    expect(page.get_by_text("of i's 5 neighbours")).to_be_visible()
