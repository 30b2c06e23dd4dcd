"""Whether unlabelled data can help at all, and who can answer a new point."""

import streamlit as st

from pages.parts import state, text
from pages.parts.controls import control_row
from pages.views import two_worlds


def main() -> None:
    asked = state.get("question")
    text.heading(
        "Can unlabelled data help?",
        "Only if **where points lie** says something about their class. Press **Play** to let "
        "unlabelled points arrive, and watch the two boundaries."
        if asked == "help"
        else "Click to drop in a new point. A **transductive** method labels only the points it "
        "was given; an **inductive** one leaves a rule behind.",
    )
    if asked == "help":
        control_row("question", "labels_per_class", "seed", buttons=True)
        two_worlds.arrivals(state.scene())
        st.caption(
            "Both sides use entropy regularisation, scored on 2,000 test points. With random meals "
            "a change is luck, and more often a loss: try other seeds."
        )
    else:
        control_row("question", "new_point_across", "new_point_up", buttons=True)
        two_worlds.new_point(state.scene())
        st.caption("GDSSL's teacher is transductive, and its learner is inductive.")


if __name__ == "__main__":
    main()
