"""Every term that the app uses."""

import streamlit as st

from gdssl_core.common.wording import say
from pages.parts import slide
from pages.views import terms


def main() -> None:
    slide.plain("Glossary", say("page.glossary"))
    terms.show(
        st.text_input(say("page.find_term"), placeholder="Such as temperature", width=320).strip()
    )


if __name__ == "__main__":
    main()
