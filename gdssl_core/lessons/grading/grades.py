"""One grade for each student of a class, with a note wherever the lecturer should look."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from gdssl_core.common.wording import counted
from gdssl_core.lessons.grading import ids
from gdssl_core.lessons.grading.copying import signs_of_copying, some_of
from gdssl_core.lessons.grading.handed_in import NO_CODE, HandedIn, quoted, read_answer
from gdssl_core.lessons.grading.roster import ROSTERS, ClassTable, Row
from gdssl_core.lessons.grading.tasks import CHANGED, Assignment, Mark, Marked, kind_of, points_of
from gdssl_core.lessons.result_code import Submission
from gdssl_core.lessons.steps import Step
from gdssl_core.lessons.students import canonical_id


@dataclass
class Student:
    # The list's row, of the attempt that counts.
    cells: Row
    # Canonical, and empty if the list has none that can be used.
    id: str
    # How a note calls them.
    name: str
    # None if nothing could be marked, which is not the same as 0.
    grade: float | None = None
    # One for each task, or none if no work of theirs counts.
    marks: list[Mark] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # Sound codes for this assignment, the latest work last.
    attempts: list[tuple[Submission, Row]] = field(default_factory=list)
    # The id in their own code, as they typed it.
    typed_id: str = ""

    @property
    def note(self) -> str:
        return " ".join(dict.fromkeys(self.notes))

    @property
    def needs_a_look(self) -> bool:
        return bool(self.notes) and self.notes != [NO_CODE]


class Tally(NamedTuple):
    """How the students whose work counts did on one task."""

    title: str
    right: int
    wrong: int
    unanswered: int
    unmarked: int


@dataclass(frozen=True)
class Grades:
    assignment: Assignment
    # Its rows are those of the students, in their order. It has no codes.
    table: ClassTable
    id_column: str
    students: list[Student]
    notes: list[str]

    @property
    def tallies(self) -> list[Tally]:
        found = []
        for at, task in enumerate(self.assignment.tasks):
            marks = [student.marks[at] for student in self.students if student.marks]
            if kind_of(task) != "written":
                right = sum(mark.is_right for mark in marks)
                unmarked = sum(bool(mark.fault) for mark in marks)
                unanswered = sum(not (mark.given or mark.fault) for mark in marks)
                wrong = len(marks) - right - unmarked - unanswered
                found.append(Tally(f"{at + 1}. {task.title}", right, wrong, unanswered, unmarked))
        return found

    @property
    def summary(self) -> str:
        grades = [one.grade for one in self.students if one.grade is not None]
        words = f"{len(grades):,} of {counted(len(self.students), 'student')} graded"
        if grades:
            mean = sum(grades) / len(grades)
            words += f", with a mean of {mean:.1f} out of {self.assignment.points:g}"
        absent = sum(one.notes[:1] == [NO_CODE] for one in self.students)
        doubtful = sum(one.needs_a_look for one in self.students)
        return f"{words}. Handed nothing in: {absent:,}. With a note for you to read: {doubtful:,}."


def _students(
    table: ClassTable, answers: Sequence[HandedIn], column: str, assignment: Assignment
) -> list[Student]:
    """Gathers each student's attempts. Two people who are listed under one id stay apart."""
    typed = {canonical_id(one.student) for answer in answers for one in answer.submissions}
    names = [title for title in table.name_columns if title != column]
    identity = table.canvas_column or table.find("Identifier") or table.email_column
    groups: dict[tuple[str, object], list[tuple[Row, HandedIn]]] = defaultdict(list)
    for at, (row, answer) in enumerate(zip(table.rows, answers, strict=True)):
        listed = "" if ids.is_rounded(row[column]) else ids.listed_id(row[column], typed)
        person = tuple(canonical_id(row[title]) for title in ([identity] if identity else names))
        # A name alone may be two people's, and so may an id such as "none".
        has_identity = identity and identity != column and row[identity]
        is_known = has_identity or (listed and (listed in typed or any(person)))
        groups[listed, person if is_known else at].append((row, answer))
    students = []
    for (listed, _), rows in groups.items():
        cells = rows[0][0]
        called, shown = " ".join(filter(None, map(cells.get, names))), ids.repaired(cells[column])
        name = (
            f"{called} ({shown})" if called and shown else called or shown or "someone with no id"
        )
        student = Student(cells, listed, name)
        _gather_attempts(student, rows, assignment)
        students.append(student)
    return students


def _gather_attempts(
    student: Student, rows: Sequence[tuple[Row, HandedIn]], assignment: Assignment
) -> None:
    others = []
    for row, answer in rows:
        student.notes += answer.faults
        if answer.has_lessons_code:
            others.append("The code is from the lessons, and has no work on an assignment.")
        for one in answer.submissions:
            if assignment.owns(one):
                student.attempts.append((one, row))
            else:
                others.append(f"The code is for another assignment, {quoted(one.name)}.")
    student.attempts.sort(key=lambda attempt: attempt[0].changed)
    if not student.attempts:
        student.notes = [*student.notes, *others] or [NO_CODE]


