"""Lesson files of the largest allowed size, each built to make one part of the reader slow."""

from itertools import count

from gdssl_core.lessons.sections import MAX_BYTES

START = """\
[lesson]
format = 1
title = Hard
[Step]
show = data
question = Ready?
result = Done.
choices =
 Yes | k = 10
 No | k < 10
"""


def filled(before, repeated, after="", size=MAX_BYTES):
    """A sound lesson and then `repeated`, a text or an endless supply of them, up to `size`."""
    room = size - len(START + before + after)
    if isinstance(repeated, str):
        return (START + before + repeated * (room // len(repeated)) + after).encode()
    pieces = []
    for piece in repeated:
        if (room := room - len(piece)) < 0:
            break
        pieces.append(piece)
    return (START + before + "".join(pieces) + after).encode()


# By name: the arguments of `filled`, and words of the refusal if the lesson does not open.
HARD = {
    "spaces in a bad line": (lambda: ("a", " ", "b"), "Line 11 is no"),
    "spaces in a field's name": (lambda: ("a", " ", "b = c"), "no field"),
    "spaces before the sign": (lambda: ("text", " ", "= c"), None),
    "spaces in a text": (lambda: ("text = a", " ", "b"), None),
    "spaces in a number": (lambda: ("claims = k < 1", " ", "x"), "no number"),
    "digits": (lambda: ("claims = k < ", "1", "x"), "no number"),
    "bad lines": (lambda: ("", "x\n"), "Line 11 is no"),
    "nameless fields": (lambda: ("", "=\n"), "Line 11 is no"),
    "blank lines": (lambda: ("", "\n"), None),
    "comments": (lambda: ("", "#\n"), None),
    "continuation lines": (lambda: ("text = a\n", " a\n"), None),
    "sections": (lambda: ("", (f"[{n}]\n" for n in count())), "more than 50 steps"),
    "fields": (lambda: ("", (f"{n:x}=\n" for n in count())), "no field"),
    "brackets": (lambda: ("", "["), "lacks its closing ]"),
    "a long title": (lambda: ("[", "]"), "It is missing"),
    "braces": (lambda: ("text = ", "{"), "two braces"),
    "open placeholders": (lambda: ("text = ", "{{a"), "two braces"),
    "placeholders": (lambda: ("text = ", "{{k}}"), None),
    "a long name": (lambda: ("text = {{", "taught", "}}"), "no number"),
    "terms": (lambda: ("claims = 1 < ", "k+", "1"), None),
    "chained comparisons": (lambda: ("claims = ", "1=", "1"), None),
    "claims": (lambda: ("claims =\n", " 1=1\n"), None),
    "no comparison": (lambda: ("claims = ", "k"), "no comparison"),
    "choices": (lambda: ("", " a|1=1\n"), "more than 5,000 choices"),
    "a choice with no bar": (lambda: (" ", "a"), "needs a bar"),
    "controls": (lambda: ("controls = ", "k,"), None),
    "settings": (lambda: ("scene = ", "k=1&"), None),
    "escapes": (lambda: ("scene = k=", "%"), "k must be"),
}


def hard_lesson(name):
    return filled(*HARD[name][0]())


def slowest_lesson():
    """The content of the lesson file that takes longest to read."""
    return hard_lesson("claims")
