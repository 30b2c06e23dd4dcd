"""Every term that the app uses."""

import streamlit as st

from gdssl_core.common.errors import InputError
from gdssl_core.common.wording import message
from gdssl_core.lessons import glossary
from pages.panels import terms
from pages.parts import page_picture, slide
from pages.parts.controls import control

MOST_TERMS_ON_A_SLIDE = 4


def _slide(wanted: str) -> page_picture.NewSlide:
    """The entries that the search has found. If they are too many, the one that it names."""
    from gdssl_core.lessons.markdown import escaped  # Slow to import.

    found = glossary.search(wanted)
    if len(found) > MOST_TERMS_ON_A_SLIDE and (named := glossary.by_spelling().get(wanted.lower())):
        found = [named]
    if not 1 <= len(found) <= MOST_TERMS_ON_A_SLIDE:
        raise InputError(f"Find a term first. A slide takes up to {MOST_TERMS_ON_A_SLIDE} entries.")
    entries = (f"**{escaped(term.name)}.** {escaped(term.meaning)}" for term in found)
    title = found[0].name if len(found) == 1 else "Glossary"
    return page_picture.NewSlide(title, {"text": "\n\n".join(entries)})


def main() -> None:
    slide.plain("Glossary", message("page.glossary"))
    with st.container(width=320):
        wanted = control("searched_term")
    terms.show(wanted)
    page_picture.current().make = lambda _: _slide(wanted)


if __name__ == "__main__":
    main()
