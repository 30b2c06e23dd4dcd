"""Panels of a scene's training points, from which most viewers are made."""

from typing import Any

import numpy as np

from gdssl_core.common.arrays import Codes, Matrix
from gdssl_core.figures.layouts import dataset_layouts, furthest
from gdssl_core.figures.style import ROLES
from gdssl_core.figures.viewers.content import Panel, Viewer
from gdssl_core.scene import Scene

# The colour scale for how much label has arrived runs over this many powers of ten.
DECADES_OF_LABEL = 3
LABEL_KEY = (f"label arrived: {10.0**-DECADES_OF_LABEL:.1%}", "100%")


def label_strengths(arrived: Matrix) -> Matrix:
    return 1 + np.log10(np.maximum(arrived, 1e-30)) / DECADES_OF_LABEL


class PanelMaker:
    """Lays a scene's training points out, as the teacher or as the learner sees them."""

    def __init__(self, scene: Scene, *, original: bool = True) -> None:
        self.scene = scene
        self.teacher_layout, self.learner_layout = dataset_layouts(scene.dataset, original=original)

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
        pending = furthest(self.teacher_layout.pending, self.learner_layout.pending)
        return Viewer(panels, scene.dataset.class_names, *points, pending=pending, **options)
