"""What the lecture's pages share: a verdict, two presets, and the method's controls."""

import streamlit as st

from gdssl_core.studies.verdicts import Verdict
from pages.parts import preset_buttons, text
from pages.parts.controls import control


def controls(method: str, *settings: str) -> None:
    first, *others = st.columns([3] + [2] * 3, gap="medium", vertical_alignment="center")
    with first:
        preset_buttons.show(method)
    for column, setting in zip(others, settings, strict=False):
        with column:
            control(setting)


def verdict(method: str, found: Verdict) -> None:
    text.verdict(Verdict(found.outcome, found.sentence + preset_buttons.reason(method)))
