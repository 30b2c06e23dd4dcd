"""An upload outlasts a reload and a change of process, reaches nobody else, and can be removed."""

import csv
import gzip
import sys

import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect

from tests.support import quick_layouts
from tests.support.browser import harness
from tests.support.browser.files import download, give, open_own_lesson, use_table
from tests.support.browser.harness import new_page, settle, turn_to
from tests.support.browser.upload_form import choose
from tests.support.lessons import SAMPLE
from tests.support.own_files import as_csv, patients

expect.set_options(timeout=30_000)
# The app, which writes into an empty file how many private data sets are in its memory.
COUNTING = f"""import gc, sys, threading, time, pathlib
from {quick_layouts.__name__} import main, replace_umap
from gdssl_core.datasets.structure import Dataset
from pages.parts import uploads
def count():
    asked = pathlib.Path(sys.argv[1])
    while True:
        if asked.exists() and not asked.read_text():
            gc.collect()
            asked.write_text(str(sum(type(o) is Dataset and o.private for o in gc.get_objects())))
        time.sleep(0.1)
uploads.CLEANUP_SECONDS = 0.5
threading.Thread(target=count, daemon=True).start()
replace_umap()
main(sys.argv[2:])"""
ENDLESS_UMAP = """import time
from gdssl_core.cli import main
from gdssl_core.figures.layouts import umap_queue
from pages.parts import uploads
umap_queue.run_umap = lambda _: time.sleep(600)
uploads.CLEANUP_SECONDS = 0.5
main()"""


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("uploads")
    environment = {"GDSSL_CACHE": str(folder), "GDSSL_UPLOAD_MB": "1"}
    with harness.serve([sys.executable, "-c", COUNTING, folder / "count"], env=environment) as one:
        one.folder, one.environment = folder, environment
        yield one


def open_at(page, server, path):
    page.goto(f"{server.url}/{path}")
    settle(page)


def stored(server):
    files = (path for path in (server.folder / "uploads").rglob("*") if path.is_file())
    return b" ".join(path.read_bytes() for path in files)


def leaves_memory(server, page):
    for _ in range(60):
        (asked := server.folder / "count").write_text("")
        while not (count := asked.read_text()):
            page.wait_for_timeout(100)
        if count == "0":
            return True
        page.wait_for_timeout(300)
    return False


def test_an_upload_outlasts_a_reload_and_another_process_until_it_is_removed(page, own_server):
    open_at(page, own_server, "upload")
    expect(page.get_by_text("24 hours after you last used it")).to_be_visible()
    use_table(page, ("SECRET", "well"))
    assert page.url.endswith("upload?data=upload")
    page.reload()
    expect(page.get_by_text("of your labels, the predictions")).to_be_visible()
    with harness.serve(env=own_server.environment) as replica:
        open_at(page, replica, "graphs?data=upload")
        expect(page.locator(".legend")).to_contain_text("SECRET")

    open_at(page, own_server, "upload?data=upload")
    assert b"SECRET" in stored(own_server)
    page.get_by_role("button", name="Remove ward.csv").click()
    expect(page).to_have_url(f"{own_server.url}/upload?data=photos")
    settle(page)
    assert b"SECRET" not in stored(own_server)
    assert leaves_memory(own_server, page)
    page.goto(f"{own_server.url}/graphs?data=upload")
    expect(page.get_by_text("needs a file of your own")).to_be_visible()


def test_an_upload_leaves_memory_with_its_tab(page, own_server):
    tab = page.context.new_page()
    open_at(tab, own_server, "upload")
    use_table(tab)
    tab.get_by_role("link", name="Take the predictions away").click()
    tab.get_by_text("The experiment on the other pages").click()
    download(tab, "λ and T map (CSV)")
    tab.close()
    assert leaves_memory(own_server, page)


def test_a_tab_that_waits_for_umap_learns_of_a_removal_and_logs_nothing(page, tmp_path, capfd):
    # With rich installed, Streamlit would print tracebacks to the output that the harness drops.
    environment = {"GDSSL_CACHE": str(tmp_path), "STREAMLIT_LOGGER_ENABLE_RICH": "false"}
    with harness.serve([sys.executable, "-c", ENDLESS_UMAP], env=environment) as server:
        open_at(page, server, "upload")
        use_table(page)
        open_at(waiting := page.context.new_page(), server, "graphs?data=upload")
        expect(waiting.get_by_text("The picture will change by itself")).to_be_visible()
        page.get_by_role("button", name="Remove ward.csv").click()
        expect(waiting.get_by_text("needs a file of your own")).to_be_visible()
        waiting.close()
    assert "Traceback" not in capfd.readouterr().err


