"""The viewers of the pages that follow GDSSL step by step, from Start to Soft labels."""

import numpy as np

from gdssl_core.common.arrays import UNLABELLED, Graph
from gdssl_core.figures.style import ROLES
from gdssl_core.figures.viewers.content import Curve, Panel, Player, Softener, Viewer
from gdssl_core.figures.viewers.panels import LABEL_KEY, PanelMaker, label_strengths
from gdssl_core.model.graph import find_unreached
from gdssl_core.scene import Scene
from gdssl_core.scene.cached_pipeline import Fit
from gdssl_core.scene.setting_kinds import Number
from gdssl_core.scene.settings import TABLE
from gdssl_core.studies import scoring
from gdssl_core.studies.propagation_frames import (
    Frames,
    learner_graph_frames,
    record,
    teacher_frames,
)
from gdssl_core.studies.verdicts import percent

OPENING_STEP = 3
PREVIEW_FRAMES = 16


def given_labels(scene: Scene, sides: tuple[str, ...]) -> Viewer:
    """What is known before any method runs."""
    maker = PanelMaker(scene)
    panels = [maker.panel(side, side.title(), scene.labels) for side in sides]
    return maker.viewer(panels, no_answer="unlabelled")


def overview(scene: Scene) -> Viewer:
    maker, teacher = PanelMaker(scene), scene.teaching.answers
    known = not scene.dataset.partly_labelled

    def learner(title: str, fit: Fit, role: str) -> Panel:
        unlabelled, test = scoring.score(scene, fit.answers)
        on_test = f"{percent(test)} on new test points"
        return maker.panel(
            "learner",
            title,
            fit.answers[scene.split.train],
            figure=percent(unlabelled if known else test) if known or test >= 0 else "",
            note=f"Right on {percent(unlabelled)} of the unlabelled points, {on_test}"
            if known
            else f"Accuracy: {on_test}; unknown on the unlabelled ones",
            accent=ROLES[role].colour,
        )

    share = percent(scoring.score_unlabelled(scene, teacher))
    said = f"Right on {share} of the unlabelled points" if known else "Accuracy unknown"
    note = f"{said}. New points lack its view, so it can't answer them"
    panels = [
        learner("Learner alone", scene.alone, "alone"),
        maker.panel("teacher", "Teacher", teacher, figure=share if known else "", note=note),
        learner("Taught learner", scene.taught, "taught"),
    ]
    return maker.viewer(panels, height=300, mark_wrong=True)


def both_graphs(scene: Scene, *, original: bool = True) -> Viewer:
    maker = PanelMaker(scene, original=original)

    def panel(side: str, graph: Graph) -> Panel:
        edges, across, parts, unreached = scoring.summarise_graph(scene, graph)
        note = (
            f"{across:,} of {edges:,} edges cross classes ({percent(across / max(edges, 1), 1)}) · "
            f"{parts} component{'s' * int(parts != 1)} · {unreached} unreached"
        )
        classes = np.where(find_unreached(graph, scene.labels), UNLABELLED, scene.truth)
        title = f"The {side}'s graph"
        return maker.panel(side, title, classes, graph=graph, note=note, show_structure=True)

    panels = [panel("teacher", scene.teacher_graph), panel("learner", scene.learner_graph)]
    grey = "unreached, or class unknown" if scene.dataset.partly_labelled else "unreached"
    return maker.viewer(panels, height=350, no_answer=grey)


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
    maker, panels, accuracies, distances = PanelMaker(scene), [], [], []
    for side, (graph, recorded) in runs.items():
        frames = recorded.at_steps(steps)
        shares = [scoring.score_unlabelled(scene, answers) for answers in frames.answers]
        strengths = label_strengths(frames.arrived)
        note = f"{(~scene.unlabelled).sum()} labels · accuracy in the end: {percent(shares[-1])}"
        title = f"The {side}'s graph"
        panel = maker.panel(
            side, title, frames.answers, strengths=strengths, graph=graph, note=note
        )
        panels.append(panel)
        accuracies.append((side, panel.accent, shares))
        distances.append((side, panel.accent, frames.distances))
    curves = [
        Curve("Accuracy on unlabelled points:", "share", accuracies),
        Curve("Largest distance to the closed form:", "log", distances),
    ]
    return maker.viewer(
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
    maker, slider = PanelMaker(scene), TABLE["temperature"]
    assert isinstance(slider, Number)
    answers, graph = scene.teaching.answers, scene.teacher_graph
    return maker.viewer(
        [maker.panel("teacher", "The teacher's soft labels", answers, graph=graph)],
        height=290,
        softener=Softener(
            scene.teaching.scores, scene.settings.temperature, slider.low, slider.high
        ),
        strength_key=("undecided", "certain"),
        pickable=True,
        selected=selected,
    )
