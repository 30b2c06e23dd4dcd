"""The rows of a text file or a workbook, as cells of text."""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from zipfile import BadZipFile

import clevercsv
import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook

from gdssl_core.common.errors import InputError
from gdssl_core.datasets.readers.files import MAX_CELLS, MAX_COLUMNS, File, check_limit

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
SEPARATORS = [",", ";", "\t", "|", " "]
SNIFFED_LINES, SNIFFED_CHARACTERS = 60, 30_000
# Titles, a header and footers do not count as rows.
SPARE_ROWS = 50


@dataclass(frozen=True)
class Grid:
    """Both are indexed by the line in the file. Empty lines are gone."""

    cells: pd.DataFrame
    # How many cells each line had, before the short ones were padded.
    lengths: pd.Series
    separator: str
    notes: tuple[str, ...]


def read_grid(file: File, sheet: str | None, most_rows: int) -> Grid:
    if file.suffix in WORKBOOKS:
        rows, notes = _workbook_rows(file, sheet)
        return Grid(*_collect(file.name, enumerate(rows, 1), most_rows), "", notes)
    text = file.text()
    separator = _separator(text)
    return Grid(*_collect(file.name, _lines(file.name, text, separator), most_rows), separator, ())


def _separator(text: str) -> str:
    lines = list(islice(filter(str.strip, io.StringIO(text, newline=None)), SNIFFED_LINES))
    sample = "".join(line[: SNIFFED_CHARACTERS // len(lines)].strip("\n") + "\n" for line in lines)
    dialect = clevercsv.Detector().detect(sample.replace("\0", ""), delimiters=SEPARATORS)
    return (dialect and dialect.delimiter) or ","


def _lines(name: str, text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    line, width = 1, 2
    unclosed = "Line {} of {} opens a quotation mark that is not closed."
    try:
        for row in reader:
            if reader.line_num > line and any(_holds_rows(cell, separator, width) for cell in row):
                raise InputError(unclosed.format(line, name))
            yield line, row
            line, width = reader.line_num + 1, max(width, len(row))
    except csv.Error:
        raise InputError(
            f"Line {line} of {name} has a cell of over {csv.field_size_limit():,} characters. "
            "A quotation mark may be left open."
        ) from None


def _holds_rows(cell: str, separator: str, width: int) -> bool:
    return width > 2 and any(line.count(separator) >= width - 1 for line in cell.split("\n")[1:])


def _workbook_rows(file: File, wanted: str | None) -> tuple[Iterator[list[str]], tuple[str, ...]]:
    try:
        book = CalamineWorkbook.from_filelike(file.stream())
        names = book.sheet_names
        if wanted is not None and wanted not in names:
            raise InputError(f'{file.name} has no sheet "{wanted}", only {", ".join(names)}.')
        sheets = map(book.get_sheet_by_name, [wanted] if wanted else names)
        sheet = max(sheets, key=lambda one: one.height * one.width)
    except (CalamineError, BadZipFile) as error:
        raise InputError(f"{file.name} cannot be opened as a workbook: {error}.") from error
    notes = [f'Of {len(names)} sheets, "{sheet.name}" is read.'] if len(names) > 1 else []
    rows = sheet.iter_rows() if sheet.height else []
    return ([_as_text(cell) for cell in row] for row in rows), tuple(notes)


def _as_text(cell: object) -> str:
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _collect(
    name: str, lines: Iterable[tuple[int, list[str]]], most_rows: int
) -> tuple[pd.DataFrame, pd.Series]:
    rows, width = {}, 0
    for line, row in lines:
        # A rule drawn in dashes is as empty as a blank line.
        if any(cell.strip() and cell.strip()[:3] not in ("---", "===", "```") for cell in row):
            rows[line], width = row, max(width, len(row))
            check_limit(name, len(rows) - SPARE_ROWS, most_rows, "rows")
            check_limit(name, width, MAX_COLUMNS, "columns")
            check_limit(name, (len(rows) - 1) * width, MAX_CELLS, "cells")
    if not rows:
        raise InputError(f"{name} is empty.")
    padded = [row + [""] * (width - len(row)) for row in rows.values()]
    cells = pd.DataFrame(padded, list(rows), dtype="string[pyarrow]")
    return cells, pd.Series([len(row) for row in rows.values()], list(rows))
