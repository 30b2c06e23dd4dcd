"""The By hand page's graph, whose nodes can be dragged, with the learner's line or walkers."""

import numpy as np

from gdssl_core.common.wording import message
from gdssl_core.figures.blocks import Block, TableBlock
from gdssl_core.figures.regions import sample_regions
from gdssl_core.figures.style import ROLES
from gdssl_core.figures.viewer.content import Callout, Panel, Viewer, Walks
from gdssl_core.scene import Scene
from gdssl_core.scene.small_graph import CLASS_NAMES, HIGHEST
from gdssl_core.studies import by_hand
from gdssl_core.studies.working import number


def _names(run: by_hand.WorkedExample) -> list[Callout]:
    return [
        Callout((x, y), f"{name} ({x:g}, {y:g})", above=True)
        for name, (x, y) in zip(run.names, run.points, strict=True)
    ]


def _table(scene: Scene) -> TableBlock:
    stage = by_hand.stages(by_hand.work(scene.settings))[scene.settings.hand_stage]
    return TableBlock(stage.table, "numbers")


def graph(scene: Scene) -> Viewer:
    run = by_hand.work(scene.settings)
    corners = np.array([[0, 0], [HIGHEST, HIGHEST]])
    regions = sample_regions(
        lambda grid: run.learners_scores(grid).round(9).argmax(axis=1), corners
    )
    panel = Panel(
        "The graph, and the learner's line",
        run.points,
        run.teachers_answers,
        graph=run.graph,
        regions=regions,
        subtitle="Each node has the colour of the teacher's answer",
        callouts=_names(run),
        accent=ROLES["teacher"].colour,
    )
    rows = np.arange(len(run.labels))
    known = rows, run.labels, run.labels
    return Viewer(
        [panel], CLASS_NAMES, *known, no_answer="no answer", pickable=True, draggable=True
    )


def graph_and_table(scene: Scene) -> list[Block]:
    """The graph beside the numbers of one stage of the working."""
    return [graph(scene), _table(scene)]


def bare_graph(scene: Scene) -> Viewer:
    """For an exercise: the edges and the given labels, with no answer. Its nodes stay put."""
    run = by_hand.work(scene.settings)
    names, accent = _names(run), ROLES["teacher"].colour
    panel = Panel(
        "The graph", run.points, run.labels, graph=run.graph, callouts=names, accent=accent
    )
    known = np.arange(len(run.labels)), run.labels, run.labels
    return Viewer([panel], CLASS_NAMES, *known, no_answer="unlabelled")


def bare_graph_and_table(scene: Scene) -> list[Block]:
    return [bare_graph(scene), _table(scene)]


def _voltage(run: by_hand.WorkedExample, node: int) -> str:
    if run.unreached[node]:
        return message("by_hand.no_voltage", node=run.names[node])
    return message("by_hand.voltage", node=run.names[node], volts=number(run.scores[node, 0]))


def walks(scene: Scene) -> Viewer:
    run = by_hand.work(scene.settings)
    rows = np.arange(len(run.labels))
    voltages = [_voltage(run, node) for node in range(len(rows))]
    panel = Panel(
        "Random walks on the graph",
        run.points,
        run.teachers_answers,
        graph=run.graph,
        note="V is for volts. In a circuit with weights as conductances, and labels A at 1 V and "
        "B at 0, each voltage is F(A).",
        callouts=[
            Callout(place, text, above=True)
            for place, text in zip(run.points, voltages, strict=True)
        ],
        accent=ROLES["teacher"].colour,
    )
    numbers = run.graph.toarray().tolist(), run.scores.tolist(), run.unreached.tolist()
    return Viewer(
        [panel],
        CLASS_NAMES,
        rows,
        run.labels,
        run.labels,
        walks=Walks(*numbers, scene.settings.seed),
        no_answer="no answer",
        pickable=True,
        draggable=True,
        selected=run.walk_start,
        captions=voltages,
    )
