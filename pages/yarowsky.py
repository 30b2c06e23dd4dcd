"""A decision list that grows from seed rules."""

import streamlit as st

from gdssl_core.datasets.texts import TEXTS
from gdssl_core.figures.viewers import rule_growth
from gdssl_core.studies.lecture import seed_rules
from pages.parts import examples, graph_viewer, slide, state, text
from pages.views import growing_rules


def main() -> None:
    name = state.get("corpus")
    task = "Does “bank” mean money, or the side of a river? " * (name == "bank")
    page = slide.begin(
        "Yarowsky's rules",
        f"{task}A seed rule for each class labels a few examples. Words that occur in those become "
        "new rules, which label more. Press **Play** to replay how this decision list grew.",
    )
    page.controls(presets=examples.of_method("yarowsky"))
    with page.aside:
        growing_rules.inputs()
    if name == "pasted" and not st.session_state.get("pasted"):
        page.picture.info("Paste some sentences, and type a seed rule for each class.")
        return
    corpus, growth = growing_rules.as_typed()
    with page.picture:
        graph_viewer.show(lambda: rule_growth.viewer(corpus, growth), "yarowsky")
    page.verdict(seed_rules.verdict(corpus, growth))
    with page.foot:
        st.caption(
            "The first rule that matches an example decides it, and “Used” counts those examples. "
            "A rule such as after:of matches “of” just after the word that is being classified."
        )
        growing_rules.examples_of_a_rule(corpus, growth)
        if name in TEXTS:
            st.caption(text.source(TEXTS[name].credit))


if __name__ == "__main__":
    main()
