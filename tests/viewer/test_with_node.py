"""Runs the viewer's unit tests in Node's own runner, and checks the committed bundles."""

import shutil
import subprocess
from pathlib import Path

import pytest

from gdssl_core.common.paths import APP_FOLDER, ASSETS


@pytest.fixture
def node():
    if not shutil.which("node"):
        pytest.skip("needs Node on the PATH")

    def run(*words):
        finished = subprocess.run(["node", *words], capture_output=True, text=True)
        assert finished.returncode == 0, finished.stdout + finished.stderr
        return finished.stdout

    return run


@pytest.mark.parametrize(
    "file", sorted(Path(__file__).parent.glob("*.test.mjs")), ids=lambda file: file.name
)
def test_the_viewers_unit_tests_pass(node, file):
    assert "# fail 0" in node("--test", "--test-reporter=tap", file)


def test_the_bundles_are_those_of_the_present_modules(node, tmp_path):
    if not (APP_FOLDER / ".ci/node_modules/esbuild").is_dir():
        pytest.skip("needs esbuild, which `make bundle` installs")
    node(APP_FOLDER / ".ci/bundle.mjs", tmp_path)
    made, committed = (
        {file.name: file.read_bytes() for file in folder.iterdir()}
        for folder in (tmp_path, ASSETS / "bundles")
    )
    assert made == committed, "Run `make bundle`."
