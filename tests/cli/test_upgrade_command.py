"""`gdssl upgrade` on files of every format. tests/released runs it on recorded pickles."""

import gzip
import os
import pickle
import sys
from contextlib import contextmanager
from pathlib import Path

import joblib
import pytest
from numpy.testing import assert_array_equal
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from gdssl_core import LPDGL
from gdssl_core.cli import main, upgrade_command
from gdssl_core.common.errors import InputError
from gdssl_core.model.kernel import RbfFeatures
from tests.support import literal

X, _, _, Y = literal.two_views(0, n=36)


@pytest.fixture(scope="module")
def model():
    return LPDGL(calibrate=False).fit(X, Y)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "model.pkl"


@contextmanager
def old_paths():
    """Within it, LPDGL and its kernel are pickled under their paths of commit 91f3cbb."""
    with pytest.MonkeyPatch.context() as patch:
        for kind, old in (LPDGL, "gdssl_core.methods.shrunken"), (RbfFeatures, "gdssl_core.kernel"):
            patch.setitem(sys.modules, old, sys.modules[kind.__module__])
            patch.setattr(kind, "__module__", old)
        yield


def old_pickle(value, protocol=None):
    with old_paths():
        return pickle.dumps(value, protocol)


def upgrade(*paths):
    return main(["upgrade", *map(str, paths)])


def files_beside(path):
    return {one.name: one.read_bytes() for one in path.parent.iterdir()}


def assert_same_scores(loaded, model):
    assert_array_equal(loaded.decision_function(X), model.decision_function(X))


def assert_refused(path, capsys, reason):
    before = files_beside(path)
    assert upgrade(path) == 1
    assert f"{path} is unchanged. {reason}" in capsys.readouterr().err
    assert files_beside(path) == before


@pytest.mark.parametrize("protocol", range(6))
def test_a_pickle_opens_afterwards_and_keeps_its_protocol(path, model, protocol, capsys):
    path.write_bytes(original := old_pickle(model, protocol))
    with pytest.raises(ModuleNotFoundError, match=r"gdssl_core\.methods"):
        pickle.loads(original)
    assert upgrade(path) == 0
    assert capsys.readouterr().out == f"{path} is upgraded. The original is {path}.bak.\n"
    assert_same_scores(pickle.loads(path.read_bytes()), model)
    assert path.read_bytes()[:2] == original[:2]
    assert files_beside(path) == {"model.pkl": path.read_bytes(), "model.pkl.bak": original}
    assert "gdssl_core.kernel" not in sys.modules


@pytest.mark.parametrize("method", ["zlib", "gzip", "bz2", "xz", "lzma"])
def test_a_joblib_file_keeps_its_compression(path, model, method):
    with old_paths():
        joblib.dump(model, path, compress=(method, 3))
    first_byte = path.read_bytes()[0]
    assert upgrade(path) == 0
    assert path.read_bytes()[0] == first_byte
    assert_same_scores(joblib.load(path), model)


def test_a_joblib_file_can_still_be_mapped_into_memory(path, model):
    with old_paths():
        joblib.dump(model, path)
    assert upgrade(path) == 0
    loaded = joblib.load(path, mmap_mode="r")
    assert loaded.transductive_scores_.filename == str(path)
    assert_same_scores(loaded, model)


def test_a_compressed_pickle_stays_a_pickle(path, model):
    path.write_bytes(gzip.compress(old_pickle(model)))
    assert upgrade(path) == 0
    assert_same_scores(pickle.loads(gzip.decompress(path.read_bytes())), model)


@pytest.mark.parametrize("library", [pickle, joblib])
def test_estimators_are_found_inside_other_objects(path, model, library):
    steps = make_pipeline(StandardScaler(), LPDGL(calibrate=False))
    search = GridSearchCV(steps, {"lpdgl__ridge": [0.1, 1]}, cv=2).fit(X, Y)
    with old_paths(), path.open("wb") as file:
        library.dump({"search": search, "twice": [model, model], "note": "Lärm"}, file)
    assert upgrade(path) == 0
    with path.open("rb") as file:
        loaded = library.load(file)
    assert_same_scores(loaded["search"], search)
    assert_same_scores(loaded["twice"][0], model)
    assert loaded["twice"][0] is loaded["twice"][1]
    assert loaded["note"] == "Lärm"


@pytest.mark.parametrize("library", [pickle, joblib])
def test_every_object_that_was_dumped_to_one_file_is_kept(path, model, library):
    with old_paths(), path.open("wb") as file:
        for value in ("first", model, [3]):
            library.dump(value, file)
    assert upgrade(path) == 0
    with path.open("rb") as file:
        first, second, third = [library.load(file) for _ in range(3)]
    assert (first, third) == ("first", [3])
    assert_same_scores(second, model)


