"""A student does an assignment, with the same problems on a site and in the app."""

import re

import pytest
from playwright.sync_api import expect

from gdssl_core.export.site.lecture import lecture_page
from gdssl_core.lessons.result_code import read_codes
from gdssl_core.lessons.students import problem_of, variant_of
from tests.support.browser import harness
from tests.support.browser.files import download, give
from tests.support.browser.students import export, press, recorded
from tests.support.lessons import ASSIGNMENT, OWN, read

expect.set_options(timeout=30_000)
TEXT = ASSIGNMENT.replace("goal = Cut", "goal = On seed {{seed}}, cut").replace(
    "seed=2", "seed=902"
)
TEXT = TEXT.replace("k=12", "k=12&n=100")
SHEET = read(TEXT)
SCORE, CUT, FACT, WHY = SHEET.tasks
ADA, BOB = (next(one for n in range(99) if variant_of(CUT, one := f"S {n}") == at) for at in (1, 0))
WORDS = "No label can reach <b>them</b>, of course."
NOT_LIVE = f"""{TEXT.partition("[Welcome]")[0]}[Count]
scene = data=moons
show = class_counts
question = With {{{{labels}}}} labels a class, how often is the learner right?
answer = taught
tolerance = 1%
variants = labels=7
    labels=8
    labels=9
"""


def publish(folder, text):
    lesson = read(text)
    (path := folder / "sheet.html").write_bytes(lecture_page(lesson.name, lesson)[0])
    return path.as_uri()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return publish(tmp_path_factory.mktemp("site"), TEXT)


@pytest.fixture
def tab(browser):
    page, errors = harness.new_page(browser), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.context.close()
    assert not errors


def give_id(page, student):
    page.get_by_label("Your student id").fill(student)
    press(page, "Start")
    expect(page.get_by_text("Student id:")).to_contain_text(student)


def open_task(page, task):
    page.get_by_role("button", name=re.compile(rf"^Task \d, {task.title}:")).click()
    expect(page.get_by_role("heading", name=task.title, exact=True)).to_be_visible()


def work_in(page):
    press(page, "Hand in")
    return recorded(page).assignment


def load(page, code):
    page.get_by_label("A code to load").fill(code)
    press(page, "Load the code")


def do_each_task(page, address):
    """`address` is a classmate's link to their solution of the challenge."""
    page.goto(f"{address}&step=3&seed=1&k=2&set=1")
    press(page, "Start")
    expect(page.get_by_text("Type your id first.")).to_be_visible()
    give_id(page, ADA)
    expect(page.get_by_text("On seed 902, cut")).to_be_visible()
    expect(page.get_by_text("Not met yet.")).to_be_visible()
    page.get_by_role("slider", name="k").press("Home")
    expect(page.get_by_text("Your solution is kept")).to_be_visible()

    open_task(page, SCORE)
    x, y = problem_of(SCORE, ADA).scene["nodes"].split(".")[1][:2]
    page.wait_for_selector(".viewer.draggable[data-paints]")
    assert harness.in_viewer(page, "viewer.spec.panels[0].callouts[1].text") == f"b ({x}, {y})"
    page.mouse.click(*harness.point_on_screen(page, 1))
    expect(page.get_by_text("its picture cannot be changed")).to_be_visible()
    assert "nodes" not in page.url
    expect(page.get_by_text("within ±0.01")).to_be_visible()
    (box := page.get_by_role("textbox", name="Your answer")).press_sequentially("3/")
    expect(page.get_by_text("That is no number")).to_be_visible()
    box.press("7")
    page.reload()
    expect(box).to_have_value("3/7")

    open_task(page, FACT)
    for choice in ("Yes", "No"):
        page.get_by_role("radio", name=choice).check()
    press(page, "Next")
    box.press_sequentially(WORDS)
    expect(page.get_by_text(f"{len(WORDS)} of 1,000 characters")).to_be_visible()
    press(page, "Next")
    expect(page.get_by_text("4 of 4 tasks done, worth 6 of 6 points")).to_be_visible()
    given = recorded(page).assignment
    assert (given.name, given.student) == (SHEET.name, ADA)
    assert given.work == {SCORE.id: "3/7", CUT.id: {"k": "1"}, FACT.id: 2, WHY.id: WORDS}
    assert problem_of(CUT, ADA).is_met_by(given.work[CUT.id])

    press(page, "Change the id")
    page.get_by_label("Your student id").fill(BOB)
    # In the app, this is the server's answer to the press.
    expect(page.get_by_role("heading", name=SHEET.title, exact=True)).to_be_visible()
    press(page, "Start")
    expect(page.get_by_text("0 of 4 tasks done")).to_be_visible()
    page.goto(f"{address}&step=4&phase=reveal")
    page.get_by_role("radio", name="Yes").check()
    expect(page.get_by_text("So is")).to_have_count(0)
    assert work_in(page).work == {FACT.id: 1}
    press(page, "Change the id")
    give_id(page, ADA.lower().replace(" ", ""))
    expect(page.get_by_text("4 of 4 tasks done")).to_be_visible()


