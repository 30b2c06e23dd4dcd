"""The kinds of setting. Each reads and writes its own text form, for URLs and flags alike."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields
from typing import Any, Literal

from gdssl_core.common.arrays import UNLABELLED
from gdssl_core.common.errors import InputError
from gdssl_core.common.wording import message
from gdssl_core.datasets import drawing
from gdssl_core.scene import small_graph
from gdssl_core.scene.declarations import Browser, Sidebar, Stage

# (row of the data set, class number or UNLABELLED), sorted by row.
LabelEdits = tuple[tuple[int, int], ...]
# What a setting decides. "scene": the data, the labels or how a method runs, on every page.
# "page": what one page shows. "place": where the visitor is in a lesson or a presentation.
Scope = Literal["scene", "page", "place"]
LONGEST_SLIDER = 200


@dataclass(frozen=True)
class Setting(ABC):
    """One entry in the table of settings. Its `key` is in links and flags, so it never changes."""

    key: str
    label: str
    default: Any
    help: str
    stage: Stage
    sidebar: Sidebar
    browser: Browser
    _: KW_ONLY
    # (another setting's name, a value): it has an effect, and a control, only at that value.
    only_when: tuple[str, Any] | None = None
    # Whether a site's playground shows its control at once, and not under "More settings".
    featured: bool = False

    @property
    def scope(self) -> Scope:
        if self.stage == Stage.PLACE:
            return "place"
        return "page" if self.stage in (Stage.LAYOUT, Stage.PAGE) else "scene"

    def applies_to(self, settings: Any) -> bool:
        """Whether `only_when` holds under these `Settings`."""
        if self.only_when is None:
            return True
        name, value = self.only_when
        return bool(getattr(settings, name) == value)

    @abstractmethod
    def _read(self, text: str) -> Any:
        """The value, or ValueError."""

    @property
    @abstractmethod
    def wanted(self) -> str:
        """What a valid value is, to follow "must be"."""

    def parse(self, text: str) -> Any:
        try:
            return self._read(text.strip())
        except ValueError:
            shown = text if len(text) <= 30 else text[:30] + "…"
            fault = message("link.bad_value", key=self.key, wanted=self.wanted, text=shown)
            raise InputError(fault) from None

    def format(self, value: Any) -> str:
        return f"{value:.12g}" if isinstance(value, float) else str(value)

    def title_of(self, value: Any) -> str:
        """The value as a reader sees it."""
        return self.format(value)


@dataclass(frozen=True)
class Number(Setting):
    """A number, whole if `step` is an int. `stops` replace even steps, and may include words."""

    low: float
    high: float
    step: float = 0.01
    stops: tuple[float | str, ...] = ()

    @property
    def is_typed(self) -> bool:
        """Whether it has too many steps for a slider."""
        return not self.stops and (self.high - self.low) / self.step > LONGEST_SLIDER

    @property
    def places(self) -> Sequence[float | str]:
        """The values at which its control can stand."""
        if self.stops or isinstance(self.step, int):
            return self.stops or range(int(self.low), int(self.high) + 1, int(self.step))
        steps = round((self.high - self.low) / self.step)
        return [round(self.low + at * self.step, 9) for at in range(steps + 1)]

    @property
    def _words(self) -> list[str]:
        return [stop for stop in self.stops if isinstance(stop, str)]

    def _read(self, text: str) -> float | str:
        if text in self._words:
            return text
        number, whole = float(text), isinstance(self.step, int)
        if not self.low <= number <= self.high or (whole and not number.is_integer()):
            raise ValueError(text)
        return int(number) if whole else number

    @property
    def wanted(self) -> str:
        kind = "a whole number" if isinstance(self.step, int) else "a number"
        return " or ".join([*self._words, f"{kind} from {self.low:g} to {self.high:g}"])


@dataclass(frozen=True)
class Choice(Setting):
    # The value, as links spell it, to its title.
    options: Mapping[str, str] = field(hash=False)

    def _read(self, text: str) -> str:
        if text not in self.options:
            raise ValueError(text)
        return text

    @property
    def wanted(self) -> str:
        return "one of " + ", ".join(self.options)

    def title_of(self, value: str) -> str:
        return self.options[value]


@dataclass(frozen=True)
class Choices(Setting):
    """Any number of the options, in their listed order."""

    options: Mapping[str, str] = field(hash=False)

    def _read(self, text: str) -> tuple[str, ...]:
        chosen = set(filter(None, text.split(",")))
        if not chosen <= self.options.keys():
            raise ValueError(text)
        return tuple(option for option in self.options if option in chosen)

    @property
    def wanted(self) -> str:
        return "a list with commas, from " + ", ".join(self.options)

    def format(self, value: Sequence[str]) -> str:
        # An empty value would drop out of a link.
        return ",".join(value) or ","


@dataclass(frozen=True)
class Switch(Setting):
    def _read(self, text: str) -> bool:
        if text.lower() not in ("0", "1", "false", "true"):
            raise ValueError(text)
        return text.lower() in ("1", "true")

    @property
    def wanted(self) -> str:
        return "0 or 1"

    def format(self, value: bool) -> str:
        return str(int(value))


@dataclass(frozen=True)
class Text(Setting):
    longest: int = 1000

    def _read(self, text: str) -> str:
        if len(text) > self.longest:
            raise ValueError(text)
        return text

    @property
    def wanted(self) -> str:
        return f"text of at most {self.longest:,} characters"


@dataclass(frozen=True)
class Edits(Setting):
    """Label edits, written "12.3_40.x": row 12 is given class 3, and row 40 loses its label."""

    def _read(self, text: str) -> LabelEdits:
        edits = {}
        for part in text.split("_") if text else []:
            match = re.fullmatch(r"([0-9]{1,7})\.([0-9]{1,4}|x)", part)
            if not match:
                raise ValueError(part)
            edits[int(match[1])] = UNLABELLED if match[2] == "x" else int(match[2])
        return tuple(edits.items())

    @property
    def wanted(self) -> str:
        return "a list of row.class pairs such as 12.3_40.x"

    def format(self, value: LabelEdits) -> str:
        return "_".join(f"{row}.{'x' if code == UNLABELLED else code}" for row, code in value)


@dataclass(frozen=True)
class Drawing(Setting):
    def _read(self, text: str) -> str:
        drawing.decode(text)
        return text

    @property
    def wanted(self) -> str:
        return "a drawing as the Draw page writes it"


@dataclass(frozen=True)
class Nodes(Setting):
    def _read(self, text: str) -> str:
        small_graph.decode(text)
        return text

    @property
    def wanted(self) -> str:
        return "3 to 10 nodes such as 16A.27x.71B, each two digits and then A, B or x for no label"


_PART_OF_A_POSE = (
    r"(step|pin|class|tab):[0-9]{1,8}|(wrong|edges):[01]|stage:[0-4](\.[0-9]{1,3})?"
    r"|morph:(1|0(\.[0-9]{1,3})?)|zoom[1-9](:-?[0-9]{1,4}(\.[0-9]{1,3})?){3}"
)


@dataclass(frozen=True)
class Pose(Setting):
    """What only a browser knows of a viewer. assets/js/viewer/pose.js writes and reads it."""

    pattern: str = f"|({_PART_OF_A_POSE})(,({_PART_OF_A_POSE})){{0,15}}"

    def _read(self, text: str) -> str:
        if not re.fullmatch(self.pattern, text):
            raise ValueError(text)
        return text

    @property
    def wanted(self) -> str:
        return "a pose as “Add to my lecture” writes it, such as step:5,wrong:1"


def table_of(settings: Any) -> dict[str, Setting]:
    """By name, the entries of the class `Settings`, or of an instance of it."""
    return {entry.name: entry.metadata["setting"] for entry in fields(settings)}


def log_stops(lowest_power: int, highest_power: int) -> tuple[float, ...]:
    """1, 2, 3, 5, 10, 20, … between two powers of ten."""
    powers = range(lowest_power, highest_power)
    stops = [float(f"{digit}e{power}") for power in powers for digit in (1, 2, 3, 5)]
    return (*stops, float(f"1e{highest_power}"))
