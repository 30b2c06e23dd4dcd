"""Every term that the app uses."""

import streamlit as st

from pages.parts import slide
from pages.views import terms


def main() -> None:
    slide.plain(
        "Glossary",
        "These are the terms of the subject. On any page, point at a word with a dotted line under "
        "it to see its entry.",
    )
    terms.show(st.text_input("Find a term", placeholder="Such as temperature", width=320).strip())


if __name__ == "__main__":
    main()
