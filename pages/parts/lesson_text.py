"""A lesson's words and image on a page. Their HTML is from gdssl_core/lessons/texts.py."""

import streamlit as st

from gdssl_core.lessons.expressions import Scenes
from gdssl_core.lessons.images import Image
from gdssl_core.lessons.steps import Option
from gdssl_core.lessons.texts import Template, has_blocks, height_in_lines, parts_of
from pages.parts import page_content
from pages.parts.text import literal, terms_seen

_MARKS = {"strong": "**", "em": "*", "s": "~~"}


def show_html(markup: str) -> None:
    """`markup` is one <div> or <p>."""
    # st.html would drop MathML. On one line, the whole is one block that Markdown passes over.
    one_line = markup.replace("\n", "&#10;").replace(":material/", "&#58;material/")
    st.markdown(one_line, unsafe_allow_html=True)


def write(scenes: Scenes | None, *templates: Template, style: str = "", lead: str = "") -> None:
    """Texts of one paragraph run on. `style` is a class in the CSS, and `lead` is HTML."""
    words = [lead]
    for template in templates:
        page_content.add_text("".join(template.fill(scenes) if scenes else template.pieces))
        words.append(template.to_html(scenes, terms_seen()))
    if markup := " ".join(words).strip():
        tag = "div" if has_blocks(markup) else "p"
        size = f"--lines: {height_in_lines(markup):.1f}"
        show_html(f'<{tag} class="lesson-text {style}" style="{size}">{markup}</{tag}>')


def image(shown: Image) -> None:
    show_html(f'<div class="lesson-image">{shown.html}</div>')


def no_picture() -> None:
    """Tells slide.css to give the whole slide to the words. A figure may merely be late."""
    show_html('<div class="no-picture"></div>')


def label(option: Option) -> str:
    """A choice in Streamlit's own Markdown, for a button or a notice, which take no HTML."""
    pieces = []
    for kind, content, _ in parts_of(option.words.html):
        if kind == "tag":
            pieces.append(_MARKS.get(content.removeprefix("/"), ""))
        elif kind == "math":
            # A dollar would end the mathematics.
            pieces.append("${}$".format(content.replace(r"\$", r"\char36 ")))
        else:
            pieces.append(literal(content))
    return "".join(pieces)