@pytest.mark.parametrize("dump", [pickle.dump, joblib.dump])
def test_a_current_file_is_left_alone(path, model, dump, capsys):
    with path.open("wb") as file:
        dump(model, file)
    before = files_beside(path)
    assert upgrade(path) == 0
    assert capsys.readouterr().out == f"{path} is already current.\n"
    assert files_beside(path) == before


@pytest.mark.parametrize(
    "content", [b"", b"x,y\n1,2\n", b"class,y\n", gzip.compress(b"a,b", mtime=0)]
)
def test_another_kind_of_file_is_refused(path, content, capsys):
    path.write_bytes(content)
    assert_refused(path, capsys, "It is not a pickle or a joblib file.")


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: content[:-500],
        lambda content: content + b"more",
        lambda content: gzip.compress(content)[:-20],
    ],
    ids=["cut short", "with a tail", "compressed and cut short"],
)
def test_a_damaged_file_is_refused(path, model, damage, capsys):
    path.write_bytes(damage(old_pickle(model)))
    assert_refused(path, capsys, "It is damaged")


@pytest.mark.parametrize("protocol", [0, 4])
def test_a_blank_line_at_the_end_does_no_harm(path, model, protocol):
    path.write_bytes(old_pickle(model, protocol) + b" \r\n")
    assert upgrade(path) == 0
    assert_same_scores(pickle.loads(path.read_bytes()), model)


def test_changed_line_endings_are_named(path, model, capsys):
    path.write_bytes(old_pickle(model, 0).replace(b"\n", b"\r\n"))
    assert_refused(path, capsys, "It is damaged: its line endings were changed")


def test_a_missing_module_is_named(path, capsys):
    path.write_bytes(b"cmy_features\nCleaner\n.")
    assert_refused(path, capsys, "It needs a module (No module named 'my_features').")


def test_a_programs_own_class_is_upgraded_from_that_program(path, model, monkeypatch, capsys):
    cleaner = type("Cleaner", (), {"__module__": "__main__"})
    with monkeypatch.context() as patch:
        patch.setattr("__main__.Cleaner", cleaner, raising=False)
        path.write_bytes(old_pickle([cleaner(), model]))
    assert_refused(path, capsys, "It needs a class or a function of the program that saved it")
    monkeypatch.setattr("__main__.Cleaner", cleaner, raising=False)
    assert upgrade(path) == 0
    assert isinstance(pickle.loads(path.read_bytes())[0], cleaner)


def test_one_bad_file_does_not_stop_the_others(path, model, capsys):
    path.write_bytes(old_pickle(model))
    assert upgrade(path.with_name("absent.pkl"), path.parent, path) == 1
    told = capsys.readouterr()
    assert told.err.count("is unchanged. Cannot read it") == 2
    assert f"{path} is upgraded" in told.out


def test_an_earlier_backup_is_kept(path, model):
    path.write_bytes(original := old_pickle(model))
    Path(f"{path}.bak").write_bytes(b"earlier")
    assert upgrade(path) == 0
    assert Path(f"{path}.bak").read_bytes() == b"earlier"
    assert Path(f"{path}.bak2").read_bytes() == original


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_a_private_file_and_its_backup_stay_private(path, model):
    path.write_bytes(old_pickle(model))
    path.chmod(0o600)
    assert upgrade(path) == 0
    assert [one.stat().st_mode & 0o777 for one in path.parent.iterdir()] == [0o600, 0o600]


def test_a_file_is_not_replaced_without_its_backup(path, model, monkeypatch, capsys):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path.write_bytes(old_pickle(model))
    monkeypatch.setattr(os, "fsync", full_disk)
    assert_refused(path, capsys, f"Cannot write its backup {path}.bak: No space left on device.")


def test_a_failed_write_leaves_the_original(path, model, monkeypatch, capsys):
    def fail(*_):
        raise InputError("Cannot write it.")

    path.write_bytes(original := old_pickle(model))
    monkeypatch.setattr(upgrade_command, "write_file", fail)
    assert upgrade(path) == 1
    assert f"{path} is unchanged. Cannot write it." in capsys.readouterr().err
    assert path.read_bytes() == original


def test_the_help_says_that_a_pickle_runs_code(capsys):
    with pytest.raises(SystemExit):
        main(["upgrade", "--help"])
    assert "Loading a pickle runs the code in it" in " ".join(capsys.readouterr().out.split())
