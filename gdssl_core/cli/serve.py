"""`gdssl serve`: start the app."""

from argparse import ArgumentParser, Namespace

from gdssl_core.errors import InputError
from gdssl_core.paths import APP_FOLDER


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="default: this machine only")
    parser.add_argument("--port", type=int, help="default: the first free one from 8501")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def run(arguments: Namespace) -> None:
    from streamlit.web.cli import main as streamlit

    flags = ["--server.address", arguments.host]
    if arguments.port is not None:
        if not 1 <= arguments.port <= 65535:
            raise InputError(f"--port must be from 1 to 65535, not {arguments.port}.")
        flags += ["--server.port", str(arguments.port)]
    if arguments.no_browser:
        flags += ["--server.headless", "true"]
    streamlit(["run", str(APP_FOLDER / "app.py"), *flags], prog_name="streamlit")
