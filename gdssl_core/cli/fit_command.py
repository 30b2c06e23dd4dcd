"""`gdssl fit`: predictions for a user's own table."""

import re
import sys
import warnings
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.utils.validation import has_fit_parameter

from gdssl_core.cli.options import add_settings, given_settings
from gdssl_core.cli.table_output import check_table_output, write_table
from gdssl_core.common.errors import CollapseWarning, InputError
from gdssl_core.common.splits import Split
from gdssl_core.common.validation import check_count
from gdssl_core.common.workers import LARGE_GRAPH
from gdssl_core.datasets.readers import roles
from gdssl_core.datasets.readers.files import File, Reading, larger_limits, state_limits
from gdssl_core.datasets.readers.new_rows import read_new_rows
from gdssl_core.datasets.readers.table import read_tables
from gdssl_core.datasets.structure import Dataset
from gdssl_core.estimators.pipelines import pipeline_of
from gdssl_core.export import label_requests
from gdssl_core.export.csv_files import named, with_file_rows
from gdssl_core.scene.methods import METHODS
from gdssl_core.scene.settings import TABLE, Settings
from gdssl_core.studies import protocol
from gdssl_core.studies.choosing_labels import LISTED

MODEL_SETTINGS = [name for name in TABLE if name in METHODS["gdssl"].follows.values()]


@larger_limits()
def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = (
        "--privileged, --learner and --ignore also take patterns, such as 'lab*' in quotes. "
        f"{state_limits()}"
    )
    add = parser.add_argument
    several: dict[str, Any] = {"nargs": "+", "action": "extend"}
    add("files", nargs="+", type=Path, metavar="FILE", help="a table, or two of the same examples")
    add("--label", required=True, metavar="COLUMN", help="by name, or by number from 1")
    add("--privileged", **several, default=[], metavar="COLUMN", help="seen in training only")
    add("--learner", **several, metavar="COLUMN", help="default: the rest, less ids and free text")
    add("--ignore", **several, default=[], metavar="COLUMN", help="kept from the learner")
    add("--predict", type=Path, metavar="FILE", help="answer for this file's rows instead")
    add("--output", type=Path, metavar="FILE", help="write CSV here, or Excel if it ends in .xlsx")
    add("--id", metavar="COLUMN", help="names the rows in the output, and joins two tables")
    add(
        "--method",
        choices=["gdssl", "gdssl_cv", "laprls"],
        default="gdssl",
        help="the paper's (default), one that checks the teacher first, or no teacher",
    )
    add(
        "--suggest",
        type=int,
        metavar="N",
        help=f"list the N rows most worth labelling (default: {LISTED}, or 0 for a table of over "
        f"{LARGE_GRAPH:,} rows)",
    )
    add = parser.add_argument_group("where a file is ambiguous").add_argument
    add("--unlabelled", "--unlabeled", **several, default=[], metavar="TEXT", help="means no label")
    add("--missing", **several, default=[], metavar="TEXT", help="means no value, in any column")
    add("--header", action=BooleanOptionalAction, help="whether the first row names the columns")
    add("--decimal", choices=["point", "comma"], help="the decimal mark")
    add("--sheet", metavar="NAME", help="of a workbook (default: the largest visible one)")
    add("--encoding", metavar="NAME", help="of a text file, such as cp1251 or shift_jis")
    add(
        "--keep-as-text", **several, default=[], metavar="TEXT", help="such as NA, if it is a class"
    )
    add_settings(parser, MODEL_SETTINGS)


def _estimator(arguments: Namespace) -> Any:
    given = given_settings(arguments)
    model = METHODS[arguments.method].make(Settings())
    for name in given.keys() - model.get_params().keys():
        raise InputError(f"--{TABLE[name].key} does not apply to --method {arguments.method}.")
    parameters = METHODS["gdssl"].parameters(Settings(**given))
    return model.set_params(**{name: parameters[name] for name in given})


def _in_the_commands_words(warning: Warning | str, class_names: Sequence[str]) -> str:
    """The estimator knows each class by its number, and has parameters where this has flags."""
    if not isinstance(warning, CollapseWarning):
        return str(warning)
    text = str(warning).replace('class_weight="balanced"', "--class-weight balanced")
    return re.sub(r'"(\d+)"', lambda found: f'"{class_names[int(found[1])]}"', text)


def _fit(estimator: Any, prepared: roles.Prepared) -> tuple[Any, list[str]]:
    dataset = prepared.dataset
    split = Split(np.arange(len(dataset.truth)), np.arange(0))
    seen = dataset.truth, dataset.teacher.features, dataset.has_privileged
    task = protocol.Task(split, dataset.learner.features, dataset.truth, *seen)
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
        model = protocol.fit(estimator, task)
    notes = [_in_the_commands_words(one.message, dataset.class_names) for one in caught or []]
    return model, notes + ([model.reason_] if hasattr(model, "reason_") else [])


def _rows_to_label(estimator: Any, dataset: Dataset, count: int | None) -> list[str]:
    if count is None:
        # The graph is built once more for this, which a large table would notice.
        count = LISTED * (len(dataset.truth) <= LARGE_GRAPH)
    if not count or not dataset.partly_labelled:
        return []
    takes_privileged = has_fit_parameter(estimator, "X_privileged")
    seen = (dataset.teacher.features, dataset.has_privileged) if takes_privileged else ()
    pipeline = pipeline_of(clone(estimator), dataset.learner.features, dataset.truth, *seen)
    return label_requests.as_notes(pipeline, dataset.file_rows, count)


@larger_limits()
def run(arguments: Namespace) -> None:
    estimator, output = _estimator(arguments), arguments.output
    sources = [*arguments.files, *filter(None, [arguments.predict])]
    check_table_output(output, sources)
    check_count("--suggest", arguments.suggest or 0, low=0)
    files = [File.open(path) for path in sources]
    reading = Reading(
        arguments.header,
        arguments.decimal,
        arguments.sheet,
        tuple(arguments.missing),
        arguments.encoding,
        tuple(arguments.keep_as_text),
    )
    table = read_tables(files[: len(arguments.files)], reading, arguments.id)
    wanted = arguments.privileged, arguments.learner, arguments.unlabelled, arguments.ignore
    chosen = roles.assign(table, arguments.label, *wanted)
    prepared = roles.prepare(table, chosen)
    dataset, notes, rows = prepared.dataset, prepared.notes, prepared.dataset.file_rows
    features, more = dataset.learner.features, {"label": named(dataset.truth, dataset.class_names)}
    if arguments.predict:
        other, rows = read_new_rows(files[-1], table, reading, chosen)
        features, more = prepared.learner.features(np.arange(len(features)), other), {}
        notes += other.notes
    model, remarks = _fit(estimator, prepared)

    answers = named(model.predict(features), dataset.class_names)
    columns = {"row": range(1, len(answers) + 1), "prediction": answers, **more}
    remarks += write_table(with_file_rows(columns, rows), output)
    remarks += _rows_to_label(estimator, dataset, arguments.suggest)
    print(*notes, *remarks, sep="\n", file=sys.stderr)
