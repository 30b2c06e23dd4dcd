"""Turns a file's bytes into text."""

import codecs
import io
import re
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import chardet

from gdssl_core.common.errors import InputError
from gdssl_core.readers.notes import Caution, option_name

# From a title to the name of a Python codec, for a user to choose from.
ENCODINGS = {
    "Unicode (UTF-8)": "utf-8",
    "Unicode (UTF-16)": "utf-16",
    "Western European (Windows-1252)": "cp1252",
    "Western European (Mac Roman)": "mac-roman",
    "Western European (DOS 850)": "cp850",
    "Central European (Windows-1250)": "cp1250",
    "Cyrillic (Windows-1251)": "cp1251",
    "Greek (Windows-1253)": "cp1253",
    "Turkish (Windows-1254)": "cp1254",
    "Hebrew (Windows-1255)": "cp1255",
    "Arabic (Windows-1256)": "cp1256",
    "Baltic (Windows-1257)": "cp1257",
    "Vietnamese (Windows-1258)": "cp1258",
    "Thai (Windows-874)": "cp874",
    "Japanese (Shift JIS)": "cp932",
    "Japanese (EUC-JP)": "euc_jp",
    "Simplified Chinese (GB18030)": "gb18030",
    "Traditional Chinese (Big5)": "cp950",
    "Korean (Windows-949)": "cp949",
}
_UNICODE = [f"utf-{form}" for form in (8, "8-sig", 16, "16-le", "16-be", 32, "32-le", "32-be")]
_DETECTED = ["ascii", *_UNICODE, "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255"]
_DETECTED += ["cp1256", "gb18030", "big5hkscs", "cp932", "cp949", "euc_jis_2004", "iso2022_jp_2"]
# A table has few words to judge by, so the commonest code page gets better odds. So does Turkish,
# which differs from it in six letters.
# With even odds, a fifth of Western tables with one or two accented words are misread.
_ODDS = {"Windows-1252": 4, "Windows-1254": 2.5}
SAMPLED_LINES = 2000
_TITLES = {codec: title for title, codec in ENCODINGS.items()}
# A lone sign such as °, µ or € is the same in most code pages, and so tells nothing.
_UNUSUAL_BYTE = re.compile(rb"[\0\x1b]|[\x80-\xff]{2}|[^\0-\x80\xa3\xa7\xb0-\xb2\xb5]")
_NOT_ASCII = re.compile(r"[^\0-\x7f]")


class Decoded(NamedTuple):
    # Each line ends in a line feed alone.
    text: str
    notes: list[str]


def decode(name: str, content: bytes, chosen: str | None = None, *, prose: bool = False) -> Decoded:
    """Decodes bytes in the `chosen` encoding, or else in the one that is detected.

    Prose has enough words to tell any code page by.
    """
    codec = chosen or _detect(content if prose else _non_ascii_cells(content), prose)
    try:
        text, codec = content.decode(codec), codecs.lookup(codec).name
    except UnicodeError:
        tried = f" in the encoding {chosen}" if chosen else ""
        raise InputError(
            f"{name} is not readable text{tried}. Save it "
            "as plain text in UTF-8, give it the ending of its kind, such as .xlsx, or name its "
            f"encoding with {option_name('encoding')}."
        ) from None
    except (LookupError, ValueError):
        common = ", ".join(ENCODINGS.values())
        raise InputError(f'"{chosen}" is no known encoding. Common ones are {common}.') from None
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if text.isascii() or codec.startswith("utf"):
        return Decoded(text, [])
    note = (
        f"{name} is not in Unicode. It is read in the encoding {_TITLES.get(codec, codec)}, which "
        f'gives "{_first_non_ascii_word(text)}". If that is wrong, name the right encoding with '
        f"{option_name('encoding')}."
    )
    return Decoded(text, [note if chosen else Caution(note)])


def _non_ascii_cells(content: bytes) -> bytes:
    """The different cells that are not plain ASCII. Digits would drown their few words."""
    lines = islice(filter(_UNUSUAL_BYTE.search, io.BytesIO(content)), SAMPLED_LINES)
    cells = dict.fromkeys(re.split(rb'[,;\t\r\n"]', b"".join(lines)))
    # Two bytes would put the characters of UTF-16 out of step.
    comma = b"," if b"\0" in content[:100] else b", "
    return comma.join(filter(_UNUSUAL_BYTE.search, cells))


def _detect(sample: bytes, prose: bool) -> str:
    # chardet reads only the start of a long text, which in a lesson can be all image.
    if prose and b"\0" not in sample and b"\x1b" not in sample:
        with suppress(UnicodeError):
            sample.decode()
            return "utf-8"
    known, odds = (None, {}) if prose else (_DETECTED, _ODDS)
    found = chardet.detect_all(sample, True, include_encodings=known, empty_input_encoding="cp1252")
    best = max(found, key=lambda one: one["confidence"] * odds.get(one["encoding"] or "", 1))
    return best["encoding"] or "utf-8"


def _first_non_ascii_word(text: str) -> str:
    at = next(_NOT_ASCII.finditer(text)).start()
    words = re.findall(r'[^ \t\n,;|"]+', text[max(at - 20, 0) : at + 20])
    return next(word for word in words if not word.isascii())
