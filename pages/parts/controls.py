"""A widget for any setting, made from its entry in the table of settings."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from gdssl_core.scene.setting_kinds import Choice, Choices, Number
from gdssl_core.scene.settings import TABLE
from pages.parts import state

# Whole numbers with more steps than this are typed, not dragged.
LONGEST_SLIDER = 200


def control(
    name: str,
    *,
    place: str = "page",
    buttons: bool = False,
    on_change: Callable[[], None] | None = None,
    idle: Mapping[str, str] | None = None,
) -> Any:
    """Shows the widget and returns the value. `place` tells two widgets of one setting apart.

    `idle` says, by name, why a setting does nothing just now. Its widget is then disabled.
    """
    spec, why_idle = TABLE[name], (idle or {}).get(name)
    key, value = f"{place}-{spec.key}", state.get(name)
    # The link's state leads, as other widgets and clicks on pictures change it too.
    st.session_state[key] = value
    common: dict[str, Any] = {
        "key": key,
        "help": spec.help,
        "disabled": bool(why_idle),
        "on_change": on_change or (lambda: state.put(name, st.session_state[key])),
    }
    if isinstance(spec, Choice):
        options, titles = list(spec.options), spec.options.__getitem__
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
    elif (spec.high - spec.low) / spec.step > LONGEST_SLIDER:
        st.number_input(spec.label, spec.low, spec.high, step=spec.step, **common)
    else:
        st.slider(spec.label, spec.low, spec.high, step=spec.step, **common)
    if why_idle:
        st.caption(why_idle)
    return value


def control_row(
    *names: str, buttons: bool = False, idle: Mapping[str, str] | None = None
) -> list[Any]:
    values = []
    columns = st.columns(max(len(names), 3), gap="medium", vertical_alignment="center")
    for column, name in zip(columns, names, strict=False):
        with column:
            values.append(control(name, buttons=buttons, idle=idle))
    return values
