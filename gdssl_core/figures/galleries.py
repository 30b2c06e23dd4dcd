"""Figures that show a scene's examples themselves: as images, points in a plane or table rows."""

from gdssl_core.common.arrays import Indices
from gdssl_core.common.wording import counted
from gdssl_core.datasets.structure import View, examples_by_class
from gdssl_core.figures.blocks import Block, GalleryBlock, TableBlock
from gdssl_core.figures.charts import points
from gdssl_core.figures.charts.parts import plain
from gdssl_core.figures.viewer.panels import seen_by
from gdssl_core.scene import Scene

EXAMPLES, TABLE_COLUMNS = 16, 30


def _examples(scene: Scene, side: str, seen: View, rows: Indices) -> Block:
    names, chosen = scene.dataset.class_names, examples_by_class(scene.truth, EXAMPLES)
    classes = [names[code] for code in scene.truth[chosen]]
    title = f"The {side} sees {seen_by(scene, side)}"
    if seen.images is not None:
        return GalleryBlock(title, seen.images[rows[chosen]], classes)
    if seen.is_planar:
        shown = seen.features[rows]
        traces = points.class_traces(shown, scene.truth, names, size=6, opacity=0.7)
        traces += points.label_traces(shown, scene.labels, names)
        return points.plane(traces, plain(title), seen.columns, 280)
    values = seen.features[rows[chosen], :TABLE_COLUMNS]
    headings = (seen.columns or range(TABLE_COLUMNS))[: values.shape[1]]
    lines = [
        [name, *(f"{value:.2f}" for value in row)]
        for name, row in zip(classes, values.tolist(), strict=True)
    ]
    title += f": {counted(seen.features.shape[1], 'feature')}"
    return TableBlock([["class", *headings], *lines], "unwrapped", title)


def examples(scene: Scene) -> list[Block]:
    """Some examples, as the teacher and as the learner see them."""
    return [
        _examples(scene, "teacher", scene.dataset.teacher, scene.teacher_rows),
        _examples(scene, "learner", scene.dataset.learner, scene.split.train),
    ]
