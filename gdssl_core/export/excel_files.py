"""Results as an Excel workbook, in which text such as "+ve", "=x" and "007" stays as it is."""

import io
import math

import xlsxwriter

from gdssl_core.export.csv_files import Columns


def to_xlsx(columns: Columns) -> bytes:
    output = io.BytesIO()
    # Without in_memory, the library would put a visitor's data in temporary files.
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        # The format keeps a cell as text when it is edited, too.
        as_text = book.add_format({"num_format": "@"})
        for column, (title, values) in enumerate(columns.items()):
            for row, value in enumerate([title, *values]):
                if isinstance(value, str):
                    if value:
                        sheet.write_string(row, column, value, as_text)
                elif value is not None and math.isfinite(value):
                    sheet.write_number(row, column, value)
    return output.getvalue()
