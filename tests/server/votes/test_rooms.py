import csv
import io
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gdssl_core.common.errors import InputError
from gdssl_core.lessons.texts import Template
from gdssl_core.server.votes import limits, room_state
from gdssl_core.server.votes.counts import counts_table
from gdssl_core.server.votes.questions import Ballot, question_of, voter_of
from gdssl_core.server.votes.rooms import Rooms
from tests.support.lessons import SHIPPED
from tests.support.votes import PRESENTER, question


@pytest.fixture
def code(rooms):
    opened = rooms.open_room(PRESENTER, "hall").code
    rooms.show(PRESENTER, "ask", question())
    return opened


def cast(rooms, code, voter, choice, number=1):
    return rooms.cast(code, [Ballot(voter, number, choice)])[1][0]


def lines(rooms, secret=PRESENTER):
    return list(csv.DictReader(io.StringIO(counts_table(rooms, secret).lstrip("\ufeff"))))


def test_a_browser_has_one_vote_and_can_change_it(rooms, code):
    assert [cast(rooms, code, *vote) for vote in [("a", 0), ("b", 0), ("a", 2)]] == [""] * 3
    assert rooms.with_code(code).question.counts == [1, 0, 1]


def test_a_late_vote_is_refused_with_its_reason(rooms, code):
    assert "no such choice" in cast(rooms, code, "a", -1)
    rooms.show(PRESENTER, "reveal", question(), [1])
    assert "revealed" in cast(rooms, code, "a", 1)
    rooms.show(PRESENTER, "next", question("second"))
    assert "moved on" in cast(rooms, code, "a", 1)
    rooms.close_room(PRESENTER)
    assert "ended" in cast(rooms, code, "a", 1, number=2)
    assert not any(asked.votes for asked in rooms.questions(code))


def test_going_back_keeps_the_votes_and_never_reopens_a_revealed_question(rooms, code):
    cast(rooms, code, "a", 0)
    assert rooms.show(PRESENTER, "explain", None).question is None
    assert rooms.show(PRESENTER, "ask", question()).question.counts == [1, 0, 0]
    rooms.show(PRESENTER, "reveal", question(), [1])
    assert rooms.show(PRESENTER, "ask", question()).question.revealed
    rooms.ask_again(PRESENTER)
    assert cast(rooms, code, "a", 1, number=2) == ""
    assert [asked.counts for asked in rooms.questions(code)] == [[1, 0, 0], [0, 1, 0]]


def test_passing_an_answer_does_not_use_up_its_question(rooms, code):
    assert rooms.show(PRESENTER, "reveal", question("second"), [0]).question is None
    assert not rooms.show(PRESENTER, "ask", question("second")).question.revealed


def test_only_the_presenters_secret_steers_a_room(rooms, code):
    before = rooms.with_code(code)
    for other in ("0" * 64, code):
        assert rooms.show(other, "reveal", question(), [1]) is None
        rooms.close_room(other)
        assert lines(rooms, other) == []
    assert rooms.with_code(code) == before == rooms.open_room(PRESENTER, "elsewhere")


def test_the_file_holds_no_secret_and_links_no_voter_across_rooms(rooms, code):
    cast(rooms, code, voter_of("e" * 64, code), 0)
    stored = rooms.path.read_bytes()
    assert not [word for word in (PRESENTER[:16], "e" * 16, "hall") if word.encode() in stored]
    assert voter_of("e" * 64, "11111") != voter_of("e" * 64, "22222")


def test_a_room_expires_after_its_presenters_last_move(rooms, code, monkeypatch):
    start, lifetime = time.time(), 3600 * limits.HOURS_KEPT
    monkeypatch.setattr(time, "time", lambda: start + 0.9 * lifetime)
    rooms.show(PRESENTER, "explain", None)
    monkeypatch.setattr(time, "time", lambda: start + 1.8 * lifetime)
    assert rooms.with_code(code)
    monkeypatch.setattr(time, "time", lambda: start + 2 * lifetime)
    assert rooms.with_code(code) is rooms.owned_by(PRESENTER) is None
    rooms.open_room("another", "")
    assert rooms.questions(code) == []


