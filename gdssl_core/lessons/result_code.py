"""The code that a student hands in or saves. assets/js/progress/result_code.js writes it.

It is "GDSSL3." and then base64 of deflated JSON: {"answers": {step: choice}, "met": {step: {key:
value}}}, with each step named by its `id`. Choices count from 1, and 0 is an answer that was seen
without a prediction. An assignment's code adds "assignment", with the fields of `Submission`.
Version 2 has no assignment. Version 1 has no 0 either, and names a step by its `key`.

Deflate's checksum finds a damaged code. Nothing in it is secret or signed, which is why marking
solves every scene again.
"""

import base64
import html
import json
import re
import zlib
from dataclasses import dataclass, replace
from typing import Any

from gdssl_core.common.errors import InputError
from gdssl_core.lessons.steps import Link

VERSION = 3
PREFIX = f"GDSSL{VERSION}."
NO_PREDICTION = 0
# A spreadsheet's cell holds 32,767 characters.
MAX_CODE_LENGTH, MAX_UNPACKED_LENGTH = 20_000, 200_000
MAX_CODES, MAX_ANSWER_LENGTH = 200, 1_000_000
# Deflated data starts with one of these pairs, which tells a code from a sentence about codes.
_START = re.compile(r"GDSSL([0-9]{1,4})\.(?=\s*e[A-P]|[A-Za-z0-9+/]{8})")
# What mail programs and course systems put into a long word, or around it.
_TAG = r"""<(?:/?[A-Za-z][\w:-]*+(?=[\s/>])|!)(?:"[^"<]*+"|[^<>])*+>"""
_MARKUP = re.compile(rf"{_TAG}|[\u200b\u2060\u00ad]")
_DAMAGED = "The code is damaged or cut short. Ask for it again."


@dataclass(frozen=True)
class Submission:
    """One student's work on one assignment."""

    name: str
    # Their id, as they typed it.
    student: str
    # When the work last changed, by the student's clock, in milliseconds since 1970.
    changed: int
    # By a task's id: a choice from 1, what was typed, or the settings that met a challenge.
    work: dict[str, int | str | Link]


@dataclass(frozen=True)
class Result:
    answers: dict[str, int]
    met: dict[str, Link]
    assignment: Submission | None = None


def _is_dict_of(table: Any, kind: type) -> bool:
    return isinstance(table, dict) and all(type(value) is kind for value in table.values())


def _is_sound(given: Submission) -> bool:
    kinds = [type(one) for one in (given.name, given.student, given.changed, given.work)]
    return kinds == [str, str, int, dict] and all(
        type(one) in (int, str) or _is_dict_of(one, str) for one in given.work.values()
    )


def _decompress(body: str) -> bytes:
    """Decodes and inflates a code.

    Words after the code, such as a greeting, are passed over: deflate knows where it ends.
    """
    stream = zlib.decompressobj()
    content = stream.decompress(
        base64.b64decode(f"{body}AAA"[: -(-len(body) // 4) * 4]), MAX_UNPACKED_LENGTH
    )
    if len(content) == MAX_UNPACKED_LENGTH:
        raise InputError(
            f"The code unpacks to over {MAX_UNPACKED_LENGTH:,} bytes, which is the limit."
        )
    if not stream.eof:
        raise InputError(_DAMAGED)
    return content


def find_codes(text: str) -> list[tuple[int, str]]:
    """The version and the base64 of each distinct code in a text, which may be HTML."""
    # Some systems escape the tags of an answer that is HTML already.
    plain = _MARKUP.sub("", html.unescape(_MARKUP.sub("", text)))
    _, *parts = _START.split(plain)
    bodies = (re.split(r"[^A-Za-z0-9+/]", "".join(part.split()))[0] for part in parts[1::2])
    return list(dict.fromkeys(zip(map(int, parts[::2]), bodies, strict=True)))


def read_codes(text: str) -> list[Result | InputError]:
    """Parses every code in a student's answer. A faulty one gives its error instead."""
    if len(text) > MAX_ANSWER_LENGTH:
        raise InputError(
            f"The answer has over {MAX_ANSWER_LENGTH:,} characters, which is the limit."
        )
    if not (codes := find_codes(text)):
        raise InputError(f"There is no code here: one starts with {PREFIX}" if text else "No code.")
    if len(codes) > MAX_CODES:
        raise InputError(f"The answer has over {MAX_CODES} codes, which is the limit.")
    found: list[Result | InputError] = []
    for version, body in codes:
        try:
            found.append(_parse_code(version, body))
        except InputError as error:
            found.append(error)
    return found


def _parse_code(version: int, body: str) -> Result:
    if not 1 <= version <= VERSION:
        raise InputError(f"The code has version {version}, and this release reads up to {VERSION}.")
    if len(PREFIX + body) > MAX_CODE_LENGTH:
        raise InputError(f"The code has over {MAX_CODE_LENGTH:,} characters, which is the limit.")
    try:
        result = Result(**(fields := json.loads(_decompress(body))))
        if result.assignment is not None:
            result = replace(result, assignment=Submission(**fields["assignment"]))
    except InputError:
        raise
    except (zlib.error, ValueError, TypeError, RecursionError):
        raise InputError(_DAMAGED) from None
    sound = _is_dict_of(result.answers, int) and _is_dict_of(result.met, dict)
    if not (sound and all(_is_dict_of(link, str) for link in result.met.values())):
        raise InputError(_DAMAGED)
    if result.assignment and not _is_sound(result.assignment):
        raise InputError(_DAMAGED)
    return result
