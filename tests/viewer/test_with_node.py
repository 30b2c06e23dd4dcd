"""Runs the viewer's unit tests in Node's own runner, and checks the committed bundles."""

from pathlib import Path

import pytest

from gdssl_core.common.paths import APP_FOLDER, ASSETS
from tests.support.node import need_node_tools, node


@pytest.mark.parametrize(
    "file", sorted(Path(__file__).parent.glob("*.test.mjs")), ids=lambda file: file.name
)
def test_the_viewers_unit_tests_pass(file):
    assert "# fail 0" in node("--test", "--test-reporter=tap", file)


def test_the_bundles_are_those_of_the_present_modules(tmp_path):
    need_node_tools()
    node(APP_FOLDER / ".ci/bundle.mjs", tmp_path)
    made, committed = (
        {file.name: file.read_bytes() for file in folder.iterdir()}
        for folder in (tmp_path, ASSETS / "bundles")
    )
    assert made == committed, "Run `make bundle`."
