import csv
import re

from PIL import Image
from playwright.sync_api import expect

from tests.support.browser.files import MARKUP, download, give, saved_figure, saved_svg, use_table
from tests.support.browser.harness import choose, new_page, settle, turn_to

expect.set_options(timeout=30_000)


def test_an_upload_reaches_its_own_visitor_alone_and_outlives_a_failed_one(visit, browser):
    page = visit("upload")
    use_table(page)
    expect(page.get_by_text('Left out (free text): "note"')).to_be_visible()
    stranger = new_page(browser)
    stranger.goto(page.url.replace("/upload?", "/graphs?"))
    expect(stranger.get_by_text("needs a file of your own")).to_be_visible()
    stranger.context.close()

    page.get_by_role("link", name="Take the predictions away").click()
    settle(page)
    with open(download(page, "Predictions (CSV)"), encoding="utf-8") as file:
        assert [row["prediction"] for row in csv.DictReader(file)][:2] == ["ill", "well"]
    page.go_back()
    settle(page)
    give(page, "broken.xlsx", "no workbook")
    expect(page.get_by_text("cannot be opened as a workbook")).to_be_visible()
    turn_to(page, "Data")
    expect(page.get_by_text("are told 16 labels")).to_contain_text("40 unlabelled")


def test_class_names_stay_text_on_pages_and_in_saved_charts(visit):
    page, odd = visit("upload"), "良R&D;"
    use_table(page, (*MARKUP, odd))
    for title in ("Home", "Data", "Soft labels", "Learner"):
        turn_to(page, title)
        if title == "Home":
            page.get_by_role("button", name="Why?").click()
            expect(page.locator(".influence")).to_have_count(5)
        assert not page.locator('img[src="x"], a[href*="b.example"]').count()
    choose(page, "Show", "Confusion matrices")
    expect(page.locator(".cartesianlayer").first).to_contain_text(re.compile(r"\*\*b\*\*|<img"))
    assert saved_svg(page) >= {odd, "true class", "test points"}
    image = Image.open(saved_figure(page, "PNG").path())
    assert (image.width, round(image.info["dpi"][0])) == (2400, 360)
    assert len(image.convert("RGB").getcolors(10**7)) > 50


def test_an_edge_list_opens_on_the_graph_page(visit):
    page = visit("upload?bring=graph")
    give(page, "edges.txt", "".join(f"n{n} n{n + 1}\n" for n in range(11)))
    give(page, "labels.csv", "n0,left\nn11,right\n", slot=1)
    expect(page.get_by_text("12 nodes and 11 undirected edges")).to_be_visible()
    page.get_by_role("button", name="Use this graph").click()
    expect(page.locator(".viewer")).to_contain_text("right")


def test_painting_erasing_and_undoing_change_the_link(visit):
    page = visit("draw?drawing=blank")
    box, count = page.locator("canvas.paper").bounding_box(), page.locator(".sketch output")

    def stroke(tool, height):
        page.get_by_role("button", name=tool).click()
        page.mouse.move(box["x"] + 50, box["y"] + height * box["height"])
        page.mouse.down()
        page.mouse.move(box["x"] + 400, box["y"] + height * box["height"], steps=10)
        page.mouse.up()
        settle(page)

    stroke("Paint class A", 0.25)
    expect(page.get_by_text("needs two classes")).to_be_visible()
    stroke("Paint class B", 0.75)
    expect(page.get_by_text("Every page now uses the drawing")).to_be_visible()
    link, painted = page.url, count.inner_text()
    stroke("Erase points", 0.75)
    assert page.url != link
    page.get_by_role("button", name="Undo", exact=True).click()
    expect(page).to_have_url(link)
    page.reload()
    expect(count).to_have_text(painted)
