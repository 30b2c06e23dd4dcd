"""LaTeX as MathML, in pieces between which a narrow column can break the line."""

import html
import re
from collections.abc import Iterator

from math_core import LatexError, LatexToMathML

from gdssl_core.common.errors import InputError
from gdssl_core.lessons.expressions import excerpt
from gdssl_core.readers.files import check_limit

# The converter recurses on these, and a few hundred levels can overflow a thread's stack.
MAX_NESTING_MARKS, _NESTING_MARK = 250, re.compile(r"[{\\^_]")
# An author's own macros could nest without those marks.
_DEFINITION = re.compile(r"\\(?:\w+command|[egx]?def|let)(?![A-Za-z])")
_CONVERTER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
_TAG = re.compile(r"<(?P<closes>/?)[^>]*?(?P<is_empty>/?)>")
# A closing bracket may carry an exponent.
_SIGN = re.compile(r"(?:<msu\w+>)?<mo(?P<attributes>(?: [^>]*)?)>(?P<sign>[^<]*)</mo>")
_CLOSING = dict(zip("([{⟨‖|", ")]}⟩‖|", strict=True))
_BREAKS_AFTER = {*"=≈≡≔≤≥≠∝→⟹⟺+−", "&lt;", "&gt;"}
_WIDE_SPACE = re.compile(r'<mspace width="[12]em"/>')


def _elements(markup: str) -> Iterator[str]:
    """The outermost ones."""
    depth = start = 0
    for tag in _TAG.finditer(markup):
        depth += -1 if tag["closes"] else 0 if tag["is_empty"] else 1
        if depth == 0:
            yield markup[start : tag.end()]
            start = tag.end()


def _in_pieces(markup: str) -> str:
    """As in TeX, a line can break after a sign that is outside all brackets."""
    pieces, awaited = [""], list[str]()
    for element in _elements(markup):
        is_first, pieces[-1] = not pieces[-1], pieces[-1] + element
        is_break = bool(_WIDE_SPACE.fullmatch(element))
        if found := _SIGN.match(element):
            if (sign := found["sign"]) in awaited:
                while awaited.pop() != sign:
                    pass
            elif sign in _CLOSING:
                awaited.append(_CLOSING[sign])
            # The minus of a negative number has no space after it.
            is_break = sign in _BREAKS_AFTER and 'rspace="0"' not in found["attributes"]
        if is_break and not (awaited or is_first):
            pieces.append("")
    return "".join(f"<mrow>{piece}</mrow>" for piece in pieces if piece)


def to_mathml(latex: str, *, is_displayed: bool) -> str:
    quoted = f'"{excerpt(latex)}"'
    check_limit(quoted, len(_NESTING_MARK.findall(latex)), MAX_NESTING_MARKS, "commands and groups")
    if _DEFINITION.search(latex):
        raise InputError(f"In the mathematics {quoted}: A lesson cannot define commands.")
    # In LaTeX, "50%" would begin a comment, and the rest would vanish.
    latex = re.sub(r"(\\.)|%", lambda found: found[1] or r"\%", " ".join(latex.split()))
    try:
        markup = _CONVERTER.convert_with_local_state(latex, displaystyle=is_displayed)
    except LatexError as error:
        cause = str(error).partition(": ")[2]
        raise InputError(f"In the mathematics {quoted}: {excerpt(cause)}") from None
    inside = _in_pieces(markup.partition(">")[2].removesuffix("</math>"))
    inside = re.sub("<mo>(?=[′″‴])", '<mo class="prime">', inside)
    display = ' display="block"' if is_displayed else ""
    return f'<math alttext="{html.escape(latex)}"{display}>{inside}</math>'
