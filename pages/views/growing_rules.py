"""Yarowsky's algorithm: the text and seed rules that go in, and the list that grows."""

import streamlit as st

from gdssl_core.datasets.texts import TEXTS, Corpus, pasted
from gdssl_core.studies.lecture import seed_rules
from pages.parts import display, own_data, shown, state
from pages.parts.controls import control
from pages.views import seed_box

RULES_LISTED = 500


def _corpus() -> Corpus:
    name = state.get("corpus")
    if name in TEXTS:
        return TEXTS[name].load()
    own_data.note(own_data.TEXT)
    return pasted(st.session_state.get("pasted", ""), st.session_state.get("pasted-word", ""))


def _ask_text() -> None:
    st.text_area(
        "Your text",
        key="pasted",
        help="Each sentence is one example. A link does not carry this text.",
        persist_state="session",
    )
    st.text_input(
        "Word with several senses",
        key="pasted-word",
        placeholder="Optional, such as bank",
        help="Only the sentences that have this word are used, and before:the then matches “the” "
        "just before it. If you leave this empty, before:the matches “the” before any word.",
        persist_state="session",
    )


def inputs() -> None:
    if not state.get("presenting"):
        control("corpus", on_change=lambda: seed_box.change_text(st.session_state["page-text"]))
    if state.get("corpus") == "pasted":
        _ask_text()
    seed_box.show()
    control("rules_per_round")


def as_typed() -> tuple[Corpus, seed_rules.Growth]:
    """On the visitor's own text and rules, which can be more than a link carries."""
    corpus = _corpus()
    return corpus, seed_rules.grow(corpus, seed_box.rules(), state.get("rules_per_round"))


def examples_of_a_rule(corpus: Corpus, growth: seed_rules.Growth) -> None:
    final = growth.lists[-1]
    listed = [rule for rule in final if len(rule.decides)][:RULES_LISTED]
    found = {rule.text: rule.decides for rule in listed}
    chosen = st.selectbox("The examples that a rule of the final list decides", found, width=420)
    examples = [corpus.examples[row] for row in found[chosen]]
    table = {
        "Example": [example.shown for example in examples],
        "True class": [example.answer or "unknown" for example in examples],
    }
    shown.words(f"The examples that the rule {chosen} decides:")
    display.long_table(table, 280)
