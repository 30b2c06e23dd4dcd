"""`gdssl fit`: predictions for a user's own table."""

import sys
import warnings
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from gdssl_core.cli.options import add_settings, given_settings
from gdssl_core.common.errors import InputError
from gdssl_core.common.output_files import check_output, write_file
from gdssl_core.common.splits import Split
from gdssl_core.datasets.readers import roles
from gdssl_core.datasets.readers.files import LIMITS, File, Reading
from gdssl_core.datasets.readers.table import Table, read_table, read_tables
from gdssl_core.export.csv_files import named, to_csv
from gdssl_core.scene.methods import METHODS
from gdssl_core.scene.settings import TABLE, Settings
from gdssl_core.studies import protocol

MODEL_SETTINGS = [name for name in TABLE if name in METHODS["gdssl"].follows.values()]


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = LIMITS
    add = parser.add_argument
    several: dict[str, Any] = {"nargs": "+", "action": "extend"}
    add("files", nargs="+", type=Path, metavar="FILE", help="a table, or two with a shared id")
    add("--label", required=True, metavar="COLUMN", help="by name, or by number from 1")
    add("--privileged", **several, default=[], metavar="COLUMN", help="seen in training only")
    add("--learner", **several, metavar="COLUMN", help="default: the rest, less ids and free text")
    add("--ignore", **several, default=[], metavar="COLUMN", help="kept from the learner")
    add("--predict", type=Path, metavar="FILE", help="answer for this file's rows instead")
    add("--output", type=Path, metavar="FILE", help="write here, not to standard output")
    add(
        "--method",
        choices=["gdssl", "gdssl_cv", "laprls"],
        default="gdssl",
        help="the paper's (default), one that checks the teacher first, or no teacher",
    )
    add = parser.add_argument_group("where a file is ambiguous").add_argument
    add("--unlabelled", "--unlabeled", **several, default=[], metavar="TEXT", help="means no label")
    add("--missing", **several, default=[], metavar="TEXT", help="means no value, in any column")
    add("--header", action=BooleanOptionalAction, help="whether the first row names the columns")
    add("--decimal", choices=["point", "comma"], help="the decimal mark")
    add("--sheet", metavar="NAME", help="of a workbook (default: the largest)")
    add("--id", metavar="COLUMN", help="joins two tables")
    add_settings(parser, MODEL_SETTINGS)


def _estimator(arguments: Namespace) -> Any:
    given = given_settings(arguments)
    model = METHODS[arguments.method].make(Settings())
    for name in given.keys() - model.get_params().keys():
        raise InputError(f"--{TABLE[name].key} does not apply to --method {arguments.method}.")
    return model.set_params(**given)


def _rows_to_predict(file: File, table: Table, reading: Reading, chosen: roles.Roles) -> Table:
    other = read_table(file, replace(reading, header=table.has_header, sheet=None))
    widths = len(other.columns), len(table.columns)
    if not table.has_header and widths[0] != widths[1]:
        if widths[0] != len(chosen.learner):
            raise InputError(
                f"{file.name} has {widths[0]} columns. Without a header it needs all {widths[1]} "
                f"of {table.name}, or just the learner's {len(chosen.learner)}."
            )
        columns = zip(chosen.learner, other.columns.values(), strict=True)
        other = replace(other, columns={name: replace(c, name=name) for name, c in columns})
    for name in chosen.learner:
        other.find(name).decimal = other.find(name).decimal or table.find(name).decimal
    return other


def _fit(estimator: Any, prepared: roles.Prepared) -> tuple[Any, list[str]]:
    dataset = prepared.dataset
    split = Split(np.arange(len(dataset.truth)), np.arange(0))
    seen = dataset.truth, dataset.teacher.features, dataset.has_privileged
    task = protocol.Task(split, dataset.learner.features, dataset.truth, *seen)
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
        model = protocol.fit(estimator, task)
    notes = [str(warning.message) for warning in caught or []]
    return model, notes + ([model.reason_] if hasattr(model, "reason_") else [])


def run(arguments: Namespace) -> None:
    estimator, output = _estimator(arguments), arguments.output
    if output:
        check_output(output)
    sources = [*arguments.files, *filter(None, [arguments.predict])]
    files = [File.open(path) for path in sources]
    if output and output.exists() and any(output.samefile(path) for path in sources):
        raise InputError(f"--output would overwrite {output}, which is an input.")
    reading = Reading(arguments.header, arguments.decimal, arguments.sheet, (*arguments.missing,))
    table = read_tables(files[: len(arguments.files)], reading, arguments.id)
    wanted = arguments.privileged, arguments.learner, arguments.unlabelled, arguments.ignore
    chosen = roles.assign(table, arguments.label, *wanted)
    prepared = roles.prepare(table, chosen)
    dataset, notes = prepared.dataset, prepared.notes
    features, more = dataset.learner.features, {"label": named(dataset.truth, dataset.class_names)}
    if arguments.predict:
        other = _rows_to_predict(files[-1], table, reading, chosen)
        features, more = prepared.learner.features(np.arange(len(features)), other), {}
        notes += other.notes
    model, remarks = _fit(estimator, prepared)

    answers = named(model.predict(features), dataset.class_names)
    content = to_csv({"row": range(1, len(answers) + 1), "prediction": answers, **more}).encode()
    if output:
        write_file(output, content)
    else:
        sys.stdout.buffer.write(content)
    print(*notes, *remarks, sep="\n", file=sys.stderr)
