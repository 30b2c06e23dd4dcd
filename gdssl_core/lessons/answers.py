"""Answers that a student types: a number, marked within a tolerance, or words to be read."""

import math
import re
import unicodedata
from dataclasses import dataclass

from gdssl_core.lessons.expressions import BEFORE, DECIMALS, Scenes, Sum, total
from gdssl_core.lessons.quantities import QUANTITIES

MAX_WRITTEN_LENGTH = 1000
_DECIMAL = r"(?:[0-9]{1,20}(?:[.,][0-9]{0,20})?|[.,][0-9]{1,20})"
# A browser gets this pattern too, to tell the student at once what is no number.
TYPED_NUMBER = rf"([-+−]?{_DECIMAL}(?:[eE][-+−]?[0-9]{{1,2}})?) ?(?:(%)|/ ?({_DECIMAL}))?"


def read_number(typed: str) -> float | None:
    """Reads 0.42, 0,42, 42% or 3/7. Gives None for what is no number."""
    plain = " ".join(unicodedata.normalize("NFKC", typed).split())
    if not (found := re.fullmatch(TYPED_NUMBER, plain.replace(",", ".").replace("−", "-"))):
        return None
    divisor = 100 if found[2] else float(found[3] or 1)
    return float(found[1]) / divisor if divisor else None


@dataclass(frozen=True)
class NumericAnswer:
    right: Sum
    tolerance: float

    @property
    def names(self) -> set[str]:
        return {term for _, term in self.right if isinstance(term, str)}

    @property
    def is_percentage(self) -> bool:
        """Whether the app shows such a number in per cent, as it does an accuracy."""
        written = [QUANTITIES[name.removeprefix(BEFORE)].write(1) for name in self.names]
        return bool(written) and all(text.endswith("%") for text in written)

    def value(self, scenes: Scenes) -> float:
        return total(self.right, scenes)

    def accepts(self, typed: str, scenes: Scenes) -> bool:
        if (given := read_number(typed)) is None or math.isnan(right := self.value(scenes)):
            return False
        if self.is_percentage and abs(given) > 1 and "%" not in typed:
            given /= 100
        return round(abs(given - right), DECIMALS) <= self.tolerance
