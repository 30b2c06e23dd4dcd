"""Keeps the module paths of earlier releases importable, for users' programs and their pickles.

When you move a module, add its old path to the table. Nothing in this project imports one.
"""

from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import CodeType, ModuleType

PACKAGE = "gdssl_core"

# From an old path to the modules that now hold its contents, both within the package.
# A path below an old package moves with it, unless it has a line of its own.
MOVED = {
    "arrays": "common.arrays",
    "base": "estimators.base",
    "cache": "common.cache",
    "cli.export": "cli.export_command",
    "cli.features": "cli.features_command",
    "cli.fit": "cli.fit_command",
    "cli.progress_bar": "cli.progress_line",
    "cli.reproduce": "cli.reproduce_command",
    "cli.serve": "cli.serve_command",
    "compiled": "numerics.compiled",
    "datasets.classroom": "datasets.lecture_examples",
    "datasets.model": "datasets.structure",
    "errors": "common.errors",
    "experiments": "studies",
    "experiments.grid": "model.grid",
    "experiments.label_edits": "scene.label_edits",
    "experiments.propagation": "studies.propagation_frames",
    "experiments.report": "studies.verdicts studies.scoring",
    "experiments.splits": "scene.sampling common.splits",
    "experiments.sweeps": "estimators.sweeps",
    "export.links": "export.addresses",
    "export.page": "export.html_page",
    "export.tables": "export.csv_files",
    "figures.comparisons": "figures.charts.methods_compared",
    "figures.points": "figures.charts.points",
    "figures.scene_viewers": "figures.viewers.explorer",
    "figures.scores": "figures.charts.scores",
    "figures.sensitivity": "figures.charts.sensitivity_curves",
    "figures.viewer": "figures.viewers.encoding figures.viewers.content",
    "graph": "model.graph",
    "images": "datasets.images",
    "images.networks": "datasets.images.pretrained",
    "kernel": "model.kernel",
    "labels": "common.labels",
    "layouts": "figures.layouts",
    "layouts.embed": "figures.layouts.umap_process",
    "learner": "model.learner",
    "lecture": "studies.lecture",
    "lecture.all_methods": "studies.lecture.label_counts",
    "lecture.rules": "studies.lecture.seed_rules",
    "lecture.viewers": "figures.viewers.rounds",
    "lessons.model": "lessons.steps",
    "lessons.reader": "lessons.file_format",
    "lessons.shelf": "lessons.catalogue",
    "loading": "scene.loading",
    "methods": "estimators",
    "methods.beyond": "scene.methods",
    "methods.entropy": "estimators.entropy_regularized",
    "methods.entry": "scene.methods",
    "methods.lecture": "scene.methods",
    "methods.paper": "scene.methods",
    "methods.propagation": "estimators.graph_propagation",
    "methods.registry": "scene.methods",
    "methods.shrunken": "estimators.relish_lpdgl",
    "neighbours": "numerics.neighbours",
    "own": "datasets.readers",
    "own.arrays": "datasets.readers.array_files",
    "own.classes": "datasets.readers.label_column",
    "own.edges": "datasets.readers.edge_lists",
    "own.finished": "datasets.readers.two_view_npz",
    "own.outline": "datasets.readers.table_bounds",
    "own.values": "datasets.readers.cell_values",
    "paper": "studies.paper",
    "paper.published": "studies.paper.printed_tables",
    "paper.tables": "studies.paper.recomputed_tables",
    "paths": "common.paths",
    "progress": "common.progress",
    "settings": "scene.links scene.settings",
    "settings.kinds": "scene.setting_kinds",
    "settings.table": "scene.settings",
    "soft_labels": "model.soft_labels",
    "solvers": "numerics.solvers",
    "teacher": "model.harmonic_function",
    "teachers": "model.teachers",
    "trust": "model.trust",
    "trust.dial": "studies.teacher_quality",
    "trust.estimator": "estimators.gdssl_cv",
    "validation": "common.validation",
}


def new_homes(path: str) -> list[str]:
    """The modules that an old path stands for. There are none if it is no old path."""
    package, _, inner = path.partition(".")
    if package != PACKAGE:
        return []
    if inner in MOVED:
        return [f"{PACKAGE}.{home}" for home in MOVED[inner].split()]
    parent, _, name = path.rpartition(".")
    beside = (f"{home}.{name}" for home in new_homes(parent) if _is_package(home))
    return [home for home in beside if find_spec(home)]


def _is_package(path: str) -> bool:
    spec = find_spec(path)
    return spec is not None and spec.submodule_search_locations is not None


def submodule(package: str, name: str) -> ModuleType:
    """Lets `gdssl_core.errors.InputError` work after a plain `import gdssl_core`."""
    if not new_homes(f"{package}.{name}"):
        raise AttributeError(f"module {package!r} has no attribute {name!r}")
    return import_module(f"{package}.{name}")


class Forwarder(MetaPathFinder, Loader):
    """Python asks it for a module that has no file. It answers with a copy of the new homes."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not (homes := new_homes(name)):
            return None
        has_children = any(f"{PACKAGE}.{old}".startswith(f"{name}.") for old in MOVED)
        return ModuleSpec(name, self, is_package=has_children or _is_package(homes[0]))

    def exec_module(self, module: ModuleType) -> None:
        for home in map(import_module, new_homes(module.__name__)):
            public = {name: one for name, one in vars(home).items() if not name.startswith("_")}
            vars(module).update(public)
        vars(module)["__getattr__"] = partial(submodule, module.__name__)

    def get_code(self, name: str) -> CodeType:
        """Lets `python -m` run an old path."""
        command = f"import runpy; runpy.run_module({new_homes(name)[0]!r}, run_name='__main__')"
        return compile(command, name, "exec")
