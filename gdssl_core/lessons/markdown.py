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
_IN_DOUBLE_BRACES = re.compile(r"\{\{([^{}]*)\}\}")
# What users of LaTeX also type: \(x\), \[x\] and $ x $, though not "5 $ or 6 $".
_OTHER_MATH = re.compile(
    r"\\\((?P<inline>(?:[^\\]|\\[^()])+)\\\)"
    r"|\\\[(?P<displayed>(?:[^\\]|\\[^][])+)\\\]"
    r"|(?<![\w$])(?<!\d )\$ (?P<spaced>(?:[^\\$]|\\.)+) \$(?! ?\d)"
)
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


def _render_image(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    return images.read_image(str(tokens[at].attrs["src"]), tokens[at].content).html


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

    def normalizeLink(self, url: str) -> str:
        return url if url.startswith("data:") else super().normalizeLink(url)


def _parser() -> MarkdownIt:
    parser = _Markdown("js-default")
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


def _check_length(source: str) -> None:
    check_limit("The text", len(images.without_images(source)), MAX_TEXT_LENGTH, "characters")


def to_html(source: str) -> str:
    """A text of one paragraph comes without its <p>, so that another can run on after it."""
    _check_length(source)
    notes = {"has_numbers": True}
    tokens = _PARSER.parse(source, notes)
    if [token.type for token in tokens] == ONE_PARAGRAPH:
        tokens = tokens[1:2]
    return _PARSER.renderer.render(tokens, _PARSER.options, notes).strip()


def line_to_html(source: str) -> str:
    """For a choice, which has no blocks and quotes no numbers."""
    _check_length(source)
    # A choice is a button, in which a link would take the click.
    return re.sub(r"<a href[^>]*>|</a>", "", _PARSER.renderInline(source, {"has_numbers": False}))


def escaped(text: str) -> str:
    """Markdown that shows a plain text as it is. Its {{numbers}} stay numbers."""
    pieces = re.split(r"(\{\{[^{}]*\}\})", " ".join(text.split()))
    pieces[::2] = (re.sub(r"[\\`*_$\[<&~{]", r"\\\g<0>", piece) for piece in pieces[::2])
    # These begin a heading, a quotation or a list.
    return re.sub(r"^(\d+(?=[.)](?: |$))|(?=[#>+-]))", r"\1\\", "".join(pieces))
