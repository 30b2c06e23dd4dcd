"""A lesson and its steps."""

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
class Step:
    title: str
    scene: Link
    show: str
    text: Template
    question: Template
    choices: tuple[Option, ...]
    # What follows applies once the answer is revealed.
    change: Link
    reveal: str
    result: Template
    # Shown only while `claims` hold, as the controls can make it untrue.
    why: Template
    claims: Condition
    controls: tuple[str, ...]

    def link(self, revealed: bool) -> dict[str, str]:
        return {**self.scene, **(self.change if revealed else {})}

    def scenes(self, link: Link) -> Scenes:
        before = {key: text for key, text in link.items() if key not in self.change}
        before |= {key: text for key, text in self.scene.items() if key in self.change}
        return Scenes(*(Scene(parse(one).settings) for one in (link, before)))

    def right_choices(self) -> list[int]:
        """On the step's own scene, whatever the controls have done since."""
        scenes = self.scenes(self.link(revealed=True))
        return [at for at, option in enumerate(self.choices) if option.condition.holds(scenes)]


@dataclass(frozen=True)
class Lesson:
    title: str
    summary: str
    steps: tuple[Step, ...]
