"""A decision list that grows from seed rules."""

import streamlit as st

from gdssl_core.datasets.texts import TEXTS, Corpus, pasted
from gdssl_core.lecture import rules
from gdssl_core.scene import Scene
from gdssl_core.settings.kinds import Choice, Number, Text
from pages.parts import display, lecture, presets, state, text
from pages.parts.controls import control

TEXT = Choice(
    "text",
    "Text",
    "bank",
    "Senseval and WikiGold are downloaded on first use.",
    {name: source.title for name, source in TEXTS.items()} | {"pasted": "Paste your own"},
)
SEEDS = Text(
    "rules",
    "Seed rules",
    "",
    "One per line: word, word -> class. before:word and after:word mean the word just beside it. "
    "Ctrl+Enter applies them.",
)
PACE = Number("pace", "New rules a round", 5, "For each class. Fewer is more cautious.", 1, 20, 1)
RULES_LISTED = 500


def _corpus() -> Corpus:
    name = state.get(TEXT)
    return TEXTS[name].load() if name in TEXTS else pasted(st.session_state.get("pasted", ""))


def _seeds() -> str:
    name = state.get(TEXT)
    return state.get(SEEDS) or (TEXTS[name].seeds if name in TEXTS else "")


def _choose_text() -> None:
    state.put(TEXT, st.session_state["page-text"])
    state.put(SEEDS, "")


def _inputs() -> None:
    choice, typed, pace = st.columns([3, 4, 2], gap="medium")
    with choice:
        control(TEXT, on_change=_choose_text)
        presets.buttons("yarowsky")
    st.session_state["typed-seeds"] = _seeds()
    typed.text_area(
        SEEDS.label,
        key="typed-seeds",
        help=SEEDS.help,
        height=110,
        max_chars=SEEDS.longest,
        placeholder="word -> class",
        on_change=lambda: state.put(SEEDS, st.session_state["typed-seeds"].strip()),
    )
    with pace:
        control(PACE)
    if state.get(TEXT) == "pasted":
        st.text_area(
            "Your text",
            key="pasted",
            help="Each sentence is one example. A link does not carry this text.",
            max_chars=1_000_000,
            persist_state="session",
        )


def view(_: Scene | None = None) -> None:
    corpus = _corpus()
    growth = rules.grow(corpus, _seeds(), state.get(PACE))
    display.viewer(lambda: rules.viewer(corpus, growth), "yarowsky")
    lecture.verdict("yarowsky", rules.verdict(corpus, growth))


def _captured() -> None:
    corpus = _corpus()
    listed = rules.grow(corpus, _seeds(), state.get(PACE)).rules[:RULES_LISTED]
    found = {rule.text: rule.decides for rule in listed}
    chosen = st.selectbox("The examples that a rule of the final list decides", found, width=420)
    examples = [corpus.examples[row] for row in found[chosen]]
    table = {
        "Example": [example.shown for example in examples],
        "True class": [example.answer or "unknown" for example in examples],
    }
    st.dataframe(table, height=min(280, 35 * len(examples) + 38))


def main() -> None:
    text.heading(
        "Yarowsky's rules",
        "Seed rules label a few examples, and words that go with those become new rules. Press "
        "**Play** to watch the list grow.",
    )
    _inputs()
    name = state.get(TEXT)
    if name == "pasted" and not st.session_state.get("pasted"):
        st.info("Paste some sentences, and type a seed rule for each class.")
        return
    view()
    _captured()
    if name in TEXTS:
        st.caption(f"Source: {TEXTS[name].credit}.")


if __name__ == "__main__":
    main()
