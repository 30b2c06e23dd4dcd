"""What a click on a point does to the labels."""

import numpy as np

from gdssl_core.common.arrays import UNLABELLED
from gdssl_core.common.errors import InputError
from gdssl_core.scene import Scene
from gdssl_core.scene.setting_kinds import LabelEdits

# Keeps a link within the length that servers and chat programs accept.
MAX_EDITS = 500


def edit_label(scene: Scene, row: int, tool: str) -> LabelEdits:
    """The scene's edits after `tool` ("give", "remove" or "flip") is used on a row."""
    (found,) = np.nonzero(scene.split.train == row)
    if not len(found):
        raise InputError(f"Row {row} is not a training point.")
    point = found[0]
    label, truth = int(scene.labels[point]), int(scene.truth[point])
    if label == UNLABELLED and tool != "give":
        raise InputError(f"That point has no label to {tool}. Click one of the outlined points.")
    new = {"give": max(truth, 0), "remove": UNLABELLED, "flip": (label + 1) % scene.n_classes}[tool]
    if new == label:
        raise InputError("That point has its label already. Choose Remove or Flip to change it.")
    edits = dict(scene.settings.edits) | {row: new}
    if new == scene.changed(edits=()).labels[point]:
        del edits[row]
    if len(edits) > MAX_EDITS:
        raise InputError(f"A link holds {MAX_EDITS} edits. Raise the labels per class instead.")
    edited = tuple(sorted(edits.items()))
    if not scene.changed(edits=edited).has_two_classes:
        raise InputError("That would leave only one class with a label. Give another label first.")
    return edited
