"""A widget for any setting, made from its entry in the table of settings."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

import streamlit as st

from gdssl_core.lessons.glossary import split_at_terms
from gdssl_core.scene.setting_kinds import Choice, Choices, Number
from gdssl_core.scene.settings import TABLE
from pages.parts import state

MOST_TERMS = 3


@cache
def help_of(name: str) -> str:
    """What the control does, then the glossary's meaning of each term in its label or its help."""
    spec = TABLE[name]
    found = [term for _, term in split_at_terms(f"{spec.label}. {spec.help}") if term]
    return "\n\n".join(
        [spec.help, *(f"**{one.name}**: {one.meaning}" for one in found[:MOST_TERMS])]
    )


def control(
    name: str,
    *,
    place: str = "page",
    buttons: bool = False,
    on_change: Callable[[], None] | None = None,
    idle: Mapping[str, str] | None = None,
    among: Sequence[str] = (),
) -> Any:
    """Shows the widget and returns the value. `place` tells two widgets of one setting apart.

    `idle` says, by name, why a setting does nothing just now. Its widget is then disabled.
    `among` are the only options that apply here. The first of them stands in for any other.
    """
    spec, why_idle = TABLE[name], (idle or {}).get(name)
    key, value = f"{place}-{spec.key}", state.get(name)
    if among and value not in among:
        value = among[0]
    # The link's state leads, as other widgets and clicks on pictures change it too.
    st.session_state[key] = value
    common: dict[str, Any] = {
        "key": key,
        "help": help_of(name),
        "disabled": bool(why_idle),
        "on_change": on_change or (lambda: state.put(name, st.session_state[key])),
    }
    if isinstance(spec, Choice):
        options, titles = list(among or spec.options), spec.options.__getitem__
        if buttons:
            st.segmented_control(spec.label, options, format_func=titles, required=True, **common)
        else:
            st.selectbox(spec.label, options, format_func=titles, **common)
    elif isinstance(spec, Choices):
        st.session_state[key], titles = list(value), spec.options.__getitem__
        st.pills(spec.label, spec.options, selection_mode="multi", format_func=titles, **common)
    elif not isinstance(spec, Number):
        st.toggle(spec.label, **common)
    elif spec.stops:
        stops = sorted({*spec.stops, value}, key=lambda s: -1 if isinstance(s, str) else s)
        st.select_slider(spec.label, stops, format_func=spec.format, **common)
    elif spec.is_typed:
        st.number_input(spec.label, spec.low, spec.high, step=spec.step, **common)
    else:
        st.slider(spec.label, spec.low, spec.high, step=spec.step, **common)
    if why_idle:
        st.caption(why_idle)
    return value
