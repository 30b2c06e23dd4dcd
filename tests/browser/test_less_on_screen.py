"""The menus lead with a few things and keep the rest near, and charts can be heard."""

import re

import numpy as np
from playwright.sync_api import expect

from gdssl_core.scene import Scene
from gdssl_core.scene.links import parse
from gdssl_core.scene.methods import METHODS
from gdssl_core.studies import scoring
from pages.parts.menu import PAGES
from tests.support.browser.harness import choose
from tests.support.browser.links import parameters

expect.set_options(timeout=30_000)


def test_the_whole_menu_fits_beside_the_sidebar_and_a_picture_chooses_the_data(visit):
    page = visit("graphs?data=wine")
    sections = page.get_by_test_id("stTopNavSection").filter(visible=True)
    for heading in filter(None, PAGES):
        expect(sections.filter(has_text=heading).first).to_be_in_viewport(ratio=1)
    pictures = page.locator(".st-key-data-tiles img")
    expect(pictures.first).to_be_visible()
    assert pictures.evaluate_all("(all) => all.every((one) => one.naturalWidth > 0)")
    page.get_by_role("button", name="Moons").click()
    expect(page).to_have_url(re.compile("data=moons"))
    expect(page.get_by_role("combobox", name="Data set")).to_have_value("Moons")
    choose(page, "Data set", "Blobs")
    expect(page).to_have_url(re.compile("data=blobs"))


def test_all_methods_offers_the_leading_and_the_linked_ones_and_the_rest_at_a_click(visit):
    page = visit("all_methods?shown=laprls")
    pills = page.locator(".st-key-page-shown").get_by_role("button", name=re.compile("^(?!Help)"))
    expect(pills).to_have_count(8)
    page.get_by_text("More methods").click()
    expect(pills).to_have_count(len(METHODS))
    pills.filter(has_text="Entropy").click()
    expect(page.locator(".st-key-picture .chart")).to_have_count(2)
    assert parameters(page)["shown"] == "laprls,entropy"


def test_a_screen_reader_gets_a_charts_numbers_and_a_gallerys_captions(visit):
    page = visit("learner?data=wine&show=confusion")
    table = page.get_by_role("figure").first.get_by_role("table", name="Heat map of test points")
    scene = Scene(parse({"data": "wine"}).settings)
    test, dataset = scene.split.test, scene.dataset
    counts = scoring.confusion(scene.alone.answers[test], dataset.truth[test], scene.n_classes)
    expect(table.get_by_role("cell")).to_have_text([*map(str, np.ravel(counts))])
    expect(table.get_by_role("rowheader")).to_have_text([*dataset.class_names])

    gallery = visit("data?data=photos").get_by_role("figure", name="The teacher sees")
    table = gallery.get_by_role("table", name="Gallery of 16 images")
    expect(table.get_by_role("rowheader")).to_have_text([*"0123456789"])
