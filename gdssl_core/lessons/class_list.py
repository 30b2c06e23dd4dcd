"""A course system's table of students and their result codes, with every cell kept as text."""

from typing import NamedTuple

from gdssl_core.common.errors import InputError
from gdssl_core.datasets.readers.files import File, Reading, check_limit
from gdssl_core.datasets.readers.formats import read_grid
from gdssl_core.datasets.readers.notes import listed
from gdssl_core.lessons.result_code import PREFIX, START

MAX_STUDENTS = 5000


class ClassList(NamedTuple):
    # By title, every column but the codes': names, numbers, addresses and so on.
    students: list[tuple[str, list[str]]]
    codes: list[str]
    notes: list[str]


def read_class_list(file: File, reading: Reading, code_column: str | None = None) -> ClassList:
    grid = read_grid(file, reading, MAX_STUDENTS)
    rows = [grid.row(at) for at in range(len(grid.lines))]
    coded = [[bool(START.search(cell)) for cell in row] for row in rows]
    if not code_column and not any(map(any, coded)):
        raise InputError(f"{file.name} holds no result code. A code starts with {PREFIX}")
    # The headings are the fullest row above the first code that has a word over that code. Without
    # one, a row is a title or a student who handed nothing in.
    above = next((at for at, cells in enumerate(coded) if any(cells)), len(rows))
    column = coded[above].index(True) if above < len(rows) else 0
    candidates = (at for at in range(above) if rows[at][column])
    top = max(candidates, key=lambda at: sum(map(bool, rows[at])), default=-1)
    headings, rows = rows[top] if top >= 0 else [""] * len(rows[0]), rows[top + 1 :]
    titles = [heading or f"column {at + 1}" for at, heading in enumerate(headings)]
    check_limit(file.name, len(rows), MAX_STUDENTS, "rows")
    if code_column:
        places = [at for at, title in enumerate(titles) if code_column in (title, str(at + 1))]
    else:
        places = [at for at in range(len(titles)) if any(cells[at] for cells in coded)]
    if not places:
        raise InputError(f'{file.name} has no column "{code_column}", only {listed(titles)}.')
    if len(places) > 1:
        found = listed([titles[at] for at in places])
        raise InputError(f"{file.name} has codes in {found}. Choose a column with --code.")
    columns = [[row[at] for row in rows] for at in range(len(titles))]
    kept = (
        at for at, cells in enumerate(columns) if at != places[0] and any([headings[at], *cells])
    )
    return ClassList([(titles[at], columns[at]) for at in kept], columns[places[0]], grid.notes)
