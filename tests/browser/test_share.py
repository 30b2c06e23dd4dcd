"""What Share gives is what the screen shows."""

import sys
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from gdssl_core.datasets import drawing
from tests.support.browser import harness
from tests.support.browser.files import download, open_own_lesson, share
from tests.support.browser.harness import in_viewer, settle
from tests.support.browser.site import ready
from tests.support.lessons import SAMPLE

expect.set_options(timeout=30_000)
PICTURE = "[viewer.spec.pointsKey, viewer.panels.map(({ spec }) => [spec.summary, spec.layoutKey])]"


def open_export(page, tmp_path):
    file = tmp_path / "page.html"
    file.write_bytes(download(page, "Page for offline use").read_bytes())
    page.goto(file.as_uri())
    ready(page)


@pytest.mark.parametrize(
    "path",
    [
        "self_training?data=moons",
        "yarowsky",
        "graph_only",
        "unlabelled_data",
        "lessons?lesson=unlabelled&phase=reveal",
    ],
)
def test_a_classical_page_or_a_lesson_exports_its_own_picture(visit, tmp_path, path):
    page = visit(path)
    title, picture = page.locator("h1").inner_text(), in_viewer(page, PICTURE)
    expect(share(page)).to_contain_text("A GIF can be made only of")
    open_export(page, tmp_path)
    expect(page.locator("h1")).to_contain_text(title)
    assert in_viewer(page, PICTURE) == picture


def test_a_page_of_charts_and_tables_exports_them(visit, tmp_path):
    page = visit("compare?data=wine&methods=laprls,gdssl")
    table = page.locator(".text-table").inner_text()
    share(page)
    open_export(page, tmp_path)
    assert page.locator(".text-table").inner_text() == table
    expect(page.locator(".cartesianlayer")).to_contain_text("LapRLS")


def test_a_step_of_images_alone_exports_them(visit, tmp_path):
    page = visit("lessons?lesson=teacher&step=1")
    images = page.locator(".gallery img").count()
    share(page)
    open_export(page, tmp_path)
    assert page.locator(".gallery img").count() == images > 0


def test_a_table_that_scrolls_is_exported_whole(visit, tmp_path):
    page = visit("yarowsky")
    share(page)
    open_export(page, tmp_path)
    expect(page.locator(".text-table thead")).to_contain_text("True class")


def test_the_link_drops_a_students_own_answer(visit):
    page = visit("lessons?lesson=graphs&phase=reveal&pick=2")
    link = share(page).locator("pre code").inner_text()
    assert "phase=reveal" in link
    assert "pick" not in link


def test_the_dialog_warns_of_what_the_link_lacks(visit):
    expect(share(visit("yarowsky?text=pasted"))).to_contain_text("not carry your pasted text")
    page = visit("lessons?build=1")
    open_own_lesson(page, SAMPLE)
    expect(share(page)).to_contain_text("not carry your own lecture")


def test_a_link_too_long_for_a_qr_code_names_its_cause(visit):
    dots = [drawing.Dot(at % 500, at // 4, at % 2) for at in range(900)]
    link = {"data": "drawing", "drawing": drawing.encode(dots), "edits": "3.1"}
    expect(share(visit(f"data?{urlencode(link)}"))).to_contain_text("The drawing takes the most")


def test_files_do_not_wait_for_umap(page, private_cache, tmp_path):
    endless = """import time
from gdssl_core.cli import main
from gdssl_core.common import progress
from gdssl_core.figures.layouts import umap_queue
umap_queue.run_umap = lambda features: progress.report("UMAP is turning", 0.4) or time.sleep(600)
main()"""
    with harness.serve([sys.executable, "-c", endless]) as server:
        page.goto(f"{server.url}/take_away?data=relevant&sample=77&n=100")
        settle(page)
        expect(page.get_by_text("UMAP is turning")).to_be_visible()
        assert download(page, "Propagation as GIF").read_bytes().startswith(b"GIF")
        open_export(page, tmp_path)
        expect(page.locator("#overview")).to_contain_text("PCA until UMAP")
