"""A lesson and its steps. A step explains, and then asks and reveals, or sets a challenge."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Literal, NamedTuple, Self

from gdssl_core.common.errors import InputError
from gdssl_core.common.wording import message
from gdssl_core.figures.registry import FIGURES
from gdssl_core.figures.thumbnails import thumbnail
from gdssl_core.lessons.answers import NumericAnswer
from gdssl_core.lessons.expressions import Condition, Scenes
from gdssl_core.lessons.images import Image
from gdssl_core.lessons.step_ids import digest, task_digest
from gdssl_core.lessons.texts import Template
from gdssl_core.scene import Scene
from gdssl_core.scene.links import parse
from gdssl_core.scene.setting_kinds import Number
from gdssl_core.scene.settings import BY_KEY

# Settings as the parameters of a link.
Link = Mapping[str, str]
# What fits a narrow column on a projector, and how much of that a control takes.
MOST_LETTERS_IN_BRIEF, LETTERS_PER_CONTROL = 400, 70


@dataclass(frozen=True)
class Option:
    """A prediction that a student can make, and when it comes true."""

    words: Template
    condition: Condition

    @property
    def text(self) -> str:
        return self.words.pieces[0]


@dataclass(frozen=True)
class Explanation:
    scene: Link
    show: str
    text: Template


@dataclass(frozen=True)
class Challenge:
    """A goal that the student reaches with the step's controls, and that the solver checks."""

    goal: Template
    met: Condition
    hint: Template
    # Settings that meet it. They are for checking the lesson, and no student is shown them.
    solution: Link


class Variant(NamedTuple):
    """One student's problem: settings that join the step's own, and a challenge's solution."""

    scene: Link
    solution: Link


@dataclass(frozen=True)
class Assigned:
    """What makes a step a task of an assignment."""

    kind: Literal["challenge", "choice", "number", "written"]
    points: float
    variants: tuple[Variant, ...] = ()
    number: NumericAnswer | None = None

    @property
    def worth(self) -> str:
        if self.kind == "written":
            return "No points: your lecturer reads this."
        return f"{self.points:g} {'point' if self.points == 1 else 'points'}"

    @property
    def tolerance(self) -> str:
        """What a student is told of how a number is marked."""
        if not self.number:
            return ""
        unit, scale = ("percentage", 100) if self.number.is_percentage else ("number", 1)
        if not (within := self.number.tolerance * scale):
            return f"Give the exact {unit}."
        return f"Give a {unit}, right to within ±{within:g}."


