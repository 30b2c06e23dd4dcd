"""The settings that pages share. Each page names those that change what it shows."""

from collections.abc import Collection, Iterable, Mapping

import streamlit as st

from gdssl_core.common.wording import message
from gdssl_core.datasets import cifar
from gdssl_core.scene.chosen_dataset import adjustable_options
from gdssl_core.scene.declarations import DATA_STAGES, GDSSL_STAGES, Sidebar, Stage
from gdssl_core.scene.methods import METHODS
from gdssl_core.scene.settings import TABLE, Settings, settings_of, settings_of_method
from pages.parts import examples, inbox, state
from pages.parts.controls import control
from pages.parts.streamlit_internals import Container

ALWAYS_OPEN = (Sidebar.NETWORK, Sidebar.OPEN)
FOLDED = [group for group in Sidebar if group not in (*ALWAYS_OPEN, Sidebar.NONE)]


def _controls_of(*stages: Stage) -> tuple[str, ...]:
    """The settings of these stages that a page can name. Data options come with "dataset"."""
    unnamed = (Sidebar.DATA_OPTIONS, Sidebar.NONE)
    return tuple(name for name in settings_of(*stages) if TABLE[name].sidebar not in unnamed)


DATA = _controls_of(Stage.ROWS, Stage.VIEWS, Stage.SPLIT, Stage.LABELS)
GRAPHS = _controls_of(*DATA_STAGES, Stage.GRAPH)
TEACHER = _controls_of(*DATA_STAGES, Stage.GRAPH, Stage.CLASS_WEIGHTS, Stage.TEACHER)
GDSSL = _controls_of(*DATA_STAGES, *GDSSL_STAGES)


def without(names: Iterable[str], *idle: str) -> list[str]:
    return [name for name in names if name not in idle]


def of_methods(methods: Collection[str]) -> list[str]:
    """The settings that any of these methods follows."""
    names = list(DATA)
    if any(METHODS[method].privileged for method in methods):
        names += _controls_of(Stage.PRIVILEGED)
    return names + [name for method in methods for name in settings_of_method(method)]


def of_model(method: str) -> list[str]:
    """The settings of the method itself, without those that choose or spoil the data."""
    return settings_of_method(method) if method in METHODS else []


def _in_group(group: Sidebar, names: Collection[str], settings: Settings) -> list[str]:
    """Those of `names` that stand in the group, and have an effect just now."""
    if group == Sidebar.DATA_OPTIONS:
        return adjustable_options(settings) if "dataset" in names else []
    return [
        name
        for name, setting in TABLE.items()
        if name in names and setting.sidebar == group and setting.applies_to(settings)
    ]


def _fold(title: str, names: list[str]) -> None:
    # Folded widgets are left out, which shortens every rerun.
    fold = st.expander(title, key=f"fold-{title}", on_change="rerun")
    if fold.open:
        with fold:
            for name in names:
                control(name, place="sidebar")


def show(names: Collection[str], idle: Mapping[str, str], within: Container = st.sidebar) -> None:
    """Shows the controls of these settings, each in its group. `idle` is as for `control`."""
    settings = state.settings()
    with within:
        with st.container():
            for group in ALWAYS_OPEN:
                for name in _in_group(group, names, settings):
                    control(name, place="sidebar", idle=idle)
            if "dataset" in names and settings.dataset == "cifar100":
                st.caption(cifar.SUBSTITUTION)
        for group in FOLDED:
            if members := _in_group(group, names, settings):
                _fold(group.value, members)
        with st.container(horizontal=True):
            inbox.button("Reset", "reset", examples.reset, help=message("page.reset"))
            undo_edits_button()


def undo_edits_button() -> None:
    if edits := state.get("edits"):
        inbox.button(message("edit.undo", count=len(edits)), "undo", lambda: state.put("edits", ()))
