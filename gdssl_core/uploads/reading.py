"""What the Upload page makes of a visitor's files. Each function runs in a worker process.

Each takes the files and the visitor's answers as JSON values, and reads the files afresh. So the
server never holds a table's cells, and the same answers give the same data after a reload.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from gdssl_core.common.errors import InputError
from gdssl_core.datasets.readers import role_guesses
from gdssl_core.datasets.readers.edge_lists import ReadGraph, read_graph
from gdssl_core.datasets.readers.files import File, Reading
from gdssl_core.datasets.readers.own_dataset import read_dataset
from gdssl_core.datasets.readers.table import join, read_table, shared_ids
from gdssl_core.datasets.readers.two_view_npz import read_two_view_npz
from gdssl_core.datasets.structure import Dataset

PREVIEW_ROWS, PREVIEW_COLUMNS = 4, 60

# Arguments of `load_table`, by name.
Answers = Mapping[str, Any]


@dataclass(frozen=True)
class Outline:
    """What the page needs in order to ask about a table's columns."""

    # The columns that two files could be joined on, and why the chosen one fails, if it does.
    id_choices: list[str]
    fault: str = ""
    columns: list[str] = field(default_factory=list)
    preview: list[dict[str, str]] = field(default_factory=list)
    # The label, and the guesses at the other columns' roles that go with it.
    label: str = ""
    privileged: list[str] = field(default_factory=list)
    features: list[str] = field(default_factory=list)


def _reading(answers: Answers) -> Reading:
    given = {one.name: answers[one.name] for one in fields(Reading) if one.name in answers}
    values: dict[str, Any] = {n: tuple(v) if isinstance(v, list) else v for n, v in given.items()}
    return Reading(**values)


def outline(files: Sequence[File], answers: Answers) -> Outline | None:
    """None for a file from `gdssl features`, which needs no answers."""
    if read_two_view_npz(files):
        return None
    table, *others = (read_table(file, _reading(answers)) for file in files)
    id_choices = shared_ids(table, others[0]) if others else []
    try:
        table = join(table, others[0], answers.get("id_column")) if others else table
    except InputError as error:
        return Outline(id_choices, str(error))
    label = answers.get("label", "")
    label = label if label in table.columns else role_guesses.guess_label(table)
    return Outline(
        id_choices,
        columns=list(table.columns),
        preview=table.preview(PREVIEW_ROWS, PREVIEW_COLUMNS),
        label=label,
        privileged=list(role_guesses.guess_privileged(table, label)),
        features=role_guesses.guess_features(table, label),
    )


def table(files: Sequence[File], answers: Answers) -> Dataset:
    dataset = read_dataset(files, **answers)
    # Hashing takes a while, and is better done here than in the server.
    _ = dataset.key, dataset.learner.key, dataset.teacher.key
    return dataset


def graph(files: Sequence[File], answers: Answers) -> ReadGraph:
    unlabelled = tuple(answers.get("unlabelled", ()))
    return read_graph(files, _reading(answers), unlabelled, answers.get("label"))
