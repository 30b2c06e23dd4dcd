"""The names of numbers in a lesson, and its sums and conditions, such as "taught > alone + 5%"."""

import operator
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache

from gdssl_core.common.errors import InputError
from gdssl_core.lessons.quantities import QUANTITIES
from gdssl_core.scene import Scene

BEFORE = "before."
COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}
# Sums of shares are compared at this precision, so that 0.1 + 0.2 = 0.3.
DECIMALS = 9
# No digit can be matched in two ways, or a long run of them would take quadratic time.
_NUMBER = re.compile(r"([0-9]+|[0-9]*\.[0-9]+)\s*(%?)")
# A longer list of names would bury the message that it ends.
MAX_LISTED = 60
MAX_EXCERPT_LENGTH = 60
TWO_BRACES = "A number needs two braces on each side, as in {{taught}}."
IN_SINGLE_BRACES = re.compile(r"(?<!\{)\{ ?([\w.]{1,60}) ?\}(?!\})")
_FOLDED_NAMES = {name.casefold() for name in QUANTITIES}


@dataclass(frozen=True)
class Scenes:
    """The two scenes that a step's numbers are measured on.

    `before` is the scene without the step's change, or the one that a challenge starts on.
    """

    now: Scene
    before: Scene
    # Each number is measured once, however often a step names it.
    _values: dict[str, float] = field(default_factory=dict, init=False, compare=False)

    def value(self, name: str) -> float:
        if name not in self._values:
            scene = self.before if name.startswith(BEFORE) else self.now
            self._values[name] = QUANTITIES[name.removeprefix(BEFORE)].of(scene)
        return self._values[name]

    def written(self, name: str) -> str:
        return QUANTITIES[name.removeprefix(BEFORE)].write(self.value(name))


def excerpt(text: str) -> str:
    """Enough of a lesson's text for a message to quote."""
    text = text.strip()
    return text if len(text) <= MAX_EXCERPT_LENGTH else f"{text[:MAX_EXCERPT_LENGTH]}…"


def match_name(word: str, words: Collection[str], kind: str) -> str:
    """Finds `word` among `words`, in any letter case, or raises an error with a hint."""
    spellings = {one.casefold(): one for one in words}
    if (key := word.strip().casefold()) in spellings:
        return spellings[key]
    if close := get_close_matches(excerpt(key), spellings, n=1):
        hint = f'Did you mean "{spellings[close[0]]}"?'
    elif len(words) <= MAX_LISTED:
        hint = f"Use one of {', '.join(words)}."
    else:
        hint = "The guide to writing a lesson, docs/lessons.md, lists them all."
    raise InputError(f'There is no {kind} "{excerpt(word)}". {hint}')


def is_quantity(word: str) -> bool:
    return word.casefold().split(".")[-1] in _FOLDED_NAMES


def parse_quantity(text: str) -> str:
    return _canonical_name(text.strip().casefold())


@lru_cache(maxsize=4 * len(QUANTITIES))
def _canonical_name(name: str) -> str:
    prefix = BEFORE if name.startswith(BEFORE) else ""
    return prefix + match_name(name.removeprefix(BEFORE), QUANTITIES, "number")


# Signed terms: each a number, or the name of a quantity.
Sum = tuple[tuple[int, float | str], ...]


def parse_sum(text: str) -> Sum:
    parts = ["+", *re.split(r"([+-])", text.replace("−", "-"))]
    terms: list[tuple[int, float | str]] = []
    for sign, term in zip(parts[::2], parts[1::2], strict=True):
        value = parse_number(term) if _NUMBER.fullmatch(term.strip()) else parse_quantity(term)
        terms.append((1 if sign == "+" else -1, value))
    return tuple(terms)


def parse_number(text: str) -> float:
    """Reads a number of 0 or more, such as 2 or 5%."""
    if not (number := _NUMBER.fullmatch(text.strip())):
        raise InputError(f'"{excerpt(text)}" is no number of 0 or more, as 2 and 0.5 are.')
    return float(number[1]) / (100 if number[2] else 1)


def total(terms: Sum, scenes: Scenes) -> float:
    values = (s * (scenes.value(term) if isinstance(term, str) else term) for s, term in terms)
    return round(float(sum(values)), DECIMALS)


@dataclass(frozen=True)
class Condition:
    """A list of comparisons, which holds when all of them do."""

    comparisons: tuple[tuple[Sum, str, Sum], ...]

    @classmethod
    def read(cls, text: str) -> "Condition":
        comparisons: list[tuple[Sum, str, Sum]] = []
        for clause in filter(str.strip, re.split(r"\band\b|\n", text)):
            parts = re.split(r"(<=|>=|<|>|=)", clause)
            if len(parts) < 3 or not all(map(str.strip, parts)):
                raise InputError(f'"{excerpt(clause)}" is no comparison, as "taught > alone" is.')
            sums = [parse_sum(part) for part in parts[::2]]
            comparisons += zip(sums, parts[1::2], sums[1:], strict=False)
        return cls(tuple(comparisons))

    @property
    def names(self) -> set[str]:
        terms = (term for left, _, right in self.comparisons for _, term in (*left, *right))
        return {term for term in terms if isinstance(term, str)}

    def holds(self, scenes: Scenes) -> bool:
        return all(
            COMPARISONS[sign](total(left, scenes), total(right, scenes))
            for left, sign, right in self.comparisons
        )
