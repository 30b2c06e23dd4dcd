"""The notes on which columns are left out, and on what is doubtful about the others."""

from collections.abc import Sequence

from gdssl_core.common.arrays import Codes
from gdssl_core.datasets.readers import label_copies
from gdssl_core.datasets.readers.columns import IDS, TEXT, Column
from gdssl_core.datasets.readers.notes import Caution, listed, option
from gdssl_core.datasets.readers.table import Table


def left_out(table: Table, label: str, features: Sequence[str]) -> list[str]:
    used = {label, *features}
    unused = {name: column for name, column in table.columns.items() if name not in used}
    copies = label_copies.copies(table, label) if unused else set()
    by_reason: dict[str, list[str]] = {}
    for name, column in unused.items():
        known = IDS if name == table.id_column else "a copy of the label" * (name in copies)
        by_reason.setdefault(known or column.unfit or "not chosen", []).append(name)
    hints = {TEXT: " If you choose such a column, its words become features."}
    return [
        f"Left out ({reason}): {listed(names)}.{hints.get(reason, '')}"
        for reason, names in by_reason.items()
    ]


def doubts(columns: Sequence[Column], truth: Codes) -> list[str]:
    """About the chosen columns."""
    notes: list[str] = []
    if telling := [column.name for column in label_copies.giving_away(columns, truth)]:
        notes.append(
            Caution(
                f"Each value of {listed(telling)} occurs in one class alone, which gives the label "
                "away. If such a column was made from the label, leave it out, or the accuracy "
                "will look better than it is."
            )
        )
    advice = f"If it is a category, name it with {option('keep_as_text')}."
    worded = [c for c in columns if c.block is None and c.gap_word]
    if worded:
        words, names = sorted({str(c.gap_word) for c in worded}), [c.name for c in worded]
        notes.append(
            Caution(f"Among the numbers of {listed(names)}, {listed(words)} counts as no value.")
        )
    if marked := [c for c in columns if not c.is_numeric and c.categories.gap_words]:
        words = sorted({word for column in marked for word in column.categories.gap_words})
        names = [column.name for column in marked]
        notes.append(f"In {listed(names)}, {listed(words)} counts as no value. {advice}")
    return notes
