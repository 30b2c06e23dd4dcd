"""Builds all that is sent about a room. Before the reveal, that holds no answer and no counts."""

from typing import Any

from gdssl_core.server.votes.rooms import Room

RoomState = dict[str, Any]


def for_phones(room: Room | None) -> RoomState:
    """The state that all phones share. A vote does not change it, and so wakes no other phone."""
    if room is None or room.closed:
        return {"state": "closed" if room else "missing"}
    if (asked := room.question) is None:
        return {"state": "waiting"}
    state: RoomState = {
        "state": "asking",
        "number": asked.number,
        "step": asked.step,
        "text": asked.text,
        "question": asked.question,
        "choices": asked.choices,
    }
    if asked.markup:
        state["markup"] = asked.markup
    if asked.revealed:
        state.update(state="revealed", right=asked.right, counts=asked.counts)
    return state


def own_choice(room: Room | None, voter: str) -> int | None:
    return room.question.votes.get(voter) if room and room.question else None


def for_the_screen(room: Room | None) -> RoomState:
    votes = len(room.question.votes) if room and room.question else 0
    return {"state": for_phones(room)["state"], "votes": votes}
