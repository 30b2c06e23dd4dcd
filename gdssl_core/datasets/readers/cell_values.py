"""What a cell's text means: a gap, a number, or one spelling of a category."""

import re
import unicodedata

import numpy as np
import pandas as pd

from gdssl_core.common.arrays import Mask, Matrix

GAPS = ("", "?", "na", "n/a", "n.a.", "nan", "<na>", "null", "\\n")
SPREADSHEET_ERRORS = ("#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!")
# Among words these can be categories: "-" beside "+", or "none" beside "some".
_INFINITIES = ("inf", "-inf", "+inf", "infinity", "-infinity", "∞")
GAPS_AMONG_NUMBERS = ("-", "--", "–", "—", ".", "none", "missing", *_INFINITIES)

MARKS = {"point": (".", ","), "comma": (",", ".")}
_INVISIBLE = dict.fromkeys(map(ord, "\0\u00ad\u200b\u200e\u200f\u2060\ufeff"))
_PLAIN_NUMBER = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?"


def tidy(text: str) -> str:
    """As it is shown: without stray spaces and invisible characters."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())


def tidy_cells(cells: pd.Series) -> pd.Series:
    untidy = cells.str.contains(r"[^!-~]").to_numpy(bool)
    return cells.mask(untidy, cells[untidy].map(tidy)) if untidy.any() else cells


def name_key(text: str) -> str:
    """The same for all spellings of a name."""
    return unicodedata.normalize("NFKC", tidy(text)).casefold().replace("−", "-")


def category_key(text: str) -> str:
    """Also makes 1, +1 and 1.0 one category, and ignores a full stop at the end."""
    key = name_key(text)
    dotted = re.sub(r"^([+-]?\d+),(\d{1,2})$", r"\1.\2", key)
    # Longer numbers are ids, whose digits a float would lose.
    if re.fullmatch(_PLAIN_NUMBER, dotted) and abs(float(dotted)) < 1e15:
        return repr(float(dotted) + 0.0)
    return key.removesuffix(".") or key


def is_number(text: str) -> bool:
    return re.fullmatch(_PLAIN_NUMBER, text) is not None


def find_gaps(cells: pd.Series, further: tuple[str, ...] = ()) -> Mask:
    return cells.str.lower().isin([*GAPS, *SPREADSHEET_ERRORS, *further]).to_numpy(bool)


def parse_numbers(cells: pd.Series, decimal: str) -> Matrix:
    """NaN where a cell is no number. Signs of money and per cent are ignored."""
    point, group = MARKS[decimal]
    if cells.str.contains(r"[^ -~]").any():
        cells = cells.map(name_key).astype(cells.dtype)
    cells = cells.str.strip("$€£¥% ")
    grouped = cells.str.fullmatch(rf"[+-]?[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+(?:[{point}]\d*)?")
    if grouped.any():
        cells = cells.mask(grouped, cells.str.replace(rf"[{group} ']", "", regex=True))
    plain = cells.str.fullmatch(_PLAIN_NUMBER.replace(r"\.", f"[{point}]")).to_numpy(bool)
    numbers = np.full(len(cells), np.nan)
    numbers[plain] = cells[plain].str.replace(point, ".").astype("Float64").to_numpy(float)
    return numbers
