"""The viewer's input for each page of the pipeline."""

from typing import Any

import numpy as np

from gdssl_core.arrays import UNLABELLED, Codes, Graph, Matrix
from gdssl_core.experiments import report
from gdssl_core.experiments.propagation import Frames, learner_graph_frames, record, teacher_frames
from gdssl_core.experiments.report import percent
from gdssl_core.figures.style import ROLES
from gdssl_core.figures.viewer import Curve, Panel, Player, Softener, Viewer
from gdssl_core.graph import find_unreached
from gdssl_core.layouts import dataset_layouts
from gdssl_core.scene import Fit, Scene
from gdssl_core.settings import TABLE
from gdssl_core.settings.kinds import Number

# The colour scale for how much label has arrived runs over this many powers of ten.
DECADES_OF_LABEL = 3
LABEL_KEY = (f"label arrived: {10.0**-DECADES_OF_LABEL:.1%}", "100%")
OPENING_STEP = 3
PREVIEW_FRAMES = 16


def label_strengths(arrived: Matrix) -> Matrix:
    return 1 + np.log10(np.maximum(arrived, 1e-30)) / DECADES_OF_LABEL


class Stage:
    """Lays a scene's training points out, as the teacher or as the learner sees them."""

    def __init__(self, scene: Scene, *, as_is: bool = True) -> None:
        self.scene = scene
        self.teacher_layout, self.learner_layout = dataset_layouts(scene.dataset, as_is=as_is)

    def panel(self, side: str, title: str, answers: Codes, **options: Any) -> Panel:
        scene, dataset = self.scene, self.scene.dataset
        layout, view, rows, role = {
            "teacher": (self.teacher_layout, dataset.teacher, scene.teacher_rows, "teacher"),
            "learner": (self.learner_layout, dataset.learner, scene.split.train, "taught"),
        }[side]
        usual: dict[str, Any] = {
            "subtitle": f"sees {view.description}",
            "images": None if view.images is None else view.images[rows],
            "method": layout.method,
            "accent": ROLES[role].colour,
        }
        return Panel(title, layout.positions[rows], answers, **usual | options)

    def viewer(self, panels: list[Panel], **options: Any) -> Viewer:
        scene = self.scene
        points = scene.split.train, scene.truth, scene.labels
        pending = self.teacher_layout.pending or self.learner_layout.pending
        return Viewer(panels, scene.dataset.class_names, *points, pending=pending, **options)


def given_labels(scene: Scene, sides: tuple[str, ...]) -> Viewer:
    """What is known before any method runs."""
    stage = Stage(scene)
    panels = [stage.panel(side, side.title(), scene.labels) for side in sides]
    return stage.viewer(panels, no_answer="unlabelled")


def overview(scene: Scene) -> Viewer:
    stage, teacher = Stage(scene), scene.teaching.answers
    known = not scene.dataset.partly_labelled

    def learner(title: str, fit: Fit, role: str) -> Panel:
        unlabelled, test = report.score(scene, fit.answers)
        on_test = f"{percent(test)} on new test points"
        return stage.panel(
            "learner",
            title,
            fit.answers[scene.split.train],
            figure=percent(unlabelled if known else test) if known or test >= 0 else "",
            note=f"Right on {percent(unlabelled)} of the unlabelled points, {on_test}"
            if known
            else f"Accuracy: {on_test}; unknown on the unlabelled ones",
            accent=ROLES[role].colour,
        )

    share = percent(report.score_unlabelled(scene, teacher))
    said = f"Right on {share} of the unlabelled points" if known else "Accuracy unknown"
    note = f"{said}. New points lack its view, so it can't answer them"
    panels = [
        learner("Learner alone", scene.alone, "alone"),
        stage.panel("teacher", "Teacher", teacher, figure=share if known else "", note=note),
        learner("Taught learner", scene.taught, "taught"),
    ]
    return stage.viewer(panels, height=300, mark_wrong=True)


def both_graphs(scene: Scene, *, as_is: bool = True) -> Viewer:
    stage = Stage(scene, as_is=as_is)

    def panel(side: str, graph: Graph) -> Panel:
        edges, across, parts, unreached = report.summarise_graph(scene, graph)
        note = (
            f"{across:,} of {edges:,} edges cross classes ({percent(across / max(edges, 1), 1)}) · "
            f"{parts} component{'s' * int(parts != 1)} · {unreached} unreached"
        )
        classes = np.where(find_unreached(graph, scene.labels), UNLABELLED, scene.truth)
        title = f"The {side}'s graph"
        return stage.panel(side, title, classes, graph=graph, note=note, show_structure=True)

    panels = [panel("teacher", scene.teacher_graph), panel("learner", scene.learner_graph)]
    grey = "unreached, or class unknown" if scene.dataset.partly_labelled else "unreached"
    return stage.viewer(panels, height=350, no_answer=grey)


def propagation(scene: Scene, *, with_learner: bool = False, preview: bool = False) -> Viewer:
    """A preview has only the first frames and the closed form, which take far less time."""
    sides = {"teacher": (scene.teacher_graph, scene.teaching, teacher_frames)}
    if with_learner:
        sides["learner"] = scene.learner_graph, scene.unprivileged_teaching, learner_graph_frames
    runs: dict[str, tuple[Graph, Frames]] = {}
    for side, (graph, teaching, in_full) in sides.items():
        if preview:
            rule = scene.settings.teacher
            runs[side] = graph, record(rule, graph, scene.labels, teaching, PREVIEW_FRAMES)
        else:
            runs[side] = graph, in_full(scene)
    steps = max((frames.steps for _, frames in runs.values()), key=len)
    stage, panels, accuracies, distances = Stage(scene), [], [], []
    for side, (graph, recorded) in runs.items():
        frames = recorded.at_steps(steps)
        shares = [report.score_unlabelled(scene, answers) for answers in frames.answers]
        strengths = label_strengths(frames.arrived)
        note = f"{(~scene.unlabelled).sum()} labels · accuracy in the end: {percent(shares[-1])}"
        title = f"The {side}'s graph"
        panel = stage.panel(
            side, title, frames.answers, strengths=strengths, graph=graph, note=note
        )
        panels.append(panel)
        accuracies.append((side, panel.accent, shares))
        distances.append((side, panel.accent, frames.distances))
    curves = [
        Curve("Accuracy on unlabelled points:", "share", accuracies),
        Curve("Largest distance to the closed form:", "log", distances),
    ]
    return stage.viewer(
        panels,
        height=235 if with_learner else 335,
        player=Player(
            [*(f"{step:,}" for step in steps), "∞"], curves, start=OPENING_STEP, preview=preview
        ),
        strength_key=LABEL_KEY,
        no_answer="no label yet",
        pickable=True,
    )


def soft_labels(scene: Scene, selected: int | None = None) -> Viewer:
    stage, slider = Stage(scene), TABLE["temperature"]
    assert isinstance(slider, Number)
    answers, graph = scene.teaching.answers, scene.teacher_graph
    return stage.viewer(
        [stage.panel("teacher", "The teacher's soft labels", answers, graph=graph)],
        height=290,
        softener=Softener(
            scene.teaching.scores, scene.settings.temperature, slider.low, slider.high
        ),
        strength_key=("undecided", "certain"),
        pickable=True,
        selected=selected,
    )
