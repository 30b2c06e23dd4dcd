"""The program that reads one sheet of a workbook. `workbooks` runs it, and says why.

It is given a line of JSON, the wanted sheet's name or null, and then the workbook. It writes lines
of JSON: the name of each sheet before it is opened, and at last the answer. It imports nothing of
this project, so that it starts at once.
"""

import io
import json
import sys
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)


def say(**message: Any) -> None:
    print(json.dumps(message), flush=True)


def as_text(cell: object) -> str:
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def filled_rows(sheet: CalamineSheet) -> dict[int, list[Any]]:
    """By their number in the sheet. They start at the first column that is in use."""
    rows = enumerate(sheet.iter_rows() if sheet.height else [], 1)
    return {line: row for line, row in rows if row.count("") < len(row)}


def read_sheet(book: CalamineWorkbook, name: str) -> dict[str, Any]:
    say(opening=name)
    sheet = book.get_sheet_by_name(name)
    rows, left = filled_rows(sheet), sheet.start[1] if sheet.start else 0
    merged = sheet.merged_cell_ranges or []
    return {
        "sheet": name,
        "end": sheet.end,
        "lines": list(rows),
        "rows": list(rows.values()),
        "filled": sum(len(row) - row.count("") for row in rows.values()),
        "merged": [(row + 1, first - left, last - left) for (row, first), (_, last) in merged],
    }


def main() -> None:
    wanted = json.loads(sys.stdin.buffer.readline())
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = [one for one in book.sheets_metadata if one.typ == SheetTypeEnum.WorkSheet]
    names = [one.name for one in sheets]
    visible = [one.name for one in sheets if one.visible == SheetVisibleEnum.Visible]
    chosen = visible if wanted is None else [name for name in names if name == wanted]
    found = max((read_sheet(book, n) for n in chosen), key=lambda one: one["filled"], default={})
    for row in found.get("rows", []):
        row[:] = map(as_text, row)
    say(names=names, **found)


if __name__ == "__main__":
    try:
        main()
    except CalamineError as error:
        say(fault=str(error))
