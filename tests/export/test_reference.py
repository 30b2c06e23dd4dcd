"""Every public name has its parameters and a working example, and the site's reference has it."""

import doctest
import inspect
import re

import pytest

from gdssl_core.common.paths import APP_FOLDER
from gdssl_core.export.site.reference import PUBLIC, documented, reference_page

ENTRIES = documented()


def methods_of(entry):
    return {
        name: method
        for name, method in inspect.getmembers(entry, inspect.isfunction)
        if method.__module__.startswith("gdssl_core") and not name.startswith("_") and name != "of"
    }


def described(entry):
    """The names that head an item under Parameters."""
    section = re.search(r"Parameters\n-+\n(.*?)(\n\n|$)", inspect.getdoc(entry) or "", re.S)
    heads = re.findall(r"^\**(\w[\w, ]*)", section[1], re.M) if section else []
    return {name for head in heads for name in re.findall(r"\w+", head)}


@pytest.mark.parametrize("name", PUBLIC)
def test_its_example_runs_as_printed(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example = doctest.DocTestParser().get_doctest(inspect.getdoc(ENTRIES[name]), {}, name, None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example)
    assert not failed
    assert tried > 1


@pytest.mark.parametrize("name", PUBLIC)
def test_every_parameter_is_described_and_no_other(name):
    entry = ENTRIES[name]
    callables = methods_of(entry) if inspect.isclass(entry) else {}
    if inspect.isfunction(entry) or inspect.isfunction(entry.__init__):
        callables[name] = entry
    callables.pop("get_n_splits", None)
    for called, one in callables.items():
        taken = inspect.signature(one).parameters.keys() - {"self"}
        assert described(one) == taken, called


@pytest.mark.slow
def test_the_page_has_every_name_with_its_methods_and_nothing_of_this_computer():
    page = reference_page()
    anchors = set(re.findall(r'id="([\w.]+)"', page))
    assert anchors >= {*ENTRIES, "GDSSL.fit", "GDSSL.predict_proba", "Exploration.save"}
    assert "SVMPlus.predict_proba" not in anchors
    assert str(APP_FOLDER) not in page
    assert not re.search(r'(src|<link[^>]*href)="https?:', page)


def test_the_examples_in_the_librarys_guide_run_in_order():
    guide = (APP_FOLDER / "docs/library.md").read_text(encoding="utf-8")
    names = {}
    exec("".join(re.findall(r"```python\n(.*?)```", guide, re.DOTALL)), names)
    assert names["search"].best_score_ > 0.7
    assert names["grid"].test_accuracy.shape == (2, 2)


def test_the_examples_in_the_neural_guide_run_in_order():
    guide = (APP_FOLDER / "docs/neural.md").read_text(encoding="utf-8")
    names = {}
    exec("".join(re.findall(r"```python\n(.*?)```", guide, re.DOTALL)), names)
    assert names["model"].score(names["data"].X_test, names["data"].y_test) > 0.9
