"""A lesson's texts, as plain words and as HTML, with places for the numbers that they quote."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

from gdssl_core.common.errors import InputError
from gdssl_core.lessons.expressions import TWO_BRACES, Scenes, parse_quantity
from gdssl_core.lessons.glossary import Term, split_at_terms

# The HTML is this package's own, in which "<", ">" and quotes are escaped wherever they are text.
_PART = re.compile(
    r'<b data-number="(?P<number>[^"]*)"></b>'
    r'|<math alttext="(?P<math>[^"]*)".*?</math>'
    r'|<img src="[^"]*" alt="(?P<image>[^"]*)"[^>]*>'
    r"|<(?P<tag>/?\w+)[^>]*>"
    r"|(?P<words>[^<]+)",
    re.DOTALL,
)
_BLOCK = re.compile(r"<(p|h\d|ul|ol|pre|table|blockquote|hr)\b")
LETTERS_ACROSS_A_SLIDE = 70
# What each adds to its letters: the unfilled end of its last line, and its margins.
_LINES_OF_TAG = {"p": 1, "li": 0.9, "tr": 1.2, "h3": 1.5, "h4": 1.3, "br": 0.6, "pre": 1, "img": 7}


class Part(NamedTuple):
    kind: Literal["number", "math", "image", "tag", "words"]
    # A number's name, LaTeX, an image's description, a tag's name, or plain words.
    content: str
    html: str


def number_slot(name: str) -> str:
    return f'<b data-number="{name}"></b>'


def parts_of(markup: str) -> Iterator[Part]:
    for found in _PART.finditer(markup):
        kind = str(found.lastgroup)
        yield Part(kind, html.unescape(found[kind]), found[0])  # type: ignore[arg-type]


def has_blocks(markup: str) -> bool:
    """Whether it is more than the inside of one paragraph."""
    return bool(_BLOCK.search(markup))


def height_in_lines(markup: str) -> float:
    """Roughly, across a whole slide. A page makes its type smaller as this grows."""
    lines, is_code = 0.0, False
    for kind, content, source in parts_of(markup):
        if kind == "tag":
            is_code = content == "pre" or (is_code and content != "/pre")
            lines += _LINES_OF_TAG.get(content, 0)
        elif kind == "image":
            lines += _LINES_OF_TAG["img"]
        elif kind == "math" and 'display="block"' in source:
            lines += 2.5 + 1.3 * content.count("\\\\")
        else:
            lines += content.count("\n") if is_code else len(content) / LETTERS_ACROSS_A_SLIDE
    return lines + 1


def _with_terms(words: str, seen: set[Term]) -> str:
    return "".join(
        f'<dfn tabindex="0" data-meaning="{html.escape(term.meaning)}">{html.escape(piece)}</dfn>'
        if term
        else html.escape(piece)
        for piece, term in split_at_terms(words, seen)
    )


@dataclass(frozen=True)
class Template:
    # Plain text and the names of quantities, in turn. Mathematics is its LaTeX, between dollars.
    pieces: tuple[str, ...]
    # Each number is an empty element, whose attribute data-number names it.
    html: str

    @classmethod
    def literal(cls, text: str) -> Self:
        return cls((text,), html.escape(text))

    @classmethod
    def read(cls, text: str) -> Self:
        """Reads a text of format 1 or 2, which has no markup."""
        pieces = re.split(r"\{\{([^{}]*)\}\}", " ".join(text.split()))
        if any("{{" in plain or "}}" in plain for plain in pieces[::2]):
            raise InputError(TWO_BRACES)
        pieces[1::2] = map(parse_quantity, pieces[1::2])
        markup = (
            number_slot(piece) if at % 2 else html.escape(piece) for at, piece in enumerate(pieces)
        )
        return cls(tuple(pieces), "".join(markup))

    @classmethod
    def of_html(cls, markup: str) -> Self:
        """`markup` is from markdown.py."""
        pieces = [""]
        for kind, content, _ in parts_of(markup):
            if kind == "number":
                pieces += [content, ""]
            elif kind != "tag":
                pieces[-1] += f"${content}$" if kind == "math" else content
        return cls(tuple(re.sub(r"\s+", " ", piece) for piece in pieces), markup)

    @property
    def names(self) -> set[str]:
        return set(self.pieces[1::2])

    def fill(self, scenes: Scenes) -> list[str]:
        """The pieces, with each name replaced by its value."""
        pieces = list(self.pieces)
        pieces[1::2] = map(scenes.written, pieces[1::2])
        return pieces

    def to_html(self, scenes: Scenes | None = None, seen: set[Term] | None = None) -> str:
        """With `scenes` its numbers are filled in. With `seen`, other terms get their tooltips."""
        written, is_verbatim = [], False
        for kind, content, markup in parts_of(self.html):
            if kind == "tag" and content.removeprefix("/") in ("a", "code"):
                is_verbatim = not content.startswith("/")
            elif kind == "number" and scenes:
                markup = f"<b>{html.escape(scenes.written(content))}</b>"
            elif kind == "words" and seen is not None and not is_verbatim:
                markup = _with_terms(content, seen)
            written.append(markup)
        return "".join(written)
