"""A lesson and its steps. A step has up to three screens: it explains, asks, and reveals."""

from collections.abc import Mapping
from dataclasses import dataclass

from gdssl_core.lessons.expressions import Condition, Scenes, Template
from gdssl_core.scene import Scene
from gdssl_core.scene.links import parse

# Settings as the parameters of a link.
Link = Mapping[str, str]


@dataclass(frozen=True)
class Option:
    """A prediction that a student can make, and when it comes true."""

    text: str
    condition: Condition


@dataclass(frozen=True)
class Explanation:
    scene: Link
    show: str
    text: Template


@dataclass(frozen=True)
class Step:
    title: str
    scene: Link
    show: str
    text: Template
    question: Template
    # Empty in a step that only explains.
    choices: tuple[Option, ...]
    # What follows applies once the answer is revealed.
    change: Link
    reveal: str
    result: Template
    # Shown only while `claims` hold, as the controls can make it untrue.
    why: Template
    claims: Condition
    controls: tuple[str, ...]
    # The screen before the question, and what the speaker might say.
    explanation: Explanation | None = None
    notes: str = ""

    @property
    def phases(self) -> tuple[str, ...]:
        return ("explain",) * bool(self.explanation) + ("ask", "reveal") * bool(self.choices)

    def link(self, revealed: bool) -> dict[str, str]:
        return {**self.scene, **(self.change if revealed else {})}

    def screen(self, phase: str) -> tuple[dict[str, str], str]:
        """The link and the view of one of the `phases`."""
        if phase == "explain" and self.explanation:
            return dict(self.explanation.scene), self.explanation.show
        return self.link(phase == "reveal"), self.reveal if phase == "reveal" else self.show

    def scenes(self, link: Link) -> Scenes:
        before = {key: text for key, text in link.items() if key not in self.change}
        before |= {key: text for key, text in self.scene.items() if key in self.change}
        return Scenes(*(Scene(parse(one).settings) for one in (link, before)))

    def right_choices(self, scenes: Scenes | None = None) -> list[int]:
        """On the step's own scene, unless others are given."""
        scenes = scenes or self.scenes(self.link(revealed=True))
        return [at for at, option in enumerate(self.choices) if option.condition.holds(scenes)]

    def answer(self, scenes: Scenes | None = None) -> str:
        right = (f"“{self.choices[at].text}”" for at in self.right_choices(scenes))
        return " or ".join(right) or "none of the choices"


@dataclass(frozen=True)
class Lesson:
    title: str
    summary: str
    steps: tuple[Step, ...]
    # Slips that do not stop a file of format 1 from opening.
    warnings: tuple[str, ...] = ()

    @property
    def screens(self) -> list[tuple[int, str]]:
        """Each screen's step, from 1, and its phase."""
        return [(at, phase) for at, step in enumerate(self.steps, 1) for phase in step.phases]
