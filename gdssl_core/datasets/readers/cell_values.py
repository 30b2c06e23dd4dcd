"""What a cell's text means: a gap, a number, or one spelling of a category."""

import re
import unicodedata
from collections.abc import Callable
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from gdssl_core.common.arrays import Mask, Matrix

# Many cells in one Arrow array of strings, so that no Python runs for each.
Cells: TypeAlias = pa.Array

# These can also be a real class or category: NA is North America, and sodium.
GAP_WORDS = ("na", "n/a", "n.a.", "nan", "null")
_BRACKETED = (f"{left}{word}{right}" for word in GAP_WORDS for left, right in ("<>", "()", "[]"))
SPREADSHEET_ERRORS = ("#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!")
GAPS = frozenset(("", "?", "\\n", *GAP_WORDS, *_BRACKETED, *SPREADSHEET_ERRORS))
# Among words these can be categories: "-" beside "+", or "none" beside "some".
_INFINITIES = ("inf", "-inf", "+inf", "infinity", "-infinity", "∞")
GAPS_AMONG_NUMBERS = ("-", "--", "–", "—", ".", "none", "missing", *_INFINITIES)

MARKS = {"point": (".", ","), "comma": (",", ".")}
_INVISIBLE = dict.fromkeys(map(ord, "\0\u00ad\u200b\u200e\u200f\u2060\ufeff"))
_PLAIN_NUMBER = re.compile(r"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?")
_DECIMAL_COMMA = re.compile(r"[+-]?\d+,\d{1,2}")


def tidy(text: str) -> str:
    """As it is shown: without stray spaces and invisible characters."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", text).translate(_INVISIBLE)
    return " ".join(text.split())


def name_key(text: str) -> str:
    """The same for all spellings of a name."""
    return unicodedata.normalize("NFKC", tidy(text)).casefold().replace("−", "-")


def category_key(text: str) -> str:
    """Also makes 1, +1 and 1.0 one category, and ignores a full stop at the end."""
    key = name_key(text)
    dotted = key.replace(",", ".") if _DECIMAL_COMMA.fullmatch(key) else key
    # Longer numbers are ids, whose digits a float would lose.
    if is_number(dotted) and abs(float(dotted)) < 1e15:
        return repr(float(dotted) + 0.0)
    return key.removesuffix(".") or key


def is_number(text: str) -> bool:
    return _PLAIN_NUMBER.fullmatch(text) is not None


def as_cell(value: object) -> str:
    """A whole number loses the ".0" that it has as a float."""
    return repr(value).removesuffix(".0") if isinstance(value, float) else str(value)


def matches(cells: Cells, pattern: str) -> Mask:
    return np.asarray(pc.match_substring_regex(cells, f"^(?:{pattern})$"))


def _bytes_of(cells: Cells) -> NDArray[np.uint8]:
    """All cells end to end. One look at these can spare one at each cell."""
    _, offsets, stored = cells.buffers()
    starts = np.frombuffer(offsets, np.int32, len(cells) + 1, 4 * cells.offset)
    return np.frombuffer(stored, np.uint8)[starts[0] : starts[-1]]


def holding(cells: Cells, character: str) -> Mask:
    if ord(character) not in _bytes_of(cells):
        return np.zeros(len(cells), bool)
    return np.asarray(pc.match_substring(cells, character))


def tidy_cells(cells: Cells) -> Cells:
    stored = _bytes_of(cells)
    if not len(stored) or ord(" ") < stored.min() <= stored.max() <= ord("~"):
        return cells
    cells = pc.ascii_trim_whitespace(cells)
    untidy = pc.or_(pc.invert(pc.ascii_is_printable(cells)), pc.match_substring(cells, "  "))
    return _rewritten(cells, untidy, tidy)


def _rewritten(cells: Cells, chosen: pa.Array, rewrite: Callable[[str], str]) -> Cells:
    if not chosen.true_count:
        return cells
    found = cells.filter(chosen).dictionary_encode()
    spellings = pa.array(map(rewrite, found.dictionary.to_pylist()), cells.type)
    return pc.replace_with_mask(cells, chosen, spellings.take(found.indices))


def find_gaps(cells: Cells, further: tuple[str, ...] = ()) -> Mask:
    return np.asarray(pc.is_in(pc.utf8_lower(cells), pa.array([*GAPS, *further])))


def parse_plain_numbers(cells: Cells, marks: str) -> Matrix:
    """NaN where a cell is not a number as programs write one, with one of the decimal `marks`."""
    plain = matches(cells, _PLAIN_NUMBER.pattern.replace(r"\.", f"[{marks}]"))
    found = cells.filter(plain)
    if ord(",") in _bytes_of(found):
        found = pc.replace_substring(found, ",", ".")
    numbers = np.full(len(cells), np.nan)
    numbers[plain] = found.cast(pa.float64())
    return numbers


def parse_numbers(cells: Cells, decimal: str) -> Matrix:
    """NaN where a cell is no number. Signs of money and per cent are ignored."""
    point, group = MARKS[decimal]
    numbers = parse_plain_numbers(cells, point)
    left = np.isnan(numbers)
    rest = cells.filter(left)
    rest = _rewritten(rest, pc.invert(pc.string_is_ascii(rest)), _with_ascii_digits)
    rest = pc.utf8_trim(rest, "$€£¥% ")
    # Accounts write -5 as (5) or 5-.
    rest = pc.replace_substring_regex(rest, r"^\([$€£¥]?(.+)\)$|^(.+)-$", r"-\1\2")
    grouped = matches(rest, rf"[+-]?[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+(?:[{point}]\d*)?")
    ungrouped = pc.replace_substring_regex(rest.filter(grouped), f"[{group} ']", "")
    numbers[left] = parse_plain_numbers(pc.replace_with_mask(rest, grouped, ungrouped), point)
    return numbers


def _with_ascii_digits(text: str) -> str:
    """Other scripts have digits of their own, and Arabic has its own decimal mark."""
    key = name_key(text).replace("\u066b", ".").replace("\u066c", "")
    return re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), key)
