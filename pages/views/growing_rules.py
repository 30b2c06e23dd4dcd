"""Yarowsky's algorithm: the text and seed rules that go in, and the list that grows."""

import streamlit as st

from gdssl_core.datasets.texts import TEXTS, Corpus, pasted
from gdssl_core.figures.viewers import rule_growth
from gdssl_core.scene.setting_kinds import Text
from gdssl_core.scene.settings import TABLE
from gdssl_core.studies.lecture import seed_rules
from pages.parts import display, method_page, preset_buttons, state
from pages.parts.controls import control

RULES_LISTED = 500


def _corpus() -> Corpus:
    name = state.get("corpus")
    return TEXTS[name].load() if name in TEXTS else pasted(st.session_state.get("pasted", ""))


def _seeds() -> str:
    name = state.get("corpus")
    return state.get("seed_rules") or (TEXTS[name].seeds if name in TEXTS else "")


def _choose_text() -> None:
    state.put("corpus", st.session_state["page-text"])
    state.put("seed_rules", "")


def inputs() -> None:
    choice, typed, pace = st.columns([3, 4, 2], gap="medium")
    with choice:
        control("corpus", on_change=_choose_text)
        preset_buttons.show("yarowsky")
    st.session_state["typed-seeds"] = _seeds()
    box = TABLE["seed_rules"]
    assert isinstance(box, Text)
    typed.text_area(
        box.label,
        key="typed-seeds",
        help=box.help,
        height=110,
        max_chars=box.longest,
        placeholder="word -> class",
        on_change=lambda: state.put("seed_rules", st.session_state["typed-seeds"].strip()),
    )
    with pace:
        control("rules_per_round")
    if state.get("corpus") == "pasted":
        st.text_area(
            "Your text",
            key="pasted",
            help="Each sentence is one example. A link does not carry this text.",
            max_chars=1_000_000,
            persist_state="session",
        )


def show() -> None:
    corpus = _corpus()
    growth = seed_rules.grow(corpus, _seeds(), state.get("rules_per_round"))
    display.viewer(lambda: rule_growth.viewer(corpus, growth), "yarowsky")
    method_page.verdict("yarowsky", seed_rules.verdict(corpus, growth))


def examples_of_a_rule() -> None:
    corpus = _corpus()
    final = seed_rules.grow(corpus, _seeds(), state.get("rules_per_round")).lists[-1]
    listed = [rule for rule in final if len(rule.decides)][:RULES_LISTED]
    found = {rule.text: rule.decides for rule in listed}
    chosen = st.selectbox("The examples that a rule of the final list decides", found, width=420)
    examples = [corpus.examples[row] for row in found[chosen]]
    table = {
        "Example": [example.shown for example in examples],
        "True class": [example.answer or "unknown" for example in examples],
    }
    st.dataframe(table, height=min(280, 35 * len(examples) + 38))
