"""Every term that the app uses."""

import streamlit as st

from gdssl_core.common.wording import say
from gdssl_core.scene.settings import LONGEST_SEARCH
from pages.parts import slide, state
from pages.views import terms

BOX = "searched-term"


def main() -> None:
    slide.plain("Glossary", say("page.glossary"))
    st.session_state[BOX] = wanted = state.get("searched_term")
    st.text_input(
        say("page.find_term"),
        key=BOX,
        max_chars=LONGEST_SEARCH,
        placeholder="Such as temperature",
        width=320,
        on_change=lambda: state.put("searched_term", st.session_state[BOX].strip()),
    )
    terms.show(wanted)


if __name__ == "__main__":
    main()
