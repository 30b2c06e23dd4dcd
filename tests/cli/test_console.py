"""The commands on a console that lacks Greek letters, and in a pipe whose reader has left."""

import io
import os
import subprocess
import sys

import pytest

from gdssl_core.cli import COMMANDS, PIPE_CLOSED, main


def console(monkeypatch, encoding):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    return sys.stdout.buffer


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
@pytest.mark.parametrize("command", COMMANDS)
def test_help_can_be_shown_on_any_console(monkeypatch, command, encoding):
    shown = console(monkeypatch, encoding)
    with pytest.raises(SystemExit, match=r"^0$"):
        main([command, "--help"])
    assert f"usage: gdssl {command}".encode() in shown.getvalue()


@pytest.mark.slow
def test_a_table_can_be_shown_on_any_console(real_data, monkeypatch):
    shown = console(monkeypatch, "cp1252")
    assert main(["reproduce", "orl"]) == 0
    assert "0.755 ± 0.049" in shown.getvalue().decode("cp1252")
    assert rb"\u03b1 = \u03b2" in shown.getvalue()


@pytest.mark.parametrize(
    ("words", "errors_too"),
    [
        (["--help"], False),
        (["no-such-command"], True),
        pytest.param(["fit", "table.csv", "--label", "y"], False, marks=pytest.mark.slow),
        pytest.param(["fit", "absent.csv", "--label", "y"], True, marks=pytest.mark.slow),
    ],
)
def test_a_closed_pipe_ends_a_command_quietly(tmp_path, words, errors_too):
    rows = (f"{row % 7},{row % 5},{'ab'[row % 2]}\n" for row in range(3000))
    (tmp_path / "table.csv").write_text("u,v,y\n" + "".join(rows))
    words = [tmp_path / word if word.endswith(".csv") else word for word in words]
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        ended = subprocess.run(
            [sys.executable, "-m", "gdssl_core", *words],
            stdout=pipe,
            stderr=pipe if errors_too else subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": ""},
        )
    assert ended.returncode == PIPE_CLOSED
    assert b"Error" not in (ended.stderr or b"")
