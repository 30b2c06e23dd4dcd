"""From a user's files and their answers about them to a data set, in one call."""

from collections.abc import Sequence

from gdssl_core.common.errors import InputError
from gdssl_core.datasets.readers import roles
from gdssl_core.datasets.readers.files import File, Reading
from gdssl_core.datasets.readers.table import read_tables
from gdssl_core.datasets.readers.two_view_npz import read_two_view_npz
from gdssl_core.datasets.structure import Dataset


def read_dataset(
    files: Sequence[File],
    *,
    label: str | None = None,
    privileged: Sequence[str] = (),
    learner: Sequence[str] | None = None,
    ignore: Sequence[str] = (),
    unlabelled: Sequence[str] = (),
    id_column: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    missing: Sequence[str] = (),
    encoding: str | None = None,
    keep_as_text: Sequence[str] = (),
) -> Dataset:
    """The arguments are those of `load_table`. A file from `gdssl features` needs none."""
    if decimal not in (None, "point", "comma"):
        raise InputError(f'decimal must be "point" or "comma", not {decimal!r}.')
    if label is None:
        if (dataset := read_two_view_npz(files)) is None:
            raise InputError("Name the label column with label=.")
        return dataset
    reading = Reading(header, decimal, sheet, _several(missing), encoding, _several(keep_as_text))
    table = read_tables(files, reading, id_column)
    seen = None if learner is None else _several(learner)
    wanted = _several(privileged), seen, _several(unlabelled), _several(ignore)
    return roles.prepare(table, roles.assign(table, str(label), *wanted)).dataset


def _several(names: Sequence[str]) -> tuple[str, ...]:
    """People also pass one name without a list, and a number such as -1 without quotes."""
    return (str(names),) if isinstance(names, str | int | float) else tuple(map(str, names))