@dataclass(frozen=True)
class Step:
    title: str
    scene: Link
    # Empty on a slide of text, or of text and an image.
    show: str
    text: Template
    question: Template
    # Empty in a step that only explains.
    choices: tuple[Option, ...]
    # What follows applies once the answer is revealed.
    change: Link
    reveal: str
    result: Template
    # Shown only while `claims` hold, as the controls can make it untrue, and a challenge is met.
    why: Template
    claims: Condition
    controls: tuple[str, ...]
    # The screen before the question, and what the speaker might say.
    explanation: Explanation | None = None
    notes: str = ""
    challenge: Challenge | None = None
    # It takes the place of a figure on each screen that has none.
    image: Image | None = None
    assigned: Assigned | None = None
    # Names the step in a student's progress: see step_ids.py.
    id: str = ""

    @property
    def key(self) -> str:
        """Names the step in a vote, and in version 1 of a code. New title or choices, new key."""
        choices = [(option.text, option.condition.comparisons) for option in self.choices]
        goal = self.challenge and (self.challenge.met.comparisons, sorted(self.controls))
        return digest([self.title, self.scene, self.change, choices, goal], 8)

    @property
    def task(self) -> str:
        """A digest of all that decides the step's mark.

        An assignment's is of the problem alone. So its author can correct the right answer after
        work has come in, and a site's ids give no answer away.
        """
        if self.assigned:
            problems = [variant.scene for variant in self.variants]
            posed = [self.assigned.kind, problems, [option.text for option in self.choices]]
            return task_digest(self.scene, self.change, posed, self.controls)
        if self.challenge:
            goal = [self.challenge.met.comparisons]
            return task_digest(self.scene, self.change, goal, self.controls)
        conditions = [option.condition.comparisons for option in self.choices]
        return task_digest(self.scene, self.change, conditions, ())

    @property
    def variants(self) -> tuple[Variant, ...]:
        return self.assigned.variants if self.assigned else ()

    def with_variant(self, number: int) -> Self:
        """The step as one student has it. It keeps the step's id, but has another `task`."""
        if not (self.assigned and self.variants):
            return self
        scene, solution = self.variants[number]
        challenge = self.challenge and replace(
            self.challenge, solution=solution or self.challenge.solution
        )
        alone = replace(self.assigned, variants=())
        return replace(self, scene={**self.scene, **scene}, challenge=challenge, assigned=alone)

    @property
    def wording(self) -> list[Sequence[str]]:
        asked = self.challenge.goal if self.challenge else self.question
        return [self.text.pieces, asked.pieces, [option.text for option in self.choices]]

    @property
    def phases(self) -> tuple[str, ...]:
        phases = ["explain"] if self.explanation else []
        if self.challenge:
            phases.append("challenge")
        elif self.assigned:
            phases.append("ask")
        elif self.choices:
            phases += ["ask", "reveal"]
        return tuple(phases)

    @property
    def has_brief_answer(self) -> bool:
        """Whether the words and controls of its last screen fit a narrow column."""
        task = (self.challenge.goal, self.text) if self.challenge else (self.question,)
        texts = *task, self.result, self.why
        letters = sum(len(words) for text in texts for words in text.pieces[::2])
        return letters + LETTERS_PER_CONTROL * len(self.controls) <= MOST_LETTERS_IN_BRIEF

    def controls_on(self, phase: str) -> tuple[str, ...]:
        return self.controls if phase == self.phases[-1] else ()

    @property
    def allowed(self) -> str:
        """The sentence that says what a challenge lets the student change."""
        names = (
            "the labels, by clicking points" if key == "edits" else f"“{BY_KEY[key].label}”"
            for key in self.controls
        )
        return f"You may change {' and '.join(names)}."

    def changed_by_figure(self, phase: str) -> tuple[str, ...]:
        figure = self.screen(phase)[1]
        return FIGURES[figure].changes if figure else ()

    def free_on(self, phase: str) -> tuple[str, ...]:
        """The keys that a student can change on a screen, by its controls or in its figure."""
        by_figure = self.changed_by_figure(phase)
        if phase == "challenge" or (self.assigned and phase == "ask"):
            by_figure = tuple(key for key in by_figure if key in ("point", "tested"))
        if self.assigned and phase == "ask":
            # A question about one point is about no other.
            posed = {*self.scene, *(key for variant in self.variants for key in variant.scene)}
            by_figure = tuple(key for key in by_figure if key not in posed)
        keys = list(self.controls_on(phase))
        if "edits" in keys:
            keys.append("click")
        return tuple(dict.fromkeys([*keys, *by_figure]))

    def link(self, revealed: bool) -> dict[str, str]:
        return {**self.scene, **self.change} if revealed else dict(self.scene)

    def screen(self, phase: str) -> tuple[dict[str, str], str]:
        """The link and the figure of one of the `phases`."""
        if phase == "explain" and self.explanation:
            return dict(self.explanation.scene), self.explanation.show
        return self.link(phase == "reveal"), self.reveal if phase == "reveal" else self.show

    def scenes(self, link: Link) -> Scenes:
        before = {key: text for key, text in link.items() if key not in self.change}
        before |= {key: text for key, text in self.scene.items() if key in self.change}
        before = dict(self.scene) if self.challenge else before
        return Scenes(*(Scene(parse(one).settings) for one in (link, before)))

    def is_met_by(self, attempt: Link) -> bool:
        """Whether the challenge is met by `attempt`, the settings that the student changed.

        Changing one that is not among the controls is an error.
        """
        assert self.challenge is not None
        if forbidden := attempt.keys() - set(self.controls):
            raise InputError(f"It changes {min(forbidden)[:40]}, which is not among its controls.")
        for fault in parse(attempt).faults.values():
            raise InputError(fault)
        return self.challenge.met.holds(self.scenes({**self.scene, **attempt}))

    def challenge_faults(self) -> list[str]:
        """What the author should mend, though the step opens."""
        solution = self.challenge and self.challenge.solution
        faults = []
        if self.is_met_by({}):
            faults.append("The challenge is met before the student does anything.")
        if solution and not self.is_met_by(solution):
            faults.append("The challenge's solution does not meet it.")
        for key, text in (solution or {}).items():
            setting = BY_KEY[key]
            if isinstance(setting, Number) and setting.parse(text) not in setting.places:
                faults.append(f"Its solution has {key}={text}, which the control passes over.")
        return faults

    def right_choices(self, scenes: Scenes | None = None) -> list[int]:
        """The choices that come true, on the step's own scene unless others are given."""
        scenes = scenes or self.scenes(self.link(revealed=True))
        return [at for at, option in enumerate(self.choices) if option.condition.holds(scenes)]

    def answer(
        self, scenes: Scenes | None = None, write: Callable[[Option], str] = attrgetter("text")
    ) -> str:
        right = (f"“{write(self.choices[at])}”" for at in self.right_choices(scenes))
        return message("lesson.either").join(right) or message("lesson.no_answer")


@dataclass(frozen=True)
class Lesson:
    # From its file's name.
    name: str
    title: str
    summary: str
    steps: tuple[Step, ...]
    # Slips that do not stop a file of format 1 from opening.
    warnings: tuple[str, ...] = ()
    # The settings of its picture in the list, if they are not those of its first screen.
    picture_scene: Link | None = None
    is_assignment: bool = False

    @property
    def picture(self) -> str:
        """A small drawing of its first screen's data, as an image's address."""
        link, figure = self.steps[0].screen(self.screens[0][1])
        return thumbnail(figure or "glossary", parse(self.picture_scene or link).settings)

    @property
    def marked_steps(self) -> list[Step]:
        """Those that count in a student's progress. An assignment's work is kept apart."""
        if self.is_assignment:
            return []
        return [step for step in self.steps if step.choices or step.challenge]

    @property
    def tasks(self) -> list[Step]:
        return [step for step in self.steps if step.assigned]

    @property
    def screens(self) -> list[tuple[int, str]]:
        """Each screen's step, from 1, and its phase."""
        return [(at, phase) for at, step in enumerate(self.steps, 1) for phase in step.phases]
