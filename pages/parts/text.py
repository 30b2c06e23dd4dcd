"""Headings, verdicts and users' own words."""

import re
from functools import cache

import streamlit as st

from gdssl_core.datasets import downloads
from gdssl_core.scene import Scene
from gdssl_core.studies import verdicts
from pages.parts import shown


def literal(text: str) -> str:
    """Markdown that shows `text` as it is. Only the project's own downloads become links."""
    parts = _addresses().split(text)
    return "".join(f"<{part}>" if at % 2 else _escaped(part) for at, part in enumerate(parts))


@cache
def _addresses() -> re.Pattern[str]:
    return re.compile(f"({'|'.join(re.escape(url) for _, url in downloads.registry().values())})")


def _escaped(text: str) -> str:
    escaped = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(text.splitlines()))
    # Streamlit finds addresses, icons and emoji names after unescaping; a word joiner stops that.
    # A Windows path gets none, so that it can be copied.
    return re.sub(r"(?<=\\[:@])(?=\S)(?!\\\\)|(?<=www)(?=\\\.)", "\u2060", escaped)


def heading(title: str, look_for: str) -> None:
    shown.title(title)
    st.title(title, anchor=False)
    st.markdown(look_for)


def verdict(found: verdicts.Verdict) -> None:
    shown.words(found.sentence)
    {"helps": st.success, "hurts": st.warning}.get(found.outcome, st.info)(found.sentence)


def finding(sentence: str) -> None:
    shown.words(sentence)
    st.info(sentence)


def cautions(scene: Scene) -> None:
    for caution in verdicts.cautions(scene):
        shown.words(caution)
        st.warning(literal(caution), icon=":material/warning:")


def credit(scene: Scene) -> str:
    return literal(f"{scene.dataset.title}. Source: {scene.dataset.credit}.")


def source(credit: str) -> str:
    """The sentence that credits data which is not the scene's."""
    shown.credit(credit)
    return literal(f"Source: {credit}.")
