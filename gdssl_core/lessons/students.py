"""A student's id, and the problem that it chooses. assets/js/progress/students.js does the same.

Work that was handed in is marked by these two recipes, so they never change.
"""

import unicodedata

from gdssl_core.lessons.steps import Step

MAX_ID_LENGTH = 100
_INVISIBLE = ("Zs", "Zl", "Zp", "Cc", "Cf")
_32_BITS = 0xFFFFFFFF


def canonical_id(typed: str) -> str:
    """Letter case and spaces do not count, nor do a number's leading zeros, which sheets drop."""
    letters = unicodedata.normalize("NFKC", typed).lower()
    plain = "".join(one for one in letters if unicodedata.category(one) not in _INVISIBLE)
    return plain.lstrip("0") or "0" if plain.isascii() and plain.isdigit() else plain


def _hash(text: str) -> int:
    """FNV-1a, with MurmurHash3's last mixing. A page that is not on HTTPS has no SHA-256."""
    value = 0x811C9DC5
    for byte in text.encode(errors="replace"):
        value = (value ^ byte) * 0x01000193 & _32_BITS
    for shift, factor in ((16, 0x85EBCA6B), (13, 0xC2B2AE35)):
        value = (value ^ value >> shift) * factor & _32_BITS
    return value ^ value >> 16


def variant_of(step: Step, student: str) -> int:
    """Each task has its own draw, so two students who share one problem differ in the others."""
    return _hash(f"{step.task}:{canonical_id(student)}") % max(1, len(step.variants))


def problem_of(step: Step, student: str) -> Step:
    return step.with_variant(variant_of(step, student))
