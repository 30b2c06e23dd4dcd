"""What a click on a point does to the labels, and how the edits follow a changed drawing."""

from collections import defaultdict

import numpy as np

from gdssl_core.common.arrays import UNLABELLED
from gdssl_core.common.errors import InputError
from gdssl_core.common.splits import stratified_split
from gdssl_core.common.wording import message
from gdssl_core.datasets import drawing
from gdssl_core.scene import Scene
from gdssl_core.scene.setting_kinds import LabelEdits
from gdssl_core.scene.settings import Settings

# Keeps a link within the length that servers and chat programs accept.
MAX_EDITS = 500


def edit_label(scene: Scene, row: int, tool: str) -> LabelEdits:
    """The scene's edits after `tool` ("give", "remove" or "flip") is used on a row."""
    # The click came before the picture knew of this tool, which edits nothing.
    if tool == "trace":
        return scene.settings.edits
    (found,) = np.nonzero(scene.split.train == row)
    if not len(found):
        raise InputError(f"Row {row + 1} is not a training point.")
    point = found[0]
    label, truth = int(scene.labels[point]), int(scene.truth[point])
    if label == UNLABELLED and tool != "give":
        raise InputError(message("edit.no_label", tool=tool))
    new = {"give": max(truth, 0), "remove": UNLABELLED, "flip": (label + 1) % scene.n_classes}[tool]
    if new == label:
        raise InputError(message("edit.has_label"))
    edits = dict(scene.settings.edits) | {row: new}
    if new == scene.changed(edits=()).labels[point]:
        del edits[row]
    if len(edits) > MAX_EDITS:
        raise InputError(message("edit.too_many", most=MAX_EDITS))
    edited = tuple(edits.items())
    if not scene.changed(edits=edited).has_two_classes:
        raise InputError(message("edit.one_class"))
    return edited


def redraw(settings: Settings, dots: list[drawing.Dot]) -> tuple[str, LabelEdits]:
    """The new drawing as text, and the label edits of those points that are still in it."""
    before = drawing.decode(settings.drawing)
    old_classes, classes = (sorted({dot.code for dot in these}) for these in (before, dots))
    rows_at = defaultdict(list)
    for row, dot in enumerate(dots):
        rows_at[dot[:3]].append(row)
    edits = {}
    for row, code in settings.edits:
        if row < len(before) and code < len(old_classes) and (rows := rows_at[before[row][:3]]):
            if code == UNLABELLED:
                edits[rows.pop(0)] = code
            elif old_classes[code] in classes:
                edits[rows.pop(0)] = classes.index(old_classes[code])
    if edits:
        dots, edits = _out_of_the_test_rows(dots, edits, settings)
    return drawing.encode(dots), tuple(edits.items())


def _out_of_the_test_rows(
    dots: list[drawing.Dot], edits: dict[int, int], settings: Settings
) -> tuple[list[drawing.Dot], dict[int, int]]:
    """Swaps the row of each edited test point with that of a training point of its class.

    One more point changes the split, which goes by rows, and an edit has no effect on a test point.
    """
    dots, edits = list(dots), dict(edits)
    truth = np.unique([dot.code for dot in dots], return_inverse=True)[1]
    split = stratified_split(truth, settings.test_share, settings.seed)
    for row in sorted(edits.keys() & set(split.test.tolist())):
        free = (int(other) for other in split.train if other not in edits)
        other = next((other for other in free if truth[other] == truth[row]), row)
        dots[row], dots[other] = dots[other], dots[row]
        edits[other] = edits.pop(row)
    return dots, edits
