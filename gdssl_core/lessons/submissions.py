"""A class's answers as a file for each student, in a zip or a folder, as Canvas gives them."""

import html
import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from gdssl_core.common.errors import InputError
from gdssl_core.lessons.class_list import MAX_STUDENTS, ClassList
from gdssl_core.lessons.result_code import MAX_ANSWER_LENGTH, PREFIX, find_codes
from gdssl_core.readers.files import ARCHIVE_ERRORS, MAX_UNPACKED_BYTES, File, check_limit

PAGES = (".html", ".htm")
# Canvas names a file after the student, whether they were late, and their id.
_CANVAS = re.compile(r"(?:(.*?)_)??(LATE_)?(\d+)_(?:text\.html|link\.html|\d+_.*)")
_TITLE = re.compile(r"<title>([^<]*)</title>")


def _is_answer(name: str) -> bool:
    """Whether a zip's member is a student's file, and no folder or hidden file of a Mac."""
    return not name.endswith("/") and not PurePosixPath(name).name.startswith(".")


def _open_zip(source: Path | File) -> zipfile.ZipFile:
    return zipfile.ZipFile(source if isinstance(source, Path) else io.BytesIO(source.content))


def holds_submissions(source: Path | File) -> bool:
    """Whether it has a file for each student. A zip of one table is that table."""
    if not source.name.lower().endswith(".zip"):
        return isinstance(source, Path) and source.is_dir()
    try:
        with _open_zip(source) as archive:
            names = list(filter(_is_answer, archive.namelist()))
    except ARCHIVE_ERRORS:
        return False
    return len(names) > 1 or any(name.endswith(PAGES) or _CANVAS.fullmatch(name) for name in names)


def _files(path: Path | File) -> Iterator[tuple[str, bytes]]:
    """Each file's path, and enough of it for an answer, or to see that it is too long."""
    most = MAX_ANSWER_LENGTH + 1
    if isinstance(path, Path) and path.is_dir():
        for one in sorted(filter(Path.is_file, path.rglob("[!.]*"))):
            with one.open("rb") as source:
                yield one.relative_to(path).as_posix(), source.read(most)
        return
    with _open_zip(path) as archive:
        for name in sorted(filter(_is_answer, archive.namelist())):
            with archive.open(name) as member:
                yield name, member.read(most)


def _row(name: str, text: str) -> dict[str, str]:
    row = {"file": name}
    if canvas := _CANVAS.fullmatch(PurePosixPath(name).name):
        # The page's title is "assignment: student", with the name as it is really written.
        title = _TITLE.search(text) if name.endswith("_text.html") else None
        student = html.unescape(title[1]).rpartition(": ")[2] if title and canvas[1] else canvas[1]
        late = "yes" if canvas[2] else ""
        row = {"student": student or "", "ID": canvas[3], "late": late} | row
    return row


def read_submissions(path: Path | File) -> ClassList:
    rows, codes, size = list[dict[str, str]](), list[str](), 0
    try:
        for name, content in _files(path):
            # A code is ASCII, so it is found whatever the rest of the file is.
            codes.append(text := content.decode(errors="replace").replace("\0", ""))
            rows.append(_row(name, text))
            size += len(content)
            check_limit(path.name, len(rows), MAX_STUDENTS, "files")
            check_limit(path.name, size, MAX_UNPACKED_BYTES, "bytes when unpacked")
    except ARCHIVE_ERRORS as error:
        raise InputError(f"{path.name} is damaged, locked or unfinished: {error}") from error
    if not any(map(find_codes, codes)):
        raise InputError(f"No file in {path.name} holds a result code. A code starts with {PREFIX}")
    titles = [one for one in ("student", "ID", "late", "file") if any(one in row for row in rows)]
    return ClassList([(title, [row.get(title, "") for row in rows]) for title in titles], codes, [])
