import ast
import runpy
from importlib import import_module
from unittest import mock

import pytest

import gdssl_core
from gdssl_core.common.paths import APP_FOLDER
from gdssl_core.old_paths import MOVED, Forwarder, new_homes


@pytest.mark.parametrize("old", MOVED)
def test_an_old_path_is_forwarded_and_hides_behind_no_real_module(old):
    assert isinstance(import_module(f"gdssl_core.{old}").__loader__, Forwarder)


def test_an_old_path_gives_the_very_objects_of_its_new_home():
    names = {}
    exec("from gdssl_core.errors import *\nfrom gdssl_core.methods import svm_plus", names)
    assert names["InputError"] is gdssl_core.common.errors.InputError
    assert names["svm_plus"].SVMPlus is gdssl_core.SVMPlus
    assert gdssl_core.trust.estimator.GDSSLCV is gdssl_core.GDSSLCV


@pytest.mark.parametrize("path", ["nothing", "methods.nothing", "errors.nothing"])
def test_a_path_that_never_was_fails_as_usual(path):
    with pytest.raises(ModuleNotFoundError):
        import_module(f"gdssl_core.{path}")
    assert not hasattr(gdssl_core, "nothing")


def test_an_old_path_runs_as_a_command():
    run = runpy.run_module
    with mock.patch.object(runpy, "run_module") as forwarded:
        run("gdssl_core.layouts.ship")
    forwarded.assert_called_once_with("gdssl_core.figures.layouts.ship", run_name="__main__")


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (one.name for one in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module or ""
            yield from (f"{node.module}.{one.name}" for one in node.names)


def test_the_source_imports_no_old_path():
    for path in [*APP_FOLDER.glob("pages/**/*.py"), *APP_FOLDER.glob("gdssl_core/**/*.py")]:
        assert not any(map(new_homes, imported_by(path))), path


def test_no_layer_imports_a_name_that_the_top_package_exports():
    """Those come from every layer, by lazy imports that import-linter cannot follow."""
    exported = {f"gdssl_core.{name}" for name in gdssl_core.__all__}
    for path in APP_FOLDER.glob("gdssl_core/*/**/*.py"):
        assert exported.isdisjoint(imported_by(path)), path
