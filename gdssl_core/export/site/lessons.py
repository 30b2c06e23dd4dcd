"""Lessons for a site. Each screen is live, or replays stored results, or is marked as missing."""

import warnings
from collections.abc import Collection
from dataclasses import dataclass
from itertools import product

from gdssl_core.browser import capabilities
from gdssl_core.common.errors import InputError, UnreachedWarning
from gdssl_core.export.html.catalogue import stored_numbers
from gdssl_core.export.html.packed_files import Files
from gdssl_core.export.html.packs import Packs
from gdssl_core.export.site import published_data, replays
from gdssl_core.figures.blocks import Figure, stored_spec
from gdssl_core.figures.layouts import wait_for_layouts
from gdssl_core.figures.registry import FIGURES, chosen_figure, draw
from gdssl_core.figures.viewer.encoding import Spec
from gdssl_core.lessons.glossary import Term
from gdssl_core.lessons.steps import Lesson, Link, Step
from gdssl_core.lessons.texts import Template
from gdssl_core.scene import Scene
from gdssl_core.scene.links import parse

TEN_SEEDS = range(10)


def _texts(step: Step, phase: str) -> dict[str, Template]:
    if phase == "explain" and step.explanation:
        return {"text": step.explanation.text}
    texts = {"text": step.text} if phase != "reveal" else {}
    if phase != "ask":
        texts |= {"result": step.result, "why": step.why}
    if step.challenge:
        texts |= {"goal": step.challenge.goal, "hint": step.challenge.hint}
    return texts


def _names(step: Step, phase: str) -> set[str]:
    """The numbers that the screen quotes or tests."""
    conditions = []
    if phase == "reveal":
        conditions = [step.claims, *(option.condition for option in step.choices)]
    elif phase == "challenge" and step.challenge:
        conditions = [step.claims, step.challenge.met]
    quoted = (name for text in _texts(step, phase).values() for name in text.names)
    return {*quoted, *(name for condition in conditions for name in condition.names)}


@dataclass
class LessonWriter:
    files: Files
    packs: Packs
    # The downloaded data that may be published, and whether to wait for UMAP.
    included: Collection[str] = ()
    wait: bool = True

    def lesson(self, name: str, lesson: Lesson) -> Spec:
        """Writes the lesson's file, and gives its entry in the list of lessons."""
        steps = [
            self._step(step, f'Lesson {name}, step {number} ("{step.title}")')
            for number, step in enumerate(lesson.steps, 1)
        ]
        return {
            "name": name,
            "title": lesson.title,
            "summary": lesson.summary,
            "picture": self.files.add("picture", lesson.picture),
            "questions": [step.id for step in lesson.steps if step.choices],
            "challenges": [step.id for step in lesson.steps if step.challenge],
            "file": self.files.add("lesson", steps),
        }

    def _step(self, step: Step, place: str) -> Spec:
        spec: Spec = {
            "id": step.id,
            "title": step.title,
            "notes": step.notes,
            "scene": step.scene,
            "change": step.change,
            "choices": [[one.words.html, one.condition.comparisons] for one in step.choices],
            "claims": step.claims.comparisons,
            "met": step.challenge and step.challenge.met.comparisons,
            "screens": {},
        }
        faults = []
        for phase in step.phases:
            try:
                with warnings.catch_warnings(action="ignore", category=UnreachedWarning):
                    spec["screens"][phase] = self._screen(step, phase)
            except InputError as error:
                faults.append(str(error))
                spec["screens"][phase] = {"missing": True}
        if not faults and step.challenge:
            faults += step.challenge_faults()
        for fault in dict.fromkeys(faults):
            warnings.warn(f"{place}: {fault}", stacklevel=1)
        return spec

    def _figure(self, step: Step, name: str, link: Link) -> str:
        if not name:
            return ""
        settings = parse(link).settings
        if lacking := published_data.downloads_shown(name, settings) - {*self.included}:
            raise InputError(
                f"It shows the downloaded data {min(lacking)}, which a site holds only with "
                f"--include {min(lacking)}."
            )
        chosen = chosen_figure(name, step.scenes(link).now)
        if not FIGURES[chosen].blocks:
            raise InputError(f"Only the app can show the figure {name}. See docs/lessons.md.")
        return chosen

    def _stored_figure(self, name: str, scene: Scene) -> Figure:
        return draw(name, scene, wait=self.wait) if name else Figure([])

    def _screen(self, step: Step, phase: str) -> Spec:
        (link, name), names, free = step.screen(phase), _names(step, phase), step.free_on(phase)
        figure, scenes = self._figure(step, name, link), step.scenes(link)
        seen = set[Term]()
        spec: Spec = {
            "link": link,
            "figure": figure,
            "names": sorted(names),
            "controls": step.controls_on(phase),
        }
        if step.image and not figure:
            spec["image"] = step.image.html
        if phase in ("ask", "reveal"):
            spec["question"] = step.question.to_html(step.scenes(step.scene), seen)
        spec["texts"] = {
            role: text.to_html(seen=seen) for role, text in _texts(step, phase).items()
        }
        if phase == "challenge":
            spec["allowed"] = step.allowed
        if phase == "reveal":
            spec["right"] = step.right_choices()
        # Solving now finds any fault in the step, which a student should not be the first to meet.
        self._stored_figure(figure, scenes.now)
        stored_numbers(scenes, names)
        is_live = bool(figure and FIGURES[figure].live)
        if not (is_live and capabilities.is_live((scenes.now, scenes.before), free, names)):
            return spec | self._replay(step, phase, names)
        solution = step.challenge.solution if step.challenge and phase == "challenge" else {}
        for scene in (scenes.now, scenes.before, step.scenes({**link, **solution}).now):
            self.packs.want(scene, TEN_SEEDS if "seed" in free else ())
            if self.wait:
                wait_for_layouts(scene.dataset)
        return spec | {"free": free}

    def _replay(self, step: Step, phase: str, names: set[str]) -> Spec:
        (link, name), controls = step.screen(phase), step.controls_on(phase)
        if "edits" in controls or len(controls) > replays.MOST_CONTROLS:
            raise InputError(
                "The browser's solver does not cover this step, so its results are stored. That "
                f"allows at most {replays.MOST_CONTROLS} controls, and no label edits."
            )
        solution = {**link, **step.challenge.solution} if step.challenge else link
        lacking = {*published_data.VISITORS_OWN, *published_data.DOWNLOADED} - {*self.included}
        values = replays.control_values(controls, link, solution, lacking=lacking)

        def result(chosen: dict[str, str]) -> Spec:
            figure, scenes = self._figure(step, name, link | chosen), step.scenes(link | chosen)
            shown = stored_spec(self._stored_figure(figure, scenes.now))
            return shown | {"numbers": stored_numbers(scenes, names)}

        stored = {}
        for texts in product(*values.values()):
            try:
                content = result(dict(zip(values, texts, strict=True)))
            except InputError as error:
                content = {"error": str(error)}
            stored["&".join(texts)] = self.files.add("result", content)
        return {"free": controls, "values": values, "results": stored}
