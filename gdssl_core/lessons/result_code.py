"""The code that a student hands in. assets/site/progress.js writes it.

It is "GDSSL1." and then base64 of deflated JSON: {"answers": {step: choice from 1}, "met": {step:
{key: value}}}, with each step named by its `key`. Deflate's checksum finds a damaged code. Nothing
in it is secret or signed, which is why marking solves every scene again.
"""

import base64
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
START = re.compile(r"GDSSL([0-9]{1,4})\.")
# What mail programs and course systems put into a long word, or around it.
_BREAKS = re.compile(r"\s|[\u200b\u2060\u00ad]|<[^<>]{0,200}>|&nbsp;")
_DAMAGED = "The code is damaged or cut short. Ask for it again."


@dataclass(frozen=True)
class Result:
    answers: dict[str, int]
    met: dict[str, Link]


def course_spec(lessons: Collection[Lesson]) -> dict[str, Any]:
    """What a browser needs to write the code for these lessons."""
    kinds = "questions", "challenges"
    keys = {kind: [key for lesson in lessons for key in lesson.tasks[kind]] for kind in kinds}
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


def read_code(text: str) -> Result:
    if len(text) > 2 * LONGEST_CODE or len(text := _BREAKS.sub("", text)) > LONGEST_CODE:
        raise InputError(f"The code has over {LONGEST_CODE:,} characters, which is the limit.")
    if not (start := START.search(text)):
        raise InputError(f"There is no code here: one starts with {PREFIX}" if text else "No code.")
    if int(start[1]) != VERSION:
        raise InputError(f"The code has version {start[1]}, and this release reads {VERSION}.")
    try:
        result = Result(
            **json.loads(_unpacked(re.split(r"[^A-Za-z0-9+/]", text[start.end() :])[0]))
        )
    except InputError:
        raise
    except (zlib.error, ValueError, TypeError, RecursionError):
        raise InputError(_DAMAGED) from None
    sound = _holds(result.answers, int) and _holds(result.met, dict)
    if not (sound and all(_holds(link, str) for link in result.met.values())):
        raise InputError(_DAMAGED)
    return result
