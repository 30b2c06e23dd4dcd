"""What a click or a drag in a figure does to the link. For a site, see live_figure.js."""

from collections.abc import Callable, Collection, Iterable
from functools import partial

import streamlit as st

from gdssl_core.scene import small_graph
from gdssl_core.scene.label_edits import edit_label
from gdssl_core.scene.settings import BY_KEY, NAMES
from pages.parts import state


def edit(row: int, tool: str = "") -> None:
    """Gives, removes or flips a row's label, by default with the visitor's chosen tool."""
    state.put("edits", edit_label(state.scene(), row, tool or state.get("click_tool")))


def _set(allowed: Collection[str], values: dict[str, object]) -> None:
    for key, value in values.items():
        if key in allowed:
            state.put(NAMES[key], BY_KEY[key].parse(str(value)))


def ask_for_page(name: str) -> None:
    st.session_state["page asked for"] = name


def open_asked_page(pages: Iterable[st.Page]) -> None:
    """Turns to the page whose link in a figure was clicked, if any."""
    name = st.session_state.pop("page asked for", None)
    for page in pages:
        if page.url_path == name:
            st.switch_page(page)


def _change_node(change: Callable[..., str], node: int, *numbers: float) -> None:
    nodes = state.get("nodes")
    if node < len(small_graph.decode(nodes)):
        state.put("nodes", change(nodes, node, *numbers))


# By the key of a setting that a figure changes, and then by the gesture's name. The last key wins.
_HANDLERS: dict[str, dict[str, Callable[..., None]]] = {
    "edits": {"pick": edit},
    "point": {"pick": partial(state.put, "followed_row")},
    "nodes": {
        "pick": partial(_change_node, small_graph.flipped),
        "drop": partial(_change_node, small_graph.moved),
        "step": partial(_change_node, small_graph.stepped),
    },
}


def handlers(changes: Collection[str]) -> dict[str, Callable[..., None]]:
    """For `inbox.listen`. `changes` is from the figure's entry in the registry."""
    found: dict[str, Callable[..., None]] = {"set": partial(_set, changes), "open": ask_for_page}
    for key in changes:
        found |= _HANDLERS.get(key, {})
    return found