def _choose_work(
    student: Student, listed: dict[str, list[Student]], column: str, assignment: Assignment
) -> tuple[Submission | None, bool]:
    """The work to mark, and whether it counts. If not, the note will say what it would earn."""
    own, unknown, cell = [], [], student.cells[column]
    has_a_friends = False
    for work, row in student.attempts:
        made_for = canonical_id(work.student)
        if student.id and made_for == student.id:
            own.append(work)
            student.cells, student.typed_id = row, work.student
        elif owners := listed.get(made_for):
            has_a_friends = True
            student.notes.append(f"Handed in a code of {owners[0].name}, which earns nothing.")
            for owner in owners:
                owner.notes.append(f"{student.name} handed in a code made for this id.")
        else:
            unknown.append(work)
    twins = [one.name for one in listed.get(student.id, ()) if one is not student]
    if twins:
        student.notes.append(f"The list gives this id to {some_of(twins)} too.")
    elif ids.is_rounded(cell):
        student.notes.append(f"A spreadsheet has rounded the id to {cell}. {ids.HOW_TO_UNROUND}")
    elif not student.id and student.attempts:
        student.notes.append(f"There is no id in “{column}”.")
    if unknown:
        typed = canonical_id(unknown[-1].student)
        holding = [title for title, one in student.cells.items() if canonical_id(one) == typed]
        whose = f"this row's “{holding[0]}”" if typed and holding else "nobody's id in the list"
        student.notes.append(
            f"A code was made for {quoted(unknown[-1].student)}, which is {whose}."
        )
    if not own:
        if has_a_friends and student.id and not unknown:
            student.grade = 0
        return (unknown[-1] if unknown else None), False
    if lost := set().union(*map(assignment.answered, own)) - assignment.answered(own[-1]):
        student.notes.append(
            f"The latest code counts. It leaves out {counted(len(lost), 'task')} that an earlier "
            "one answers."
        )
    return own[-1], not twins


def _grade(tasks: Sequence[Step], marked: Marked) -> float | None:
    scored = [mark for task, mark in zip(tasks, marked.marks, strict=True) if points_of(task)]
    has_faults = marked.strays or any(mark.fault for mark in scored)
    if has_faults and not any(mark.given and not mark.fault for mark in scored):
        return None
    right = (task for task, mark in zip(tasks, marked.marks, strict=True) if mark.is_right)
    return round(sum(map(points_of, right)), 6)


def _fault_notes(tasks: Sequence[Step], marked: Marked) -> list[str]:
    notes = []
    for task, mark in zip(tasks, marked.marks, strict=True):
        if mark.fault:
            notes.append(f"“{task.title}” is not marked. {mark.fault}")
        elif task.challenge and mark.given and not mark.is_right:
            # A page records a challenge only once it has told the student that it is met.
            notes.append(f"“{task.title}” is handed in as met, but does not reach the goal.")
    if marked.strays:
        notes.append(f"Answers to tasks that the assignment no longer has: {marked.strays:,}.")
    return notes


def _class_notes(
    students: Sequence[Student], answers: Sequence[HandedIn], column: str, assignment: Assignment
) -> list[str]:
    notes, every = [], [one for answer in answers for one in answer.submissions]
    others = Counter(one.name for one in every if not assignment.owns(one))
    for name, count in others.most_common(1):
        if 2 * count > len(every):
            notes.append(f"Most codes are for another assignment, {quoted(name)}.")
    coded = [student for student in students if student.attempts]
    if 2 * (own := sum(bool(student.typed_id) for student in coded)) < len(coded):
        notes.append(
            f"Only {own} of {len(coded)} codes were made for the id in “{column}”. If the list "
            f"lacks the ids that students typed, add a roster: {ROSTERS}."
        )
    if any(mark.fault == CHANGED for student in students for mark in student.marks):
        notes.append(
            "Some work is on a task that has changed since. To count it, put the assignment as it "
            "was in a folder named earlier, beside its file, and run gdssl mark."
        )
    return notes


def grade_class(table: ClassTable, assignment: Assignment, wanted_ids: str | None = None) -> Grades:
    """Marks each student on the problems of their id in the list, whatever id their code has."""
    answers, tasks = list(map(read_answer, table.codes)), assignment.tasks
    column = ids.id_column(table, answers, wanted_ids)
    students, listed = _students(table, answers, column, assignment), dict[str, list[Student]]()
    for student in students:
        if student.id:
            listed.setdefault(student.id, []).append(student)
    chosen = [(one, *_choose_work(one, listed, column, assignment)) for one in students]
    to_mark = [(student, work, counts) for student, work, counts in chosen if work]
    results = assignment.mark([work for _, work, _ in to_mark])
    for (student, _, counts), marked in zip(to_mark, results, strict=True):
        grade = _grade(tasks, marked)
        if counts:
            student.grade, student.marks = grade, marked.marks
        elif grade is not None:
            student.notes.append(f"The code would earn {grade:g} of {assignment.points:g}.")
        student.notes += _fault_notes(tasks, marked)
    done = [student for student in students if student.marks]
    signs = signs_of_copying(tasks, [one.marks for one in done], [one.name for one in done])
    for student, notes in zip(done, signs, strict=True):
        student.notes += notes
    notes = [*table.notes, *_class_notes(students, answers, column, assignment)]
    for student in students:
        student.attempts = []
    by_student = replace(table, rows=[student.cells for student in students], codes=[])
    return Grades(assignment, by_student, column, students, notes)
