"""Signs that a student typed a friend's answers under their own id. They cost no points."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence

from gdssl_core.lessons.answers import read_number
from gdssl_core.lessons.grading.tasks import Mark, kind_of
from gdssl_core.lessons.steps import Step

# Honest students agree on a short phrase, and on one or two wrong numbers.
FEWEST_LETTERS, FEWEST_ANSWERS, LEAST_SHARE = 30, 3, 2 / 3
MOST_NAMED = 3


def some_of(names: Sequence[str]) -> str:
    more = len(names) - MOST_NAMED
    return ", ".join(names[:MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def _words(mark: Mark) -> str:
    return "".join(filter(str.isalnum, mark.given.casefold()))


def _value(mark: Mark) -> Hashable:
    return mark.given if (number := read_number(mark.given)) is None else number


def signs_of_copying(
    tasks: Sequence[Step], marks: Sequence[Sequence[Mark]], names: Sequence[str]
) -> list[list[str]]:
    """Notes for each student, from each one's marks on the tasks."""
    written = [at for at, task in enumerate(tasks) if kind_of(task) == "written"]
    personal = [
        at
        for at, task in enumerate(tasks)
        if task.variants and kind_of(task) in ("number", "challenge")
    ]
    authors, solvers = defaultdict(list), defaultdict(list)
    for student, own in enumerate(marks):
        for at in written:
            authors[at, _words(own[at])].append(student)
        for at in personal:
            if own[at].is_right:
                solvers[at, _value(own[at])].append(student)
    notes: list[list[str]] = [[] for _ in marks]
    for student, own in enumerate(marks):
        for at in written:
            if len(words := _words(own[at])) >= FEWEST_LETTERS and len(authors[at, words]) > 1:
                others = some_of([names[one] for one in authors[at, words] if one != student])
                notes[student].append(f"Same words in “{tasks[at].title}” as {others}.")
        wrong = [at for at in personal if own[at].given and not own[at].is_right]
        sources = Counter(one for at in wrong for one in solvers[at, _value(own[at])])
        for source, count in sources.most_common(1):
            if count >= max(FEWEST_ANSWERS, LEAST_SHARE * len(wrong)):
                notes[student].append(
                    f"{count} wrong answers are the right ones that {names[source]} gave."
                )
    return notes
