"""Where a command's table goes: to the screen, a CSV file or a workbook."""

import sys
from collections.abc import Iterable
from pathlib import Path

from gdssl_core.common.errors import InputError
from gdssl_core.common.output_files import check_output, write_file
from gdssl_core.export.csv_files import Columns, apostrophe_note, to_csv, to_download
from gdssl_core.export.excel_files import to_xlsx


def check_table_output(output: Path | None, inputs: Iterable[Path]) -> None:
    if output:
        check_output(output)
        if output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
            raise InputError(f"The output would overwrite {output}, which is an input.")


def write_table(columns: Columns, output: Path | None) -> list[str]:
    """Writes the table, and returns the notes on what was written."""
    if output and output.suffix.lower() == ".xlsx":
        write_file(output, to_xlsx(columns))
        return []
    if output:
        write_file(output, to_download(columns).encode())
    else:
        sys.stdout.buffer.write(to_csv(columns).encode())
    note = apostrophe_note(columns)
    return [f"{note} To get one, give --output a name that ends in .xlsx."] if note else []
