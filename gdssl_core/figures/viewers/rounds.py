"""Self-training, co-training and the two low-density methods, played round by round."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from gdssl_core.common.arrays import UNLABELLED, Codes, Matrix
from gdssl_core.figures.layouts import principal_plane
from gdssl_core.figures.regions import Regions, sample_regions
from gdssl_core.figures.style import GREY
from gdssl_core.figures.viewers.content import Curve, Panel, Player, Viewer
from gdssl_core.figures.viewers.panels import PanelMaker
from gdssl_core.scene import Scene
from gdssl_core.scene.methods import METHODS
from gdssl_core.studies import scoring
from gdssl_core.studies.lecture.replay import (
    NEAR,
    Replay,
    distances_from_boundary,
    replay,
    wrong_guesses,
)
from gdssl_core.studies.verdicts import percent

HEIGHT = 180
REGION_CELLS = 90
WRONG_COLOUR = "#d93025"
VIEW_COLOURS = ("#44aa99", "#cc79a7")

Series = tuple[str, str, Sequence[float] | Matrix]


def _regions(scene: Scene, run: Replay, model: Any) -> Regions | None:
    if not scene.dataset.learner.is_planar:
        return None
    return sample_regions(
        lambda grid: np.array(list(model.staged_predict(grid))), run.features, REGION_CELLS
    )


def _panel(
    maker: PanelMaker, run: Replay, title: str, answers: Codes, model: Any, **more: Any
) -> Panel:
    scene = maker.scene
    final = run.answers[-1] if model is run.model else run.baseline_answers
    ending = "In the end, accuracy" if model is run.model else "Accuracy"
    note = f"{ending} on test points: {percent(scoring.score(scene, final).test)}"
    panel = maker.panel("learner", title, answers, note=note, **more)
    if regions := _regions(scene, run, model):
        # Regions are in the units that the model was fitted in.
        return replace(panel, regions=regions, positions=run.features[scene.split.train])
    return panel


def _baseline_panel(maker: PanelMaker, run: Replay) -> Panel:
    answers = run.baseline_answers[maker.scene.split.train]
    more = {"accent": GREY, "subtitle": "the same model, without the unlabelled points"}
    return _panel(maker, run, "Labels only", answers, run.baseline, **more)


def _accuracies(scene: Scene, answers: Any) -> list[float]:
    return [scoring.score(scene, one).test for one in answers]


def _accuracy_curve(scene: Scene, run: Replay, method: str, *others: Series) -> Curve:
    series: list[Series] = [
        ("labels only", GREY, _accuracies(scene, [run.baseline_answers]) * len(run.answers)),
        *others,
        (
            "both" if others else "with unlabelled",
            METHODS[method].colour,
            _accuracies(scene, run.answers),
        ),
    ]
    return Curve("Test accuracy:", "share", series)


def _guess_counts(scene: Scene, labels: Codes) -> tuple[Matrix, Matrix]:
    guessed = (labels != UNLABELLED) & scene.unlabelled
    return guessed.sum(axis=1), wrong_guesses(scene, labels).sum(axis=1)


def _guess_curve(scene: Scene, run: Replay) -> Curve:
    made, wrong = _guess_counts(scene, run.labels)
    series: list[Series] = [("adopted", GREY, made), ("wrong", WRONG_COLOUR, wrong)]
    return Curve("Guesses:", "linear", series[:1] if scene.dataset.partly_labelled else series)


def _new_guesses(scene: Scene, labels: Codes) -> list[str]:
    made, wrong = map(np.diff, _guess_counts(scene, labels))
    if scene.dataset.partly_labelled:
        return [f"{count}" for count in made]
    return [f"{count} ({bad} wrong)" for count, bad in zip(made, wrong, strict=True)]


def _rounds(
    maker: PanelMaker, panels: list[Panel], curves: list[Curve], notes: list[str]
) -> Viewer:
    steps = [str(number) for number in range(len(notes))]
    player = Player(steps, curves, notes, "round", start=len(steps) - 1)
    return maker.viewer(
        panels, height=HEIGHT, player=player, mark_wrong=True, no_answer="no guess yet"
    )


def self_training(scene: Scene) -> Viewer:
    maker, run, method = PanelMaker(scene), replay(scene, "self_training"), METHODS["self_training"]
    more = {"accent": method.colour, "subtitle": "the guesses that it has adopted as labels"}
    panel = _panel(maker, run, method.title, run.labels, run.model, **more)
    notes = [f"Guesses adopted in this round: {new}." for new in _new_guesses(scene, run.labels)]
    first = "It fits the given labels." if notes else "No guess passes the threshold. Lower it."
    curves = [_accuracy_curve(scene, run, "self_training"), _guess_curve(scene, run)]
    return _rounds(maker, [_baseline_panel(maker, run), panel], curves, [first, *notes])


def co_training(scene: Scene) -> Viewer:
    maker, run, train = PanelMaker(scene), replay(scene, "co_training"), scene.split.train
    model, panels, alone, lessons = run.model, [], [], []
    for view, (columns, colour) in enumerate(zip(model.views_, VIEW_COLOURS, strict=True)):
        received = np.where(model.taught_by_ == view, UNLABELLED, run.labels)
        rounds = (step.model.alone(view, run.features).argmax(axis=1) for step in model.history_)
        shares = _accuracies(scene, (model.classes_[answers] for answers in rounds))
        seen = run.features[train][:, columns]
        positions = principal_plane(seen)
        if len(columns) == 1:
            positions[:, 1] = np.ptp(seen) / 3 * np.random.default_rng(0).random(len(seen))
        panels.append(
            Panel(
                f"View {view + 1}: columns {columns[0] + 1} to {columns[-1] + 1}",
                positions,
                received,
                subtitle=f"the labels that view {2 - view} has taught it",
                note=f"On its own: {percent(shares[0])} at first, {percent(shares[-1])} in the end",
                method="PCA" if len(columns) > 1 else "one column, spread out",
                accent=colour,
            )
        )
        alone.append((f"view {view + 1}", colour, shares))
        lessons.append(_new_guesses(scene, received))
    notes = [
        f"Labels taught in this round: view 1 to view 2, {to_2}; view 2 to view 1, {to_1}."
        for to_1, to_2 in zip(*lessons, strict=True)
    ]
    baseline = _baseline_panel(maker, run)
    curves = [_accuracy_curve(scene, run, "co_training", *alone), _guess_curve(scene, run)]
    return _rounds(maker, [baseline, *panels], curves, ["Both fit the given labels.", *notes])


def low_density(scene: Scene, name: str) -> Viewer:
    maker, run, method, train = (
        PanelMaker(scene),
        replay(scene, name),
        METHODS[name],
        scene.split.train,
    )
    history = run.model.history_
    distances = np.array([distances_from_boundary(s.model(run.features[train])) for s in history])
    crowd = (distances < NEAR)[:, scene.unlabelled].sum(axis=1)
    more = {"accent": method.colour, "subtitle": "its answers as the weight rises"}
    panel = _panel(maker, run, method.title, run.answers[:, train], run.model, **more)
    curves = [
        _accuracy_curve(scene, run, name),
        Curve("Unlabelled points", "linear", [("near the boundary:", method.colour, crowd)]),
    ]
    steps = [f"{step.weight:g}" for step in history]
    return maker.viewer(
        [_baseline_panel(maker, run), replace(panel, strengths=distances / (3 * NEAR))],
        height=HEIGHT + 20,
        player=Player(steps, curves, unit="weight", start=len(steps) - 1),
        strength_key=("on the boundary", "far from it"),
        mark_wrong=True,
    )