def test_the_app_poses_the_problems_of_the_site_and_work_goes_between_them(tab, site, server):
    sent = []
    tab.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    tab.goto(f"{server.url}/lessons?build=1")
    harness.settle(tab)
    tab.locator("input[type=file]").wait_for(state="attached")
    give(tab, f"{SHEET.name}.ini", TEXT)
    press(tab, "Try it")
    expect(tab.get_by_label("Your student id")).to_be_visible()
    do_each_task(tab, f"{server.url}/lessons?lesson=.own")
    assert sent
    assert not any(ADA.encode() in frame or b"of course" in frame for frame in sent)
    saved = download(tab, "Save to a file").read_text()

    tab.goto(site)
    give_id(tab, ADA)
    open_task(tab, SCORE)
    tab.get_by_label("Your answer").fill("0.5")
    expect(tab.get_by_role("button", name="Save my progress")).to_be_visible()
    press(tab, "Hand in")
    load(tab, saved)
    expect(tab.get_by_text("has other answers to “A score”, and keeps them")).to_be_visible()
    expect(tab.get_by_text("4 of 4 tasks done")).to_be_visible()
    open_task(tab, SCORE)
    expect(tab.get_by_label("Your answer")).to_have_value("0.5")
    press(tab, "Hand in")
    load(tab, saved)
    press(tab, "Use the loaded answers")
    open_task(tab, SCORE)
    expect(tab.get_by_role("button", name="Save my progress")).to_be_hidden()
    assert work_in(tab).work == read_codes(saved)[0].assignment.work


def test_on_a_site_work_outlasts_rewordings_and_a_changed_task_is_to_do_again(tab, site, tmp_path):
    do_each_task(tab, f"{site}?lesson={SHEET.name}")
    expect(tab.get_by_text("All lessons")).to_have_count(0)
    text = TEXT.replace("11A.21x", "11A.22x")
    for old, new in [("[Why]", "[Reason]"), ("Why does", "How can")]:
        tab.goto(f"{publish(tmp_path, text := text.replace(old, new))}?phase=hand_in")
        expect(tab.get_by_text("3 of 4 tasks done")).to_be_visible()
    assert recorded(tab).assignment.work[read(text).tasks[3].id] == WORDS
    press(tab, "1. A score")
    expect(tab.get_by_text("This task has changed")).to_be_visible()
    tab.get_by_label("Your answer").fill("1")
    assert work_in(tab).work.keys() == {task.id for task in read(text).tasks}
    tab.once("dialog", lambda dialog: dialog.accept())
    press(tab, "Delete my progress")
    expect(tab.get_by_text("0 of 4 tasks done")).to_be_visible()


def test_the_list_shows_an_assignments_progress_and_saves_it_with_the_rest(tab, tmp_path):
    stored = read(NOT_LIVE)
    address = export(tmp_path, {"sheet": stored, "my": read(OWN)})
    tab.goto(f"{address}?lesson=sheet")
    give_id(tab, ADA)
    expect(tab.locator(".question b")).to_have_text(
        problem_of(stored.tasks[0], ADA).scene["labels"]
    )
    tab.get_by_label("Your answer").fill("0,5")
    press(tab, "All lessons")
    expect(tab.get_by_text(f"{ADA}: 1 of 1 task done")).to_be_visible()
    assert recorded(tab).assignment is None
    _, saved = read_codes(download(tab, "Save my progress").read_text())
    assert saved.assignment.work == {stored.tasks[0].id: "0,5"}
    expect(tab.get_by_text("Done for today?")).to_be_hidden()


def test_a_site_of_one_lesson_opens_on_it_and_ends_on_the_code(tab, tmp_path):
    tab.goto(publish(tmp_path, OWN))
    tab.get_by_role("slider", name="k").press("Home")
    expect(tab.get_by_text("Goal met.")).to_be_visible()
    expect(tab.get_by_role("link", name=re.compile("All lessons|Back"))).to_have_count(0)
    press(tab, "Next")
    assert recorded(tab).met == {read(OWN).steps[0].id: {"k": "1"}}
