"""A presenter and phones, in real browsers."""

import json
import sys

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from websockets.sync.client import connect

from gdssl_core.server.votes.questions import Ballot
from gdssl_core.server.votes.rooms import Rooms
from tests.support import quick_layouts
from tests.support.browser import harness
from tests.support.browser.files import download, open_own_lesson
from tests.support.browser.harness import settle
from tests.support.browser.measures import faults_from_the_back_row
from tests.support.browser.votes import QUESTION, open_vote, press, tap
from tests.support.lessons import SHIPPED
from tests.support.votes import socket_of

expect.set_options(timeout=30_000)
MARKUP = "<img src=x onerror=alert(1)> **b**"
OWN_LESSON = f"""[lesson]
format = 2
title = Mine
[{MARKUP}]
scene = data=moons
show = points
question = {MARKUP}?
choices =
    {MARKUP} | k > 0
    No | k < 0
result = Done.
"""


@pytest.fixture
def phone(browser):
    tab, errors = harness.new_page(browser, width=390, height=844), []
    tab.on("pageerror", lambda error: errors.append(error))
    yield tab
    tab.context.close()
    assert not errors


# `streamlit run` takes other flags than the two that the harness adds.
STREAMLIT_RUN = """import runpy, sys
from tests.support import quick_layouts
quick_layouts.replace_umap()
sys.argv = ["streamlit", "run", "app.py", "--server.port", sys.argv[2], "--server.headless", "true"]
runpy.run_module("streamlit", run_name="__main__")"""


def turn(page, key="ArrowRight"):
    page.keyboard.press(key)
    settle(page)


def test_a_lecture_from_the_first_vote_to_the_table(visit, phone):
    page, heard, asked = visit(QUESTION), [], []
    phone.on("websocket", lambda one: one.on("framereceived", lambda text: heard.append(text)))
    phone.on("request", lambda request: asked.append(request.url))
    address = open_vote(page)
    expect(page.get_by_text("Phones cannot reach this address")).to_contain_text("--host 0.0.0.0")
    assert len(phone.goto(address).body()) < 10_000
    tap(phone, 0)
    tap(phone, 2)
    assert asked == [address]
    assert not Axe().run(phone).violations_count
    expect(page.locator(".vote-count")).to_have_text("1 vote")
    assert address[-5:] not in page.url

    # The first press only puts the large QR code away. A reload loses nothing.
    turn(page)
    for tab in (page, phone):
        tab.reload()
    expect(page.locator(".small .vote-count")).to_have_text("1 vote")
    expect(phone.locator("[aria-pressed=true]")).to_have_text("Over 75%")
    assert not any(json.loads(text).keys() & {"right", "counts"} for text in heard)
    settle(page)
    turn(page)
    expect(page.locator(".vote-spread div b")).to_have_text(["0%", "0%", "100%"])
    answer = phone.locator(".right .words").inner_text()
    expect(page.locator(".vote-spread .right span")).to_have_text(f"✓ {answer}")

    turn(page, "ArrowLeft")
    expect(phone.locator("#choices button").first).to_be_disabled()
    press(page, "Ask again")
    expect(phone.locator("#status")).to_contain_text("Tap your prediction")
    page.goto(page.url.replace("graphs", "temperature"))
    expect(phone.locator("h1")).to_have_text(SHIPPED["temperature"].steps[1].title)
    settle(page)
    press(page, "Class vote", "Close the vote")
    expect(phone.locator("h1")).to_have_text("This vote has ended")
    assert ",Over 75%,1,1," in download(page, "Download the counts").read_text(encoding="utf-8")


def test_neither_a_student_nor_a_look_ahead_moves_the_vote(visit, phone, server):
    page = visit(QUESTION)
    code = open_vote(page)[-5:]
    answer = f"{server.url}/lessons?lesson=graphs&step=2&phase=reveal"
    for tab, link, offer in (
        (phone, f"{answer}&present=1", "Open a vote"),
        (page, answer, "Lead it from this tab"),
    ):
        tab.goto(link)
        settle(tab)
        press(tab, "Class vote")
        expect(tab.get_by_role("button", name=offer)).to_be_visible()
        assert not Rooms().with_code(code).question.revealed
    press(page, "Lead it from this tab")
    assert Rooms().with_code(code).question.revealed


def test_no_other_browser_gets_the_answer_before_the_reveal(visit, phone, server):
    page, answer = visit("lessons?lesson=teacher&step=1&present=1"), "Answer:"
    code = open_vote(page)[-5:]
    Rooms().cast(code, [Ballot("a", 1, 0)])
    phone.goto(f"{server.url}/lessons?deck=teacher")
    press(phone, "Make slides to print")
    expect(phone.get_by_text("Try again after its reveal")).to_be_visible()
    phone.goto(f"{server.url}/lessons?lesson=teacher&step=1&phase=reveal")
    expect(phone.get_by_text("A class is voting on this question")).to_be_visible()
    settle(phone)
    expect(phone.get_by_text(answer)).to_have_count(0)
    expect(phone.get_by_role("button", name="notes")).to_have_count(0)
    press(page, "Show the picture")
    press(page, "Reveal")
    expect(phone.get_by_text(answer)).to_be_visible()
    expect(phone.get_by_role("button", name="notes")).to_be_visible()


