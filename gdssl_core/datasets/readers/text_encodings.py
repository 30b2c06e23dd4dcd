"""Turns a file's bytes into text."""

import codecs
import re
from typing import NamedTuple

import chardet

from gdssl_core.common.errors import InputError
from gdssl_core.datasets.readers.notes import Caution, option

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
# A table has few words to judge by. With any other common code page in this list, some Western
# files are taken for it.
_DETECTED = ["ascii", *_UNICODE, "cp1252", "euc_jis_2004", "iso2022_jp_2"]
_TITLES = {codec: title for title, codec in ENCODINGS.items()}
_NOT_ASCII = re.compile(r"[^\0-\x7f]")


class Decoded(NamedTuple):
    # Each line ends in a line feed alone.
    text: str
    notes: list[str]


def decode(name: str, content: bytes, chosen: str | None = None, *, prose: bool = False) -> Decoded:
    """Prose has enough words to tell any code page by."""
    codec = chosen or _detect(content, None if prose else _DETECTED)
    try:
        text, codec = content.decode(codec), codecs.lookup(codec).name
    except UnicodeError:
        raise InputError(
            f"{name} is not readable text{f' in the encoding {chosen}' * bool(chosen)}. Save it "
            "as plain text in UTF-8, give it the ending of its kind, such as .xlsx, or name its "
            f"encoding with {option('encoding')}."
        ) from None
    except (LookupError, ValueError):
        common = ", ".join(ENCODINGS.values())
        raise InputError(f'"{chosen}" is no known encoding. Common ones are {common}.') from None
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if text.isascii() or codec.startswith("utf"):
        return Decoded(text, [])
    note = (
        f"{name} is not in Unicode. It is read in the encoding {_TITLES.get(codec, codec)}, which "
        f'gives "{_first_unusual_word(text)}". If that is wrong, name the right encoding with '
        f"{option('encoding')}."
    )
    return Decoded(text, [note if chosen else Caution(note)])


def _detect(content: bytes, candidates: list[str] | None) -> str:
    found = chardet.detect(content, max_bytes=len(content), include_encodings=candidates)
    return found["encoding"] or "utf-8"


def _first_unusual_word(text: str) -> str:
    at = next(_NOT_ASCII.finditer(text)).start()
    words = re.findall(r'[^ \t\n,;|"]+', text[max(at - 20, 0) : at + 20])
    return next(word for word in words if not word.isascii())
