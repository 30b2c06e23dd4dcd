"""Students' ids as a spreadsheet leaves them, and the column that holds them."""

import re
from collections.abc import Collection, Sequence

from gdssl_core.common.errors import InputError
from gdssl_core.lessons.grading.handed_in import HandedIn
from gdssl_core.lessons.grading.roster import ROSTERS, ClassTable
from gdssl_core.lessons.students import canonical_id
from gdssl_core.readers.notes import format_names

_KEPT_AS_TEXT = re.compile(r"""['’](.+)|="(.+)\"""")
_SCIENTIFIC = re.compile(r"([1-9])(?:[.,]([0-9]+))?[eE]\+([0-9]{1,2})")
# Excel keeps no more.
MOST_DIGITS = 15
HOW_TO_UNROUND = "Download the list again, and do not save it from a spreadsheet."


def repaired(cell: str) -> str:
    """The id without what a spreadsheet adds: '007, 1234.0, 1,234,567 and 1.234E+3."""
    if text := _KEPT_AS_TEXT.fullmatch(cell):
        return text[1] or text[2]
    if number := _SCIENTIFIC.fullmatch(cell):
        digits = number[1] + (number[2] or "")
        return digits if len(digits) == int(number[3]) + 1 <= MOST_DIGITS else cell
    if re.fullmatch(r"[1-9][0-9]{0,2}([,.'’][0-9]{3})+", cell):
        return re.sub(r"\D", "", cell)
    return re.sub(r"^([0-9]+)[.,]0+$", r"\1", cell)


def is_rounded(cell: str) -> bool:
    """Whether digits are lost, as in 1.23E+11."""
    return bool(_SCIENTIFIC.fullmatch(repaired(cell)))


def listed_id(cell: str, typed: Collection[str]) -> str:
    """The cell's canonical id. One that a student typed just so needs no repair."""
    return plain if (plain := canonical_id(cell)) in typed else canonical_id(repaired(cell))


def _matches(table: ClassTable, answers: Sequence[HandedIn]) -> tuple[dict[str, int], int]:
    """For each column, how many rows have a code for their cell. And how many rows have one."""
    typed = [{canonical_id(one.student) for one in answer.submissions} - {""} for answer in answers]
    coded = [(row, ids) for row, ids in zip(table.rows, typed, strict=True) if ids]
    counts = {
        title: sum(listed_id(row[title], ids) in ids for row, ids in coded)
        for title in table.titles
    }
    return counts, len(coded)


def _why_none_matches(table: ClassTable, answers: Sequence[HandedIn]) -> str:
    typed = list(dict.fromkeys(one.student for answer in answers for one in answer.submissions))
    if not typed:
        return "No code here has work on an assignment."
    for title in table.titles:
        if rounded := next(filter(is_rounded, table.filled(title)), None):
            return (
                f'A spreadsheet has rounded the ids in "{title}", as to {rounded}. {HOW_TO_UNROUND}'
            )
    return (
        f"No column holds the ids that the students typed, such as {format_names(typed[:3])}. "
        f"Add a roster that has them: {ROSTERS}."
    )


def id_column(table: ClassTable, answers: Sequence[HandedIn], wanted: str | None = None) -> str:
    """The wanted column, by name or by number from 1, or else the one that the codes match."""
    counts, coded = _matches(table, answers)
    best = max(counts, key=counts.__getitem__, default="")
    most = counts.get(best, 0)
    if not wanted:
        if not most:
            raise InputError(_why_none_matches(table, answers))
        return best
    by_number = {str(at): title for at, title in enumerate(table.numbered, 1)}
    if not (title := table.find(wanted, by_number.get(wanted, wanted))):
        raise InputError(f'The list has no column "{wanted}", only {format_names(table.titles)}.')
    if 2 * most > coded and 2 * counts[title] < most:
        raise InputError(
            f'{most} of {coded} codes were made for the id in "{best}", and {counts[title]} for '
            f'that in "{title}". Choose "{best}" as the column of ids.'
        )
    return title
