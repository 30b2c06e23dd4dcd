"""Figures that show a scene's examples themselves: as images, points in a plane or table rows."""

from gdssl_core.common.arrays import Indices
from gdssl_core.common.wording import counted
from gdssl_core.datasets.structure import View, examples_by_class
from gdssl_core.figures.blocks import Block, GalleryBlock, TableBlock
from gdssl_core.figures.charts import points
from gdssl_core.figures.charts.parts import plain
from gdssl_core.figures.short_names import short_names
from gdssl_core.figures.viewer.panels import seen_by
from gdssl_core.scene import Scene
from gdssl_core.studies import scoring

EXAMPLES, TABLE_COLUMNS = 16, 30
CHANGED_IMAGES, CHANGED_ROWS = 9, 500
# Two names stand side by side in half a page.
LONGEST_NAME = 24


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


def _changed_points(scene: Scene, rows: Indices, verb: str) -> Block:
    names, images = (
        short_names(scene.dataset.class_names, LONGEST_NAME),
        scene.dataset.learner.images,
    )
    shown = rows[: CHANGED_ROWS if images is None else CHANGED_IMAGES]
    title = f"Teaching {verb} {counted(len(rows), 'test point')}"
    if len(shown) < len(rows):
        title += ", such as these"
    before, after = ([names[c] for c in fit.answers[shown]] for fit in (scene.alone, scene.taught))
    if images is None:
        lines = zip((shown + 1).tolist(), before, after, strict=True)
        return TableBlock([("row", "answer alone", "answer when taught"), *lines], title=title)
    captions = [f"{old} → {new}" for old, new in zip(before, after, strict=True)]
    return GalleryBlock(f"{title} (answer alone → when taught)", images[shown], captions, across=3)


def changes(scene: Scene) -> list[Block]:
    """The test points that teaching fixed, and those that it broke."""
    fixed, broken = scoring.fixed_and_broken(scene)
    return [_changed_points(scene, fixed, "fixed"), _changed_points(scene, broken, "broke")]
