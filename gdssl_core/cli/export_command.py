"""`gdssl export`: a scene as a file that needs no server."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from gdssl_core.cli.options import add_settings, given_settings
from gdssl_core.common.errors import InputError
from gdssl_core.common.output_files import check_output, write_file
from gdssl_core.datasets import SOURCES
from gdssl_core.export.gif import propagation_gif
from gdssl_core.export.html_page import scene_page
from gdssl_core.figures.layouts import wait_for_layouts
from gdssl_core.scene import Scene
from gdssl_core.scene.links import from_link
from gdssl_core.scene.settings import SCENE_SETTINGS

MAKERS = {".html": scene_page, ".htm": scene_page, ".gif": propagation_gif}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--output", type=Path, required=True, help="FILE.html or FILE.gif")
    parser.add_argument("--link", default="", help="a link from the app; flags override it")
    parser.add_argument(
        "--no-wait",
        action="store_true",
        help="draw the points by PCA, unless their UMAP layout is already at hand",
    )
    add_settings(parser, SCENE_SETTINGS)


def run(arguments: Namespace) -> None:
    make = MAKERS.get(arguments.output.suffix.lower())
    if make is None:
        raise InputError(f"--output must end in .html or .gif, not {arguments.output.name}.")
    check_output(arguments.output)
    settings = from_link(arguments.link)
    given = given_settings(arguments)
    # As in the app, choosing a data set brings the settings that suit it.
    suggested = SOURCES[given["dataset"]].suggested if "dataset" in given else {}
    scene = Scene(replace(settings, **{**suggested, **given}))
    if not arguments.no_wait:
        wait_for_layouts(scene.dataset, original=scene.settings.original_coordinates)
    content = make(scene)
    write_file(arguments.output, content)
    print(f"Wrote {arguments.output} ({len(content) / 1e6:.1f} MB).", file=sys.stderr)