def test_a_new_tab_offers_the_counts_and_leaves_the_phones_where_they_are(visit, server):
    page = visit(QUESTION)
    code = open_vote(page)[-5:]
    Rooms().cast(code, [Ballot("a", 1, 2)])
    visit("lessons")
    press(page, "Class vote")
    assert download(page, "Download the counts").read_text("utf-8-sig").startswith("number,")
    assert Rooms().with_code(code).question.counts == [0, 0, 1]
    press(page, "Close the vote")
    assert ",Over 75%,1,1," in download(page, "Download the counts").read_text("utf-8")


def test_a_lessons_words_stay_text(visit, phone):
    page = visit("lessons?build=1")
    open_own_lesson(page, OWN_LESSON)
    phone.goto(open_vote(page))
    tap(phone, 0)
    for words in ("h1", "#question", "[aria-pressed=true]"):
        expect(phone.locator(words)).to_contain_text(MARKUP)
    press(page, "Show the picture")
    press(page, "Reveal")
    expect(page.locator(".vote-spread .right")).to_contain_text(MARKUP)
    expect(phone.locator("#status")).to_contain_text(f"“{MARKUP}”, as you predicted")
    press(page, "Finish")
    expect(phone.locator("h1")).to_have_text("You have joined")
    press(page, "Class vote", "Close the vote")
    expect(phone.locator("h1")).to_have_text("This vote has ended")


def test_a_mistyped_address_gets_a_box_for_the_code(phone, server):
    for path, heading in (("v", "Join a vote"), ("V/12a/", "No vote has this code")):
        phone.goto(f"{server.url}/{path}")
        expect(phone.locator("h1")).to_have_text(heading)
    phone.get_by_label("Code").fill("01234")
    phone.get_by_role("button", name="Join").click()
    expect(phone.locator("#code")).to_have_text("Vote 01234")
    expect(phone.locator("h1")).to_have_text("No vote has this code")


def test_a_socket_is_told_why_it_is_refused(server):
    without_cookie = socket_of(server.url, "01234", 1) | {"additional_headers": {}}
    with connect(**without_cookie) as socket:
        assert "needs a cookie" in json.loads(socket.recv(30))["reason"]
    with connect(**socket_of(server.url, "01234", 1)) as socket:
        socket.recv(30)
        socket.send("x" * 5000)
        assert "at most 200 characters" in json.loads(socket.recv(30))["reason"]


def test_a_vote_crosses_two_servers_and_a_restart_under_a_base_path(page, phone, private_cache):
    below, port = {"STREAMLIT_SERVER_BASE_URL_PATH": "course/ssl"}, harness.free_port()
    other = {"command": [sys.executable, "-c", STREAMLIT_RUN], "port": port, "env": below}
    with harness.serve([sys.executable, "-m", quick_layouts.__name__], env=below) as first:
        with harness.serve(**other) as second:
            page.goto(f"{first.url}/{QUESTION}")
            settle(page)
            address = open_vote(page)
            assert address[:-5] == f"{first.url}/v/"
            phone.goto(address.replace(first.url, second.url))
            tap(phone, 1)
            expect(page.locator(".vote-count")).to_have_text("1 vote")
            # A phone that is still connected does not keep the server from stopping.
            second.terminate()
            second.wait(30)
        expect(phone.locator("#warning")).to_contain_text("connection to the server is lost")
        phone.locator("#choices button").first.click()
        turn(page)
        turn(page)
        with harness.serve(**other):
            expect(phone.locator("#warning")).to_contain_text("not counted, because the answer had")
            expect(phone.locator(".share")).to_have_text(["0%", "100%", "0%"])


# Of all the questions, these leave the least room for the QR code and for the spread.
@pytest.mark.parametrize("name", ["unlabelled", "teacher"])
def test_a_vote_reads_from_the_back_row(visit, name):
    page = visit(f"lessons?lesson={name}&step=1&present=1")
    code, qr_code = open_vote(page)[-5:], page.locator(".vote-panel img")
    Rooms().cast(code, [Ballot(str(voter), 1, voter % 3) for voter in range(300)])
    expect(page.locator(".vote-count")).to_have_text("300 votes")
    assert qr_code.bounding_box()["width"] >= 400
    faults = faults_from_the_back_row(page, has_picture=False)
    turn(page)
    faults += faults_from_the_back_row(page)
    assert qr_code.bounding_box()["width"] >= 120
    turn(page)
    expect(page.locator(".vote-spread")).to_contain_text("300 votes")
    assert not faults + faults_from_the_back_row(page)
