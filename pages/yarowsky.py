"""A decision list that grows from seed rules."""

import streamlit as st

from gdssl_core.datasets.texts import TEXTS
from pages.parts import state, text
from pages.views import growing_rules


def main() -> None:
    text.heading(
        "Yarowsky's rules",
        "Seed rules label a few examples, and words that go with those become new rules. Press "
        "**Play** to watch the list grow.",
    )
    growing_rules.inputs()
    name = state.get("corpus")
    if name == "pasted" and not st.session_state.get("pasted"):
        st.info("Paste some sentences, and type a seed rule for each class.")
        return
    growing_rules.show()
    growing_rules.examples_of_a_rule()
    if name in TEXTS:
        st.caption(text.source(TEXTS[name].credit))


if __name__ == "__main__":
    main()
