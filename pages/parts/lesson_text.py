"""A lesson's words and image on a page. Their HTML is from gdssl_core/lessons/texts.py."""

import streamlit as st

from gdssl_core.lessons.expressions import Scenes
from gdssl_core.lessons.images import Image
from gdssl_core.lessons.steps import Option
from gdssl_core.lessons.texts import Template, has_blocks, parts_of
from pages.parts import page_content
from pages.parts.text import literal, terms_seen

_MARKS = {"strong": "**", "em": "*", "s": "~~"}


def _show(markup: str) -> None:
    # st.html would drop MathML. On one line, the whole is one block that Markdown passes over.
    one_line = markup.replace("\n", "&#10;").replace(":material/", "&#58;material/")
    st.markdown(f'<div class="lesson-text">{one_line}</div>', unsafe_allow_html=True)


def write(scenes: Scenes | None, *templates: Template, style: str = "", lead: str = "") -> None:
    """Texts of one paragraph run on. `style` is a class in the CSS, and `lead` is HTML."""
    words = [lead]
    for template in templates:
        page_content.add_text("".join(template.fill(scenes) if scenes else template.pieces))
        words.append(template.to_html(scenes, terms_seen()))
    if markup := " ".join(words).strip():
        tag = "div" if has_blocks(markup) else "p"
        _show(f'<{tag} class="{style}">{markup}</{tag}>')


def image(shown: Image) -> None:
    _show(f'<div class="lesson-image">{shown.html}</div>')


def label(option: Option) -> str:
    """A choice in Streamlit's own Markdown, for a button or a notice, which take no HTML."""
    pieces = []
    for kind, content, _ in parts_of(option.words.html):
        if kind == "tag":
            pieces.append(_MARKS.get(content.removeprefix("/"), ""))
        else:
            pieces.append(
                f"${content}$" if kind == "math" and "$" not in content else literal(content)
            )
    return "".join(pieces)
