"""The codes in one student's answer, sorted into work on an assignment and faults."""

import re
from dataclasses import dataclass, field, replace

from gdssl_core.common.errors import InputError
from gdssl_core.lessons.expressions import excerpt
from gdssl_core.lessons.result_code import Submission, read_codes

NO_CODE = "No code."
# Control characters, and halves of a pair that UTF-8 cannot write.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


@dataclass
class HandedIn:
    submissions: list[Submission] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    has_lessons_code: bool = False


def printable(text: str) -> str:
    return _UNWRITABLE.sub("\ufffd", text)


def quoted(text: str) -> str:
    return f"“{excerpt(printable(' '.join(text.split())))}”"


def read_answer(text: str) -> HandedIn:
    found = HandedIn()
    # Moodle writes a dash for a question that was left open.
    if not text.strip("-;"):
        return found
    try:
        codes = read_codes(text)
    except InputError as error:
        codes = [error]
    for code in codes:
        if isinstance(code, InputError):
            found.faults.append(str(code))
        elif code.assignment:
            name = excerpt(printable(code.assignment.name))
            found.submissions.append(replace(code.assignment, name=name))
        else:
            found.has_lessons_code = True
    return found
