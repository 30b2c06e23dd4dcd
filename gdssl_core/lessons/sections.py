"""A lesson's INI text as sections and fields, and back, in time proportional to its length."""

import configparser
import io
import re
import textwrap
from collections.abc import Iterator, Mapping

from gdssl_core.common.errors import InputError
from gdssl_core.lessons.expressions import IN_SINGLE_BRACES, excerpt, is_quantity
from gdssl_core.lessons.images import without_images
from gdssl_core.readers.files import File, check_limit
from gdssl_core.scene.settings import MAX_LESSON_STEPS

MAX_BYTES, MAX_BYTES_WITH_IMAGES = 1_000_000, 20_000_000
HEAD = "lesson"
MAX_WARNINGS = 5
_IS_FORMAT_3 = re.compile(r"^[ \t]*format[ \t]*[=:][ \t]*3[ \t\r]*$", re.IGNORECASE | re.MULTILINE)
# Around a line, it keeps the library from stripping it, or taking it for a comment.
_SHIELD = "\0"

# By title, each section's fields.
Sections = dict[str, dict[str, str]]
# By a section's title and a field's key, the lines above that field. With no key, above the title.
Comments = dict[tuple[str, str], list[str]]
THE_END = ("", "")


class _NoFieldError(Exception):
    """A line is neither a title, a field nor the continuation of a text."""


class _Parser(configparser.ConfigParser):
    """An INI parser that stops at the first bad line.

    The library would collect them all, in quadratic time.
    """

    # The library's own pattern is quadratic in a run of spaces. This one also matches a line
    # with no "=" or ":", as a field with no name.
    OPTCRE = re.compile(r"(?P<option>[^=:]*(?=[=:])|)(?P<vi>.)(?P<value>.*)")

    def optionxform(self, optionstr: str) -> str:
        if not optionstr:
            raise _NoFieldError
        return optionstr.lower()


def describe_location(name: str, titles: list[str]) -> str:
    """Names the last of `titles`, for a message."""
    if len(titles) < 2:
        return f"{name}, [{HEAD}]"
    return f'{name}, step {len(titles) - 1} ("{excerpt(titles[-1])}")'


def single_brace_warnings(file: File) -> list[str]:
    """A sentence for each of the first few lines that put a number's name in single braces."""
    slips = []
    for number, line in enumerate(io.StringIO(file.text(prose=True), newline=None), 1):
        words = [] if line.lstrip().startswith(("#", ";")) else IN_SINGLE_BRACES.findall(line)
        if name := next(filter(is_quantity, words), None):
            right = f"{{{{{name}}}}}"
            slips.append(f"{file.name}, line {number}: {{{name}}} needs double braces: {right}.")
    return slips[:MAX_WARNINGS]


def _unshielded(value: str) -> str:
    first, _, rest = value.replace(_SHIELD, "").partition("\n")
    return f"{first}\n{textwrap.dedent(rest)}".rstrip()


def read_sections(file: File) -> Sections:
    """Parses each section's fields, by title. Empty if the text starts with no title.

    In format 3, a text keeps what Markdown needs: blank lines, indentation, and an indented "#".
    """
    check_limit(file.name, file.size, MAX_BYTES_WITH_IMAGES, "bytes")
    text = file.text(prose=True)
    if is_markdown := bool(_IS_FORMAT_3.search(text)):
        check_limit(file.name, len(without_images(text)), MAX_BYTES, "characters besides images")
    else:
        check_limit(file.name, file.size, MAX_BYTES, "bytes")
    # No section is special, and "%" is a per cent sign.
    parser, number = _Parser(interpolation=None, default_section=""), 0

    def lines() -> Iterator[str]:
        nonlocal number
        is_in_field = False
        for line in io.StringIO(text, newline=None):
            number += 1
            if is_markdown and is_in_field and line[0].isspace():
                yield " " + _SHIELD + line.removesuffix("\n") + _SHIELD
                continue
            if not (line[0].isspace() or line[0] in "#;"):
                is_in_field = line[0] != "["
            if line.startswith("[") and "]" not in line:
                raise InputError(
                    f'{file.name}, line {number}: "{excerpt(line)}" lacks its closing ].'
                )
            if not line.isspace():
                yield line
                # The parser counts its default section and the head too.
                check_limit(file.name, len(parser) - 2, MAX_LESSON_STEPS, "steps")

    try:
        parser.read_file(lines())
    except configparser.MissingSectionHeaderError:
        return {}
    except _NoFieldError:
        titles, fault = parser.sections(), 'is no "field = value". Indent it to continue a text'
    except configparser.DuplicateOptionError:
        titles, fault = parser.sections(), "repeats a field"
    except configparser.DuplicateSectionError as error:
        titles, fault = [*parser.sections(), error.section], "repeats a step's title"
    else:
        return {
            title: {key: _unshielded(value) for key, value in parser.items(title, raw=True)}
            for title in parser.sections()
        }
    raise InputError(f"{describe_location(file.name, titles)}: Line {number} {fault}.")


def read_comments(file: File, sections: Sections) -> Comments:
    """Finds the comments in a file whose `sections` are known."""
    text = file.text(prose=True)
    is_markdown, to_come = bool(_IS_FORMAT_3.search(text)), list(sections)
    comments: Comments = {}
    title, waiting, is_in_field = "", [], False
    for line in io.StringIO(text, newline=None):
        if line.isspace() or (is_markdown and is_in_field and line[0].isspace()):
            continue
        if (words := line.strip())[0] in "#;":
            waiting.append(line.lstrip().removesuffix("\n"))
            continue
        if to_come and words.startswith(f"[{to_come[0]}]"):
            title, key = to_come.pop(0), ""
        elif (key := re.split("[=:]", words, maxsplit=1)[0].strip().lower()) not in sections[title]:
            continue
        if waiting:
            comments.setdefault((title, key), []).extend(waiting)
        waiting, is_in_field = [], bool(key)
    return comments | ({THE_END: waiting} if waiting else {})


def as_stored(value: str) -> str:
    """What comes back of a field's text once it has been written and read, less the first break."""
    lines = re.split(r"\r\n|\r|\n", value.replace(_SHIELD, "").strip())
    return "\n".join(line if line.strip() else "" for line in lines)


def field_lines(key: str, value: str) -> list[str]:
    if "\n" not in (text := as_stored(value)):
        return [f"{key} = {text}".rstrip()]
    return [f"{key} =", *(line and f"    {line}" for line in text.split("\n"))]


def write_sections(
    sections: Mapping[str, Mapping[str, str]], comments: Comments | None = None
) -> bytes:
    """The file of format 3 that `read_sections` and `read_comments` read as these."""
    comments, lines = comments or {}, list[str]()
    for title, fields in sections.items():
        lines += [*comments.get((title, ""), ()), f"[{' '.join(title.split())}]"]
        for key, value in fields.items():
            lines += [*comments.get((title, key), ()), *field_lines(key, value)]
        lines.append("")
    if last_words := comments.get(THE_END):
        lines += [*last_words, ""]
    return "\n".join(lines).encode(errors="replace")
