"""`gdssl mark`: a table of marks from a class's result codes."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from gdssl_core.cli.table_output import check_table_output, write_table
from gdssl_core.common.errors import InputError
from gdssl_core.common.output_files import write_file
from gdssl_core.export.gradebooks import GRADEBOOKS
from gdssl_core.lessons import catalogue, known_keys
from gdssl_core.lessons.class_list import MAX_STUDENTS, read_class_list
from gdssl_core.lessons.course import Course
from gdssl_core.lessons.grading.grades import grade_class
from gdssl_core.lessons.grading.handed_in import quoted
from gdssl_core.lessons.grading.marks_table import marks_table
from gdssl_core.lessons.grading.roster import ROSTERS, read_class
from gdssl_core.lessons.grading.tasks import Assignment
from gdssl_core.lessons.marking import TOTALS, mark_class
from gdssl_core.lessons.submissions import holds_submissions, read_submissions
from gdssl_core.readers.files import File, ReadOptions
from gdssl_core.readers.notes import format_names, messages_for

FOR_AN_ASSIGNMENT = ("id", "roster", "moodle", "canvas")


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = (
        "FILE is CSV, TSV or a workbook, or a zip or a folder with a file for each student. "
        f"It has at most {MAX_STUDENTS:,} students."
    )
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a row for each student, with their result code")
    add("--output", type=Path, metavar="FILE", help="write CSV here, or Excel if it ends in .xlsx")
    add("--lessons", type=Path, metavar="FOLDER", help="the folder of your own lessons")
    add = parser.add_argument_group("to grade an assignment").add_argument
    add("--assignment", metavar="NAME", help="its name, such as homework, or its file")
    add("--id", metavar="COLUMN", help="the ids' column (default: the one that the codes match)")
    add("--roster", type=Path, metavar="FILE", help=f"if FILE lacks the ids: {ROSTERS}")
    add("--moodle", type=Path, metavar="FILE", help="also write CSV that Moodle imports")
    add("--canvas", type=Path, metavar="FILE", help="also write CSV that Canvas imports")
    add = parser.add_argument_group("where a file is ambiguous").add_argument
    add("--code", metavar="COLUMN", help="the codes' column, by name or by number from 1")
    add("--sheet", metavar="NAME", help="of a workbook (default: the largest visible one)")
    add("--encoding", metavar="NAME", help="of a text file, such as cp1251 or shift_jis")


def _find_assignment(name: str, folder: Path | None) -> Assignment:
    files = catalogue.lesson_files()
    if name not in files and not Path(name).is_file():
        known = [one for one, lesson in catalogue.all_lessons().items() if lesson.is_assignment]
        there_are = f", only {format_names(known)}" if known else ""
        raise InputError(
            f'There is no assignment "{name}"{there_are}. Give the path of its file, or its '
            "folder with --lessons."
        )
    if name not in files and not folder:
        # Its earlier copies are beside it.
        catalogue.add_folder(Path(name).parent)
    lesson = catalogue.load_lesson(files.get(name, Path(name)))
    return Assignment(lesson, catalogue.earlier_lessons(lesson.name))


def _check_outputs(outputs: Sequence[Path], inputs: Sequence[Path]) -> None:
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise InputError("--output, --moodle and --canvas each need a file of their own.")
    for path in outputs:
        check_table_output(path, inputs)


def _grade(arguments: Namespace, options: ReadOptions) -> list[str]:
    wanted = {name: path for name in GRADEBOOKS if (path := getattr(arguments, name.lower()))}
    for name, path in wanted.items():
        if path.suffix.lower() != ".csv":
            raise InputError(f"{name} imports CSV, so give --{name.lower()} a name ending in .csv.")
    inputs = [arguments.file, arguments.roster, Path(arguments.assignment)]
    _check_outputs([*filter(None, [arguments.output]), *wanted.values()], [*filter(None, inputs)])
    assignment = _find_assignment(arguments.assignment, arguments.lessons)
    roster = arguments.roster and File.open(arguments.roster)
    table = read_class(arguments.file, roster, options, arguments.code)
    grades = grade_class(table, assignment, arguments.id)
    said = [*grades.notes, *write_table(marks_table(grades), arguments.output)]
    if not arguments.id:
        said.append(f'The ids are in "{grades.id_column}".')
    for name, path in wanted.items():
        gradebook = GRADEBOOKS[name](grades)
        write_file(path, gradebook.text.encode())
        said.append(f"{path}: {' '.join(gradebook.notes)}")
    return [*said, grades.summary]


def _mark_lessons(arguments: Namespace, options: ReadOptions) -> list[str]:
    for flag in FOR_AN_ASSIGNMENT:
        if getattr(arguments, flag):
            raise InputError(f"--{flag} needs --assignment.")
    check_table_output(arguments.output, [arguments.file])
    if holds_submissions(arguments.file):
        given = read_submissions(arguments.file)
    else:
        given = read_class_list(File.open(arguments.file), options, arguments.code)
    course = known_keys.load(Course(catalogue.all_lessons(), catalogue.earlier_lessons()))
    known_keys.save(course)
    marks, void, assignments = mark_class(given.codes, given.students(), course)
    columns: dict[str, Sequence[int | str]] = {}
    for title, cells in given.columns:
        while title in columns or title in marks:
            title += " (given)"
        columns[title] = cells
    remarks = write_table(columns | marks, arguments.output)
    unread, alike = list(marks[TOTALS[0]]).count(""), sum(map(bool, marks["identical"]))
    summary = (
        f"Rows marked: {len(given.codes) - unread}. With no readable code: {unread}. "
        f"With a solution identical to another student's: {alike}."
    )
    if void:
        summary += f" With work on a step that has changed or is missing: {void}. See their notes."
    if assignments:
        summary += (
            f"\nThese marks leave out work on the assignment {quoted(assignments[0])}. To grade "
            "it, give its name with --assignment."
        )
    return [*given.notes, *remarks, summary]


@messages_for("command")
def run(arguments: Namespace) -> None:
    catalogue.add_folder(arguments.lessons)
    options = ReadOptions(sheet=arguments.sheet, encoding=arguments.encoding)
    mark = _grade if arguments.assignment else _mark_lessons
    print(*mark(arguments, options), sep="\n", file=sys.stderr)
