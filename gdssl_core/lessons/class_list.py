"""A course system's table of students and their result codes, with every cell kept as text."""

import re
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from gdssl_core.common.errors import InputError
from gdssl_core.lessons.result_code import PREFIX, find_codes
from gdssl_core.readers.files import File, ReadOptions, check_limit
from gdssl_core.readers.formats.registry import read_grid
from gdssl_core.readers.notes import format_names

MAX_STUDENTS = 5000
# An empty code has more characters. A shorter one is an example, as in a question's words.
MIN_CODE_LENGTH = 32
EMAIL = re.compile(r"[^@\s]+@[^@\s]+")
_NAMES_A_STUDENT = re.compile(
    r"(student|user|participant|first|last|full|given|family|sur|sis|login)?[ _-]?"
    r"(name|id|id number|number|e-?mail( address)?)|student|user|login",
    re.IGNORECASE,
)


class ClassList(NamedTuple):
    # By title, every column but the codes': names, numbers, addresses and so on.
    columns: list[tuple[str, list[str]]]
    codes: list[str]
    notes: list[str]
    # The file's own headings, by which a column's number is looked up.
    titles: Sequence[str] = ()

    def students(self) -> list[Hashable]:
        """A key for each row, which is equal on the rows of one student.

        Some systems number the attempts in a column "ID".
        """
        columns = [cells for _, cells in self.columns if any(cells)]
        emails = [cells for cells in columns if all(map(EMAIL.fullmatch, filter(None, cells)))]
        headed = [cells for title, cells in self.columns if _NAMES_A_STUDENT.fullmatch(title)]
        words = [cells for cells in columns if not re.search(r"\d", "".join(cells))]
        chosen = emails or headed or words or columns
        names = (tuple(cells[at].casefold() for cells in chosen) for at in range(len(self.codes)))
        return [name if any(name) else at for at, name in enumerate(names)]


def _has_code(cell: str) -> bool:
    return any(len(body) >= MIN_CODE_LENGTH for _, body in find_codes(cell))


def _names_the_students(rows: Sequence[Sequence[str]], at: int) -> bool:
    """Whether the row has a heading such as "Student".

    A word that recurs below is a role, and no heading.
    """
    places = [place for place, cell in enumerate(rows[at]) if _NAMES_A_STUDENT.fullmatch(cell)]
    return any(all(row[place] != rows[at][place] for row in rows[at + 1 :]) for place in places)


def _heading_row(rows: Sequence[Sequence[str]], coded: Sequence[Sequence[bool]]) -> int | None:
    """Finds the row of headings, if there is one.

    Where it is in doubt, a row is a student, as a needless row is better than a lost one.
    """
    first = next((at for at, cells in enumerate(coded) if any(cells)), len(rows) - 1)
    filled = [sum(map(bool, row)) for row in rows[: first + 1]]
    # A title has fewer cells than the table.
    top = [at for at, count in enumerate(filled) if 2 * count > max(filled)]
    # The headings can quote a code, as an example.
    candidates = (at for at in top if at == top[0] or not any(coded[at]))
    if named := [at for at in candidates if _names_the_students(rows, at)]:
        return named[0]
    row, answers = rows[top[0]], coded[first]
    has_an_id = any(cell.isdigit() or EMAIL.fullmatch(cell) for cell in row)
    lacks_an_answer = any(is_code and not cell for is_code, cell in zip(answers, row, strict=True))
    return None if has_an_id or lacks_an_answer or any(coded[top[0]]) else top[0]


class _Sheet(NamedTuple):
    headings: list[str]
    rows: list[list[str]]
    notes: list[str]

    @property
    def titles(self) -> list[str]:
        return [heading or f"column {at + 1}" for at, heading in enumerate(self.headings)]

    def with_codes_in(self, places: Sequence[int]) -> ClassList:
        columns = []
        for at, title in enumerate(self.titles):
            cells = [row[at] for row in self.rows]
            if at not in places and any([self.headings[at], *cells]):
                columns.append((title, cells))
        # A semicolon ends a code, where a space would not.
        codes = [";".join(filter(None, (row[at] for at in places))) for row in self.rows]
        return ClassList(columns, codes, self.notes, self.titles)


def _read_sheet(file: File, options: ReadOptions, *, needs_a_code: bool) -> _Sheet:
    grid = read_grid(file, options, MAX_STUDENTS)
    rows, notes = [grid.row(at) for at in range(len(grid.lines))], list(grid.notes)
    coded = [list(map(_has_code, row)) for row in rows]
    if needs_a_code and not any(map(any, coded)):
        raise InputError(f"{file.name} holds no result code. A code starts with {PREFIX}")
    headings = [""] * len(rows[0])
    if (top := _heading_row(rows, coded)) is not None:
        if top or not _names_the_students(rows, top):
            notes.append(f"The headings are in line {grid.lines[top]}, and the students below it.")
        headings, rows = rows[top], rows[top + 1 :]
    check_limit(file.name, len(rows), MAX_STUDENTS, "rows")
    return _Sheet(headings, rows, notes)


def read_roster(file: File, options: ReadOptions) -> ClassList:
    """Reads a table of students in which codes are not looked for."""
    return _read_sheet(file, options, needs_a_code=False).with_codes_in([])


def read_class_list(
    file: File, options: ReadOptions, code_column: str | None = None, *, join_codes: bool = False
) -> ClassList:
    """With `join_codes`, several columns may hold codes."""
    sheet = _read_sheet(file, options, needs_a_code=not code_column)
    titles = sheet.titles
    if code_column:
        places = [at for at, title in enumerate(titles) if code_column in (title, str(at + 1))]
        if not places:
            raise InputError(
                f'{file.name} has no column "{code_column}", only {format_names(titles)}.'
            )
    else:
        places = [at for at in range(len(titles)) if any(_has_code(row[at]) for row in sheet.rows)]
        if not places:
            raise InputError(f"{file.name} holds no result code below its headings.")
    if len(places) > 1 and not join_codes:
        found = format_names([titles[at] for at in places])
        raise InputError(f"{file.name} has codes in {found}. Choose a column with --code.")
    return sheet.with_codes_in(places)
