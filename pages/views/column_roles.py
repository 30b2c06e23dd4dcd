"""The choice of which columns the learner sees, and which are privileged."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import Any

import streamlit as st

from gdssl_core.uploads.reading import Outline
from pages.views.upload_answers import Form

PRIVILEGED, LEARNER, LEFT_OUT = "Privileged", "For the learner", "Left out"
TITLES = {
    PRIVILEGED: "Privileged: seen by the teacher, in training only",
    LEARNER: "For the learner",
}
# A longer run of columns is shown as one item.
LONGEST_LISTED = 12

# The columns of one item in a box, in the table's order.
Run = tuple[str, ...]


def _starting_roles(form: Form, outline: Outline) -> dict[str, str]:
    earlier = form.earlier if form.earlier.get("label") == outline.label else None
    learner = set((earlier or {}).get("learner", outline.features))
    privileged = set(earlier.get("privileged", []) if earlier else outline.privileged)
    return {
        name: PRIVILEGED if name in privileged else LEARNER if name in learner else LEFT_OUT
        for name in outline.columns
        if name != outline.label
    }


def _items(roles: dict[str, str], role: str) -> dict[str, Run]:
    """By title."""
    items = {}
    for shared, group in groupby(roles, roles.get):
        run = tuple(group)
        if shared == role and len(run) > LONGEST_LISTED:
            items[f"{run[0]} to {run[-1]} ({len(run):,} columns)"] = run
        elif shared == role:
            items |= {name: (name,) for name in run}
    return items


def _box(key: str, roles: dict[str, str], usual: Collection[str], role: str) -> None:
    chosen = _items(roles, role)
    options = chosen | {name: (name,) for name, has in roles.items() if has != role}

    def changed() -> None:
        now = st.session_state[key]
        for name in (name for title in chosen.keys() - now for name in chosen[title]):
            roles[name] = LEARNER if role == PRIVILEGED and name in usual else LEFT_OUT
        roles.update({name: role for title in now for name in options[title]})

    st.session_state[key] = list(chosen)
    st.multiselect(TITLES[role], options, key=key, on_change=changed)


def _ask_run(key: str, roles: dict[str, str]) -> None:
    names = list(roles)

    def assign(role: str) -> None:
        start, stop = sorted(names.index(st.session_state[f"{key}-{end}"]) for end in "ab")
        roles.update(dict.fromkeys(names[start : stop + 1], role))

    with (
        st.expander("Choose a run of columns at once"),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        st.selectbox("From the column", names, key=f"{key}-a")
        st.selectbox("To the column", names, len(names) - 1, key=f"{key}-b")
        for role, label in {
            PRIVILEGED: "Make them privileged",
            LEARNER: "Give them to the learner",
            LEFT_OUT: "Leave them out",
        }.items():
            st.button(label, on_click=assign, args=(role,))


def ask(form: Form, outline: Outline, places: Sequence[Any]) -> dict[str, list[str]]:
    """The answers "privileged" and "learner". The two boxes go into `places`."""
    key, usual = form.key("roles", outline.label, *outline.columns), set(outline.features)
    if key not in st.session_state:
        st.session_state[key] = _starting_roles(form, outline)
    roles = st.session_state[key]
    for place, role in zip(places, TITLES, strict=True):
        with place:
            _box(f"{key}-{role}", roles, usual, role)
    if len(roles) > 2:
        _ask_run(key, roles)
    privileged, learner = ([name for name in roles if roles[name] == role] for role in TITLES)
    answers = {"privileged": privileged} if privileged else {}
    # Left to the reader's own guess where that is the same, to keep the exported script short.
    guessed = learner == [name for name in outline.features if roles.get(name) != PRIVILEGED]
    return answers if guessed else answers | {"learner": learner}