def test_one_address_cannot_take_every_room(rooms, monkeypatch):
    monkeypatch.setattr(limits, "ROOMS_PER_ADDRESS", 2)
    monkeypatch.setattr(limits, "ROOMS", 3)
    first, _ = (rooms.open_room(secret, "dorm") for secret in "ab")
    with pytest.raises(InputError, match="2 votes open from your network address"):
        rooms.open_room("c", "dorm")
    rooms.open_room("c", "hall")
    with pytest.raises(InputError, match="3 votes open on this server"):
        rooms.open_room("d", "office")
    rooms.close_room("a")
    assert rooms.open_room("d", "office").code != first.code
    assert rooms.with_code(first.code) is None


def test_voters_and_questions_are_bounded(rooms, code, monkeypatch):
    monkeypatch.setattr(limits, "VOTERS", 1)
    monkeypatch.setattr(limits, "QUESTIONS", 1)
    assert cast(rooms, code, "a", 0) == cast(rooms, code, "a", 1) == ""
    assert "at most 1 voters" in cast(rooms, code, "b", 0)
    with pytest.raises(InputError, match="has had its 1 questions"):
        rooms.show(PRESENTER, "next", question("second"))


def test_a_question_has_its_numbers_filled_in_and_its_size_bounded():
    lesson = SHIPPED["graphs"]
    step = replace(lesson.steps[0], question=Template.read("Is {{k}} enough? " + "x" * 5000))
    asked = question_of(lesson, step)
    assert asked.question.startswith("Is 10 enough?")
    assert len(asked.question) == limits.TEXT_LENGTH
    with pytest.raises(InputError, match="15 choices"):
        question_of(lesson, replace(step, choices=step.choices * 5))


def test_the_table_hides_an_open_question_and_keeps_text_as_text(rooms, code):
    asked = question("second", ["=1+1", 'Say "no", twice'])
    cast(rooms, code, "a", 0)
    rooms.show(PRESENTER, "ask second", asked)
    rooms.cast(code, [Ballot(voter, 2, int(voter == "d")) for voter in "abcd"])
    assert lines(rooms) == []
    rooms.show(PRESENTER, "reveal", asked, [1])
    assert [(one["choice"], one["votes"], one["share"], one["right"]) for one in lines(rooms)] == [
        ("'=1+1", "3", "0.75", "no"),
        ('Say "no", twice', "1", "0.25", "yes"),
    ]
    rooms.close_room(PRESENTER)
    assert [(one["votes"], one["right"]) for one in lines(rooms)[:2]] == [("1", ""), ("0", "")]


def test_writers_at_the_same_time_lose_no_vote(rooms, code):
    def write(writer):
        own = Rooms()
        return [cast(own, code, f"{writer} {voter}", writer) for voter in range(30)]

    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(write, range(3))) == [[""] * 30] * 3
    assert rooms.with_code(code).question.counts == [30, 30, 30]


def test_a_damaged_file_is_named(rooms):
    rooms.path.write_bytes(b"not a database" * 100)
    with pytest.raises(InputError, match=r"delete votes/rooms-1\.sqlite"):
        Rooms()


KEYS = st.sampled_from("xy")
MOVES = st.one_of(
    st.tuples(st.sampled_from(["ask", "reveal", "explain", "again"]), KEYS),
    st.tuples(
        st.just("vote"), st.tuples(st.sampled_from("abc"), st.booleans(), st.integers(-1, 3))
    ),
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(MOVES, min_size=15, max_size=40))
def test_any_lecture_counts_each_last_accepted_vote_and_hides_it_until_the_reveal(rooms, moves):
    rooms.close_room(PRESENTER)
    code, accepted, revealed = rooms.open_room(PRESENTER, "").code, {}, set()
    for move, detail in moves:
        room = rooms.with_code(code)
        number = room.question.number if room.question else 0
        if move == "vote":
            voter, stale, choice = detail
            sound = number > 0 and number not in revealed and not stale and 0 <= choice < 3
            assert (cast(rooms, code, voter, choice, number - stale) == "") == sound
            accepted |= {(number, voter): choice} if sound else {}
            assert room_state.for_phones(rooms.with_code(code)) == room_state.for_phones(room)
        elif move == "again":
            rooms.ask_again(PRESENTER)
        else:
            asked = None if move == "explain" else question(detail)
            room = rooms.show(PRESENTER, move, asked, [0] if move == "reveal" else None)
            revealed |= {room.question.number} if move == "reveal" and room.question else set()
        told = room_state.for_phones(rooms.with_code(code))
        assert ("counts" in told) == ("right" in told) == (told.get("number") in revealed)
    expected = Counter((number, choice) for (number, _), choice in accepted.items())
    for asked in rooms.questions(code):
        assert asked.counts == [expected[asked.number, choice] for choice in range(3)]
