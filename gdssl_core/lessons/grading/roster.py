"""The class as a course system lists it, joined with what was handed in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from gdssl_core.common.errors import InputError
from gdssl_core.lessons.class_list import EMAIL, ClassList, read_class_list, read_roster
from gdssl_core.lessons.students import canonical_id
from gdssl_core.lessons.submissions import holds_submissions, read_submissions
from gdssl_core.readers.files import File, ReadOptions

Row = dict[str, str]
POINTS_POSSIBLE = "Points Possible"
ROSTERS = "Canvas's export of the gradebook, or Moodle's grading worksheet"
# Moodle names a student's folder or file after them and their number in this assignment.
_MOODLE_FILE = re.compile(r"(?:^|/)([^/]*)_(\d+)_assignsubmission_")
_NAME = re.compile(
    r"(first|last|full|given|family|sur|student|your)?[ _-]?name|student", re.IGNORECASE
)


@dataclass(frozen=True)
class ClassTable:
    titles: list[str]
    # A row for each attempt, and the text that was handed in with it.
    rows: list[Row]
    codes: list[str]
    notes: list[str]
    # The file's own headings, the codes' among them.
    numbered: Sequence[str] = ()
    # Canvas's row of each assignment's points.
    points_possible: Row = field(default_factory=dict)

    @classmethod
    def of(cls, given: ClassList) -> Self:
        columns: dict[str, list[str]] = {}
        for title, cells in given.columns:
            columns[free_title(title, list(columns))] = cells
        rows, codes, points = list[Row](), list[str](), Row()
        for at, code in enumerate(given.codes):
            row = {title: cells[at] for title, cells in columns.items()}
            # Above its students, Canvas has rows that describe the assignments.
            if "SIS Login ID" in row and not (rows or code or row.get("ID")):
                if POINTS_POSSIBLE in row.values():
                    points = row
                    continue
                if not (row["SIS Login ID"] or any(list(row.values())[:2])):
                    continue
            rows.append(row)
            codes.append(code)
        return cls(list(columns), rows, codes, given.notes, given.titles, points)

    def find(self, *wanted: str) -> str | None:
        """The title of the first of these columns that there is, in any letter case."""
        folded = {title.casefold(): title for title in self.titles}
        found = (one if one in self.titles else folded.get(one.casefold()) for one in wanted)
        return next(filter(None, found), None)

    def filled(self, title: str) -> list[str]:
        return [row[title] for row in self.rows if row[title]]

    @property
    def email_column(self) -> str | None:
        """A few cells may be no address, such as a test student's."""
        for title in self.titles:
            cells = self.filled(title)
            if 2 * sum(bool(EMAIL.fullmatch(cell)) for cell in cells) > len(cells):
                return title
        return None

    @property
    def name_columns(self) -> list[str]:
        """One column of whole names, or those of a name's parts."""
        named = list(filter(_NAME.fullmatch, self.titles))
        parts = [one for one in named if re.match(r"(?i)first|last|given|family|sur", one)]
        return parts or (named or list(filter(self._looks_like_names, self.titles)))[:1]

    def _looks_like_names(self, title: str) -> bool:
        """For a heading in another language."""
        cells = self.filled(title)
        is_varied = len(cells) == len(self.rows) < 2 * len(set(cells))
        return is_varied and not re.search(r"[\d@/]", "".join(cells))

    @property
    def canvas_column(self) -> str | None:
        """The column of Canvas's own numbers. In other systems' lists, "ID" is something else."""
        is_canvas = self.find("SIS Login ID", "section_id") or {"late", "file"} <= {*self.titles}
        return self.find("ID") if is_canvas else None


def free_title(title: str, taken: Sequence[str]) -> str:
    """Letter case does not tell columns apart in a spreadsheet's look-up."""
    while title.casefold() in map(str.casefold, taken):
        title += " (given)"
    return title


def _with_moodle_names(files: ClassList) -> ClassList:
    found = [_MOODLE_FILE.search(name) for name in dict(files.columns)["file"]]
    if not any(found):
        return files
    numbers = [f"Participant {one[2]}" if one else "" for one in found]
    names = [one[1] if one else "" for one in found]
    paths = dict(files.columns)["file"]
    return files._replace(columns=[("Identifier", numbers), ("Full name", names), ("file", paths)])


def _shared_columns(work: ClassTable, roster: ClassTable) -> tuple[str, str] | None:
    """The two columns that name most of the same students. A namesake rules the names out."""
    own = {title: set(map(canonical_id, work.filled(title))) for title in work.titles}
    likeness = {}
    for theirs in roster.titles:
        cells = roster.filled(theirs)
        if len(keys := set(map(canonical_id, cells))) < len(cells):
            continue
        for title, values in own.items():
            has_one_title = title.casefold() == theirs.casefold()
            # A count of attempts or of points can look like a few students' numbers.
            is_distinctive = 2 * sum(len(value) > 4 for value in values) > len(values)
            if 2 * len(values & keys) > len(values) and (has_one_title or is_distinctive):
                is_no_name = not _NAME.fullmatch(title)
                likeness[title, theirs] = is_no_name, len(values & keys), has_one_title
    return max(likeness, key=likeness.__getitem__, default=None)


def _joined(work: ClassTable, roster: ClassTable, name: str) -> ClassTable:
    """Everyone in either has a row: those who handed nothing in, and those who are not listed."""
    if not (shared := _shared_columns(work, roster)):
        raise InputError(
            f"No column of {name} names the students who handed work in. Use {ROSTERS}, from the "
            "same course and assignment."
        )
    own, theirs = shared
    renamed = {own: theirs}
    for title in work.titles:
        renamed.setdefault(title, free_title(title, [*roster.titles, *renamed.values()]))
    titles = list(dict.fromkeys([*roster.titles, *renamed.values()]))
    blank, rows, codes = dict.fromkeys(titles, ""), [], []
    attempts: dict[str, list[tuple[Row, str]]] = {}
    for row, code in zip(work.rows, work.codes, strict=True):
        cells = {renamed[title]: cell for title, cell in row.items()}
        attempts.setdefault(canonical_id(row[own]), []).append((cells, code))
    for student in roster.rows:
        key = canonical_id(student[theirs])
        handed_in = attempts.pop(key, []) if key else []
        for cells, code in handed_in or [({}, "")]:
            rows.append(blank | cells | student)
            codes.append(code)
    for cells, code in (attempt for unlisted in attempts.values() for attempt in unlisted):
        name_as_given = " ".join(cells[renamed[title]] for title in work.name_columns)
        rows.append(blank | dict.fromkeys(roster.name_columns[:1], name_as_given) | cells)
        codes.append(code)
    notes = [*work.notes, *roster.notes]
    if attempts:
        notes.append(f"Some who handed work in are not in {name}. Their rows are the last.")
    return replace(roster, titles=titles, rows=rows, codes=codes, notes=notes, numbered=())


def read_class(
    work: Path | File, roster: File | None, options: ReadOptions, code_column: str | None = None
) -> ClassTable:
    """`work` is a table with the codes, or a zip or a folder with a file for each student."""
    if holds_submissions(work):
        given = _with_moodle_names(read_submissions(work))
    else:
        file = File.open(work) if isinstance(work, Path) else work
        given = read_class_list(file, options, code_column, join_codes=True)
    if roster is None:
        return ClassTable.of(given)
    listed = read_roster(roster, replace(options, sheet=None))
    return _joined(ClassTable.of(given), ClassTable.of(listed), roster.name)
