"""A class's grades on the page. Only the counts for each task can reach an export."""

import html
from collections.abc import Sequence
from functools import partial

import streamlit as st

from gdssl_core.common.errors import InputError
from gdssl_core.export.gradebooks import GRADEBOOKS
from gdssl_core.figures.blocks import Figure, TableBlock
from gdssl_core.lessons.grading.grades import Grades, Student, Tally
from gdssl_core.lessons.grading.marks_table import marks_table, task_titles
from gdssl_core.lessons.grading.tasks import kind_of, points_of
from pages.parts import downloads, own_data, page_content, text

# By their fields in a `Tally`, and their classes in assets/css/marks.css.
OUTCOMES = {
    "wrong": "wrong",
    "unanswered": "not done",
    "unmarked": "not marked",
    "right": "right",
}


def _bar(tally: Tally) -> str:
    counts = {name: count for name in OUTCOMES if (count := getattr(tally, name))}
    said = ", ".join(f"{count} {OUTCOMES[name]}" for name, count in counts.items())
    parts = "".join(
        f'<span class="{name}" style="flex: {count} 1 0">{count}</span>'
        for name, count in counts.items()
    )
    bar = f'<div class="bar" role="img" aria-label="{said}" title="{said}">{parts}</div>'
    return f'<div class="task">{html.escape(tally.title)}</div>{bar}'


def missed_tasks(grades: Grades) -> None:
    """The task that fewest got right is at the top."""
    tallies = sorted(grades.tallies, key=lambda tally: tally.right)
    marked = sum(bool(student.marks) for student in grades.students)
    if not (tallies and marked):
        return
    shown = [one for one in OUTCOMES if one != "unmarked" or any(t.unmarked for t in tallies)]
    key = "".join(f'<i class="{name}"></i>{OUTCOMES[name]}' for name in shown)
    key = f"Of {marked:,} with work of their own: {key}"
    head = f'<b>Most missed first</b><div class="key" aria-hidden="true">{key}</div>'
    st.html(f'<div class="tallies">{head}{"".join(map(_bar, tallies))}</div>')
    rows = [[one.title, *(getattr(one, name) for name in shown)] for one in tallies]
    page_content.add(Figure([TableBlock([["Task", *map(OUTCOMES.get, shown)], *rows])]))
    own_data.note("how many of your class got each task right")


def offer_files(grades: Grades, *, with_right_answers: bool) -> None:
    downloads.table("Marks", lambda: marks_table(grades, with_right_answers=with_right_answers), "")
    for system, make in GRADEBOOKS.items():
        try:
            file = make(grades)
        except InputError as error:
            st.caption(text.literal(str(error)))
            continue
        name = f"gdssl-{system.lower()}.csv"
        downloads.button(f"Grades for {system}", partial(str, file.text), name)
        st.caption(text.literal(" ".join(file.notes)))


def _grade(student: Student) -> str:
    return "–" if student.grade is None else f"{student.grade:g}"


def _table(rows: Sequence[Sequence[object]], *, wrap: bool = True) -> None:
    st.html(TableBlock(rows, "text" if wrap else "unwrapped").as_html())


def _grades_table(grades: Grades) -> None:
    tasks = grades.assignment.tasks
    scored = [at for at, task in enumerate(tasks) if kind_of(task) != "written"]
    rows = [["Student", f"Grade of {grades.assignment.points:g}", *(str(at + 1) for at in scored)]]
    for student in grades.students:
        marks = [student.marks[at] if student.marks else None for at in scored]
        points = [
            f"{points_of(tasks[at]) * mark.is_right:g}"
            if mark and mark.given and not mark.fault
            else ""
            for at, mark in zip(scored, marks, strict=True)
        ]
        rows.append([student.name, _grade(student), *points])
    titles = task_titles(grades)
    st.caption(text.literal(f"Points by task: {'; '.join(titles[at] for at in scored)}."))
    _table(rows, wrap=False)


def _written_answers(grades: Grades, at: int) -> None:
    answers = [[one.name, one.marks[at].given] for one in grades.students if one.marks]
    question = "…".join(grades.assignment.tasks[at].question.pieces[::2])
    _table([["Student", question], *(row for row in answers if row[1])])


def tables(grades: Grades) -> None:
    # Those who handed nothing in come last.
    noted = sorted(
        (one for one in grades.students if one.notes), key=lambda one: not one.needs_a_look
    )
    written = {
        at: task for at, task in enumerate(grades.assignment.tasks) if kind_of(task) == "written"
    }
    titles = [f"Notes ({len(noted):,})"] if noted else []
    titles += [
        "Grades",
        *(f"To read, no points: {text.literal(task.title)}" for task in written.values()),
    ]
    tabs = iter(st.container(key="class-tables").tabs(titles))
    if noted:
        with next(tabs):
            _table(
                [
                    ["Student", "Grade", "Note"],
                    *([one.name, _grade(one), one.note] for one in noted),
                ]
            )
    with next(tabs):
        _grades_table(grades)
    for at, tab in zip(written, tabs, strict=True):
        with tab:
            _written_answers(grades, at)
