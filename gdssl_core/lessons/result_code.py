"""The code that a student hands in. assets/site/progress.js writes it.

It is "GDSSL1." and then base64 of deflated JSON: {"answers": {step: choice from 1}, "met": {step:
{key: value}}}, with each step named by its `key`. Deflate's checksum finds a damaged code. Nothing
in it is secret or signed, which is why marking solves every scene again.
"""

import base64
import html
import json
import re
import zlib
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from gdssl_core.common.errors import InputError
from gdssl_core.lessons.steps import Lesson, Link

VERSION = 1
PREFIX = f"GDSSL{VERSION}."
# A spreadsheet's cell holds 32,767 characters.
LONGEST_CODE, LONGEST_UNPACKED = 20_000, 200_000
MOST_CODES = 5
# Deflated data starts with one of these pairs, which tells a code from a sentence about codes.
START = re.compile(r"GDSSL([0-9]{1,4})\.(?=\s*e[A-P]|[A-Za-z0-9+/]{8})")
# What mail programs and course systems put into a long word, or around it.
_BREAKS = re.compile(r"\s|[\u200b\u2060\u00ad]|<[^<>]{0,200}>")
_DAMAGED = "The code is damaged or cut short. Ask for it again."


@dataclass(frozen=True)
class Result:
    answers: dict[str, int]
    met: dict[str, Link]


def course_spec(lessons: Collection[Lesson]) -> dict[str, Any]:
    """What a browser needs to write the code for these lessons."""
    kinds = "questions", "challenges"
    keys = {
        kind: sorted({key for lesson in lessons for key in lesson.tasks[kind]}) for kind in kinds
    }
    return {**keys, "prefix": PREFIX, "longest": LONGEST_CODE}


def _holds(table: Any, kind: type) -> bool:
    return isinstance(table, dict) and all(type(value) is kind for value in table.values())


def _unpacked(body: str) -> bytes:
    """Words after the code, such as a greeting, are passed over: deflate knows where it ends."""
    stream = zlib.decompressobj()
    content = stream.decompress(
        base64.b64decode(f"{body}AAA"[: -(-len(body) // 4) * 4]), LONGEST_UNPACKED
    )
    if len(content) == LONGEST_UNPACKED:
        raise InputError(
            f"The code unpacks to over {LONGEST_UNPACKED:,} bytes, which is the limit."
        )
    if not stream.eof:
        raise InputError(_DAMAGED)
    return content


def read_codes(text: str) -> list[Result]:
    """Every code in a student's answer: they may have worked in two browsers."""
    if len(text) > MOST_CODES * LONGEST_CODE:
        raise InputError(
            f"The answer has over {MOST_CODES * LONGEST_CODE:,} characters, which is the limit."
        )
    _, *parts = START.split(html.unescape(text))
    if not parts:
        raise InputError(f"There is no code here: one starts with {PREFIX}" if text else "No code.")
    if len(parts) > 2 * MOST_CODES:
        raise InputError(f"The answer has over {MOST_CODES} codes, which is the limit.")
    return [*map(_read, map(int, parts[::2]), parts[1::2])]


def _read(version: int, text: str) -> Result:
    if version != VERSION:
        raise InputError(f"The code has version {version}, and this release reads {VERSION}.")
    body = re.split(r"[^A-Za-z0-9+/]", _BREAKS.sub("", text))[0]
    if len(PREFIX + body) > LONGEST_CODE:
        raise InputError(f"The code has over {LONGEST_CODE:,} characters, which is the limit.")
    try:
        result = Result(**json.loads(_unpacked(body)))
    except InputError:
        raise
    except (zlib.error, ValueError, TypeError, RecursionError):
        raise InputError(_DAMAGED) from None
    sound = _holds(result.answers, int) and _holds(result.met, dict)
    if not (sound and all(_holds(link, str) for link in result.met.values())):
        raise InputError(_DAMAGED)
    return result
