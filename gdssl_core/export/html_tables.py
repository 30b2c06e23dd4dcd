"""Small tables as HTML, for the app and for exported pages."""

import html
from collections.abc import Iterable, Mapping, Sequence


def _row(cells: Iterable[object], tag: str) -> str:
    return "<tr>" + "".join(f"<{tag}>{html.escape(str(cell))}</{tag}>" for cell in cells)


def text_table(rows: Sequence[Mapping[str, object]], *, wrap: bool = True) -> str:
    body = _row(rows[0], "th") + "".join(_row(row.values(), "td") for row in rows)
    classes = "text-table" if wrap else "text-table unwrapped"
    return f'<div class="{classes}" tabindex="0"><table>{body}</table></div>'


def number_table(rows: Sequence[Sequence[str]]) -> str:
    """The first row and the first column are headings."""
    body = _row(rows[0], "th") + "".join(_row(row, "td") for row in rows[1:])
    return f'<div class="text-table numbers" tabindex="0"><table>{body}</table></div>'
