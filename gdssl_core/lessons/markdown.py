"""A lesson's Markdown as HTML, with MathML for its mathematics.

Raw HTML stays text, and an image must be inside the file. So the result runs no script and fetches
nothing, and every page shows it as it is.
"""

import html
import re
from collections.abc import Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from gdssl_core.common.errors import InputError
from gdssl_core.lessons import images
from gdssl_core.lessons.expressions import (
    IN_SINGLE_BRACES,
    TWO_BRACES,
    excerpt,
    is_quantity,
    parse_quantity,
)
from gdssl_core.lessons.mathematics import to_mathml
from gdssl_core.lessons.texts import number_slot
from gdssl_core.readers.files import check_limit

MAX_TEXT_LENGTH = 10_000
# A table's short rows are filled up, so a small text can make a huge one.
MAX_HTML_LENGTH = 100_000
# Brackets take time in proportion to this. A list in a list is two levels deeper.
MAX_LEVELS = 14
_ADDRESS_OF_AN_IMAGE = re.compile(r"(?<=\]\()data:image/\w+;base64,[A-Za-z0-9+/=]*")
_IN_DOUBLE_BRACES = re.compile(r"\{\{([^{}]*)\}\}")
# What users of LaTeX also type: \(x\), \[x\] and $ x $, though not "5 $ or 6 $".
_OTHER_MATH = re.compile(
    r"\\\((?P<inline>(?:[^\\]|\\[^()])+)\\\)"
    r"|\\\[(?P<displayed>(?:[^\\]|\\[^][])+)\\\]"
    r"|(?<![\w$])(?<!\d )\$ (?P<spaced>(?:[^\\$]|\\.)+) \$(?! ?\d)"
)
_MATH_AND_PUNCTUATION = re.compile(r"([(“]?)<math .*?</math>([,.:;?!)”]{1,2}|['’]s\b)?")
# A slide's title is its first heading, and a list's title its second.
HIGHEST_HEADING = "h3"


def _number(state: StateInline, silent: bool) -> bool:
    """The rule for {{name}}. Mathematics and code have their own rules, so their braces stay."""
    if state.src[state.pos] != "{" or not state.env["has_numbers"]:
        return False
    if found := _IN_DOUBLE_BRACES.match(state.src, state.pos):
        if not silent:
            state.push("number", "", 0).content = parse_quantity(found[1])
        state.pos = found.end()
        return True
    if state.src.startswith("{{", state.pos):
        raise InputError(TWO_BRACES)
    if (slip := IN_SINGLE_BRACES.match(state.src, state.pos)) and is_quantity(slip[1]):
        raise InputError(f"{slip[0]} needs double braces: {{{slip[0]}}}.")
    return False


def _other_math(state: StateInline, silent: bool) -> bool:
    if not (found := _OTHER_MATH.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        kind = "math_inline_double" if found["displayed"] else "math_inline"
        state.push(kind, "math", 0).content = found[str(found.lastgroup)]
    state.pos = found.end()
    return True


def _render_math(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    return to_mathml(tokens[at].content.strip(), is_displayed=tokens[at].type != "math_inline")


def _render_number(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    return number_slot(tokens[at].content)


def _render_image(_: Any, tokens: Sequence[Token], at: int, __: Any, notes: dict[str, Any]) -> str:
    address = str(tokens[at].attrs["src"])
    return images.read_image(notes["images"].pop(address, address), tokens[at].content).html


def _render_link(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    address = str(tokens[at].attrs["href"])
    if not re.match(r"https?://|mailto:", address, re.IGNORECASE):
        raise InputError(f'The link to "{excerpt(address)}" must start with https:// or mailto:.')
    return f'<a href="{html.escape(address)}" target="_blank" rel="noreferrer">'


def _render_heading(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    slash = "/" if tokens[at].nesting < 0 else ""
    return f"<{slash}{max(tokens[at].tag, HIGHEST_HEADING)}>"


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Lets every address through to the rules above, which say why they refuse one."""
        return True


def _parser() -> MarkdownIt:
    # A reference could repeat a large image a thousand times.
    parser = _Markdown("js-default", {"maxNesting": MAX_LEVELS + 2}).disable("reference")
    # With these, "$5 or $6" is text.
    options = {"allow_space": False, "allow_digits": False}
    dollarmath_plugin(parser, allow_labels=False, double_inline=True, **options)  # type: ignore[arg-type]
    parser.inline.ruler.before("escape", "other_math", _other_math)
    parser.inline.ruler.push("number", _number)
    for kind in ("math_inline", "math_inline_double", "math_block"):
        parser.add_render_rule(kind, _render_math)
    for kind in ("heading_open", "heading_close"):
        parser.add_render_rule(kind, _render_heading)
    parser.add_render_rule("number", _render_number)
    parser.add_render_rule("image", _render_image)
    parser.add_render_rule("link_open", _render_link)
    return parser


_PARSER = _parser()
ONE_PARAGRAPH = ["paragraph_open", "inline", "paragraph_close"]


def _render(source: str, *, is_line: bool) -> str:
    found_images: dict[str, str] = {}

    def set_aside(address: re.Match[str]) -> str:
        """The parser would take seconds over each megabyte of an image."""
        found_images[name := f"data:{len(found_images)}"] = address[0]
        return name

    source = _ADDRESS_OF_AN_IMAGE.sub(set_aside, source)
    check_limit("The text", len(source), MAX_TEXT_LENGTH, "characters")
    notes = {"has_numbers": not is_line, "images": found_images}
    tokens = (_PARSER.parseInline if is_line else _PARSER.parse)(source, notes)
    # The parser drops what lies deeper still.
    if any(token.level > MAX_LEVELS for token in tokens):
        raise InputError("Its lists or quotations are nested too deeply.")
    if [token.type for token in tokens] == ONE_PARAGRAPH:
        tokens = tokens[1:2]
    markup = _PARSER.renderer.render(tokens, _PARSER.options, notes).strip()
    if len(images.without_images(markup)) > MAX_HTML_LENGTH:
        raise InputError("It has more tables or mathematics than one slide can hold.")
    return _keep_punctuation_with_math(markup)


def _keep_punctuation_with_math(markup: str) -> str:
    """A browser would break the line between an equation and its full stop."""

    def joined(found: re.Match[str]) -> str:
        is_joined = (found[1] or found[2]) and 'display="block"' not in found[0]
        return f'<span class="unbroken">{found[0]}</span>' if is_joined else found[0]

    return _MATH_AND_PUNCTUATION.sub(joined, markup)


def to_html(source: str) -> str:
    """A text of one paragraph comes without its <p>, so that another can run on after it."""
    return _render(source, is_line=False)


def line_to_html(source: str) -> str:
    """For a choice, which has no blocks and quotes no numbers."""
    # A choice is a button, in which a link would take the click.
    return re.sub(r"<a href[^>]*>|</a>", "", _render(source, is_line=True))


def escaped(text: str) -> str:
    """Markdown that shows a plain text as it is. Its {{numbers}} stay numbers."""
    pieces = re.split(r"(\{\{[^{}]*\}\})", " ".join(text.split()))
    pieces[::2] = (re.sub(r"[\\`*_$\[<&~{]", r"\\\g<0>", piece) for piece in pieces[::2])
    # These begin a heading, a quotation or a list.
    return re.sub(r"^(\d+(?=[.)](?: |$))|(?=[#>+-]))", r"\1\\", "".join(pieces))
