"""The uploads and the votes that a release's server stored open whole."""

import os
import shutil
import sqlite3
import time
from contextlib import closing

import pytest
from numpy.testing import assert_allclose

from gdssl_core.lessons.catalogue import load_lesson
from gdssl_core.lessons.file_format import read_lesson
from gdssl_core.readers.files import File
from gdssl_core.server.uploads.lectures import LectureStore
from gdssl_core.server.uploads.store import UploadStore
from gdssl_core.server.votes.questions import Ballot, question_of, voter_of
from gdssl_core.server.votes.rooms import Rooms
from tests.released import contents
from tests.released.recorded import SECOND, listing, secret_of

UPLOADS, ROOMS = listing("uploads", SECOND), listing("rooms", SECOND)
TABLES, GRAPHS = (
    [browser for browser, upload in UPLOADS.items() if f"used-{kind}" in upload["records"]]
    for kind in ("table", "graph")
)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """A copy of the server's cache, as if everything in it had just been used."""
    folder = shutil.copytree(SECOND / "cache", tmp_path / "cache")
    monkeypatch.setenv("GDSSL_CACHE", str(folder))
    for store in (folder / "uploads").iterdir():
        os.utime(store)
    with closing(sqlite3.connect(folder / "votes/rooms-1.sqlite")) as database, database:
        database.execute("UPDATE rooms SET expires = ?", [time.time() + 3600])


@pytest.fixture
def rooms(cache):
    with closing(Rooms()) as opened:
        yield opened


def test_every_kind_of_upload_and_every_answer_is_recorded():
    records = [record for upload in UPLOADS.values() for record in upload["records"].values()]
    assert (len(TABLES), len(GRAPHS), len(UPLOADS)) == (4, 2, 7)
    assert {answer for record in records for answer in record["details"]} == {
        "header",
        "decimal",
        "encoding",
        "sheet",
        "missing",
        "keep_as_text",
        "id_column",
        "label",
        "unlabelled",
        "privileged",
        "learner",
    }


@pytest.mark.parametrize("browser", UPLOADS)
def test_a_browsers_store_has_its_files_and_its_answers(browser):
    assert contents.records_of(browser) == UPLOADS[browser]["records"]


@pytest.mark.parametrize("browser", TABLES)
def test_a_stored_table_gives_the_rows_classes_and_features_that_it_gave(browser):
    now, released = contents.table_of(browser), dict(UPLOADS[browser]["gave"])
    features = {name: released.pop(name) for name in ("learner's features", "teacher's features")}
    assert {name: now[name] for name in released} == released
    for name, values in features.items():
        assert_allclose(now[name], values, atol=1e-5, err_msg=name)


@pytest.mark.parametrize("browser", GRAPHS)
def test_a_stored_graph_gives_the_nodes_edges_and_classes_that_it_gave(browser):
    assert contents.graph_of(browser) == UPLOADS[browser]["gave"]


def test_a_stored_lesson_is_the_one_that_was_loaded():
    lectures = LectureStore(UploadStore(secret_of("a lesson")))
    for _ in range(2):
        lectures.take_over_upload()
    assert lectures.names() == ["mine.ini"]
    loaded = File("mine.ini", (SECOND / "lesson.ini").read_bytes())
    assert read_lesson(lectures.open(lectures.current())) == read_lesson(loaded)


@pytest.mark.parametrize("browser", ROOMS)
def test_a_room_shows_and_downloads_what_it_did(rooms, browser):
    assert contents.room_of(rooms, browser) == ROOMS[browser]


def vote(rooms, browser, phone, choice):
    """Why a vote on the room's second question was refused, or else ""."""
    code = ROOMS[browser]["code"]
    return rooms.cast(code, [Ballot(voter_of(secret_of(phone), code), 2, choice)])[1][0]


def test_an_open_vote_goes_on_and_knows_its_phones_and_its_questions(rooms):
    assert rooms.open_room(secret_of("open"), "127.0.0.1").code == ROOMS["open"]["code"]
    assert not vote(rooms, "open", contents.PHONES[0], 1)
    assert not vote(rooms, "open", "a new phone", 1)
    assert contents.room_of(rooms, "open")["counts"] == [[1, 1, 3], [1, 3]]

    lesson = load_lesson(SECOND / "lesson.ini")
    room = rooms.show(secret_of("open"), "a step back", question_of(lesson, lesson.steps[1]))
    assert (room.question.number, room.question.right, room.question.counts) == (1, [2], [1, 1, 3])


def test_a_closed_vote_stays_closed(rooms):
    assert vote(rooms, "closed", "a new phone", 1)
    assert contents.room_of(rooms, "closed") == ROOMS["closed"]