def test_a_damaged_record_is_named_and_can_be_removed(page, own_server):
    open_at(page, own_server, "upload")
    use_table(page, ("DAMAGED", "well"))
    for record in (own_server.folder / "uploads").glob("*/*.json"):
        record.write_text(record.read_text().replace('"label"', '"lbael"').replace("{}", "[]"))
    for path in ("graphs?data=upload", "upload?data=upload"):
        page.goto(f"{own_server.url}/{path}")
        expect(page.get_by_text("record of your upload is damaged")).to_be_visible()
    page.get_by_role("button", name="Remove a damaged upload").click()
    expect(page).to_have_url(f"{own_server.url}/upload?data=photos")
    assert b"DAMAGED" not in stored(own_server)


def test_an_upload_past_the_servers_limit_is_refused_and_the_earlier_one_stays(page, own_server):
    open_at(page, own_server, "upload")
    use_table(page)
    rows = np.random.default_rng(0).integers(0, 9, (2000, 100)).tolist()
    give(page, "large.csv", as_csv(rows, [*(f"x{at}" for at in range(99)), "y"]))
    expect(page.get_by_text("this server allows 1.0 MB for all uploads")).to_be_visible()
    expect(page.get_by_role("button", name="which the other pages still use")).to_be_visible()
    turn_to(page, "Data")
    expect(page.get_by_text("are told 16 labels")).to_contain_text("40 unlabelled")


def test_scripts_cannot_read_the_cookie_and_each_browser_has_its_own(visit, browser, server):
    page, stranger = visit("upload"), new_page(browser)
    open_at(stranger, server, "upload")
    mine, theirs = (
        next(c for c in one.context.cookies() if c["name"] == "gdssl_browser")
        for one in (page, stranger)
    )
    assert mine["httpOnly"]
    assert mine["value"] != theirs["value"]
    stranger.context.close()


def test_a_loaded_lesson_outlasts_a_reload(visit):
    page = visit("lessons?build=1")
    open_own_lesson(page, SAMPLE)
    expect(page.locator("h1")).to_have_text("First")
    page.reload()
    expect(page.locator("h1")).to_have_text("First")


def test_a_run_of_columns_is_chosen_at_once_and_the_choice_outlasts_a_reload(visit):
    page, rng = visit("upload"), np.random.default_rng(0)
    rows = [[*rng.normal(size=60).round(3), "ab"[row % 2]] for row in range(30)]
    content = as_csv(rows, [*(f"x{at}" for at in range(60)), "y"]).encode()
    give(page, "wide.csv.gz", gzip.compress(content))
    page.get_by_text("Choose a run of columns at once").click()
    choose(page, "From the column", "x20")
    page.get_by_role("button", name="Make them privileged").click()
    expect(page.get_by_text("x20 to x59 (40 columns)")).to_be_visible()
    settle(page)
    page.get_by_role("button", name="Use this data").click()
    expect(page.get_by_text("of your labels, the predictions")).to_be_visible()
    page.reload()
    expect(page.get_by_text("x0 to x19 (20 columns)")).to_be_visible()
    expect(page.get_by_text("of your labels, the predictions")).to_be_visible()


def test_the_page_names_an_encoding_and_takes_another(visit):
    page = visit("upload")
    give(page, "ward.csv", as_csv(patients(classes=("gėlė", "šaknis"))[0]).encode("cp1257"))
    expect(page.get_by_text("is not in Unicode")).to_contain_text("“Encoding”")
    page.get_by_text("If the file is misread", exact=True).click()
    choose(page, "Encoding", "Baltic (Windows-1257)")
    expect(page.get_by_text("has 2 classes")).to_contain_text("gėlė")


def test_downloads_join_back_to_the_file_and_keep_text(visit):
    page = visit("upload")
    use_table(page, ("+ve", "bénin"))
    page.get_by_role("link", name="Take the predictions away").click()
    expect(page.get_by_text('an apostrophe stands before "+ve"')).to_be_visible()
    content = download(page, "Predictions (CSV)").read_text(encoding="utf-8")
    assert content.startswith("\ufeffrow,")
    first = next(csv.DictReader(content[1:].splitlines()))
    assert [first[name] for name in ("row", "line", "id", "prediction")] == [
        "1",
        "2",
        "101",
        "'+ve",
    ]
    with download(page, "Predictions (Excel)").open("rb") as file:
        header, first, *_ = openpyxl.load_workbook(file).active.values
    assert dict(zip(header, first, strict=True))["prediction"] == "+ve"


def test_a_gml_file_is_enough_and_its_predictions_download_after_a_reload(visit):
    page = visit("upload?bring=graph")
    nodes = "".join(f"node [ id {n} value {n // 3} side {n % 2} ]\n" for n in range(6))
    edges = "".join(f"edge [ source {n} target {n + 1} ]\n" for n in range(5))
    give(page, "chain.gml", f"graph [\n{nodes}{edges}]")
    expect(page.locator(".text-table")).to_contain_text("Linked to")
    choose(page, "Label", "side")
    page.get_by_role("button", name="Use this graph").click()
    expect(page.locator(".viewer")).to_be_visible()
    page.reload()
    settle(page)
    rows = download(page, "Predictions (CSV)").read_text(encoding="utf-8-sig").splitlines()
    assert rows[0] == "node,prediction,given_label"
    assert len(rows) == 7
