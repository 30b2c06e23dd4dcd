"""A file of new rows to predict, read so that its columns fit those of the training table."""

from dataclasses import replace

from gdssl_core.common.errors import InputError
from gdssl_core.datasets.readers import libsvm_files, roles
from gdssl_core.datasets.readers.files import MAX_ROWS, File, Reading
from gdssl_core.datasets.readers.role_guesses import guess_id
from gdssl_core.datasets.readers.table import Table, read_table
from gdssl_core.datasets.structure import FileRows


def read_new_rows(
    file: File, table: Table, reading: Reading, chosen: roles.Roles
) -> tuple[Table, FileRows]:
    reading = replace(reading, header=table.has_header, sheet=None)
    other = read_table(file, reading)
    if _decimal_mark(other) is None:
        other = read_table(file, replace(reading, decimal=_decimal_mark(table)))
    own = {name: column for name, column in table.columns.items() if name not in table.joined}
    if libsvm_files.is_its_table(own) and libsvm_files.is_its_table(other.columns):
        found = libsvm_files.read(file.name, file.text(reading.encoding), reading, MAX_ROWS, own)
        other = replace(other, columns={column.name: column for column in found.columns})
    elif not table.has_header and len(other.columns) not in (len(own), len(table.columns)):
        if len(other.columns) != len(chosen.learner):
            raise InputError(
                f"{file.name} has {len(other.columns)} columns. Without a header it needs all "
                f"{len(own)} of {table.name}, or just the learner's {len(chosen.learner)}."
            )
        pairs = zip(chosen.learner, other.columns.values(), strict=True)
        other = replace(other, columns={n: c.moved(n, c.survey, c.block) for n, c in pairs})
    # A few rows cannot show which column holds ids, but the training table can.
    known = guess_id(table, chosen.label)
    ids = (known and other.get(known.name)) or guess_id(other, chosen.label)
    return other, roles.file_rows(other, ids)


def _decimal_mark(table: Table) -> str | None:
    return next(iter(table.columns.values())).survey.decimal
