"""The shipped lessons, sample lesson files, and searches of the glossary."""

import pytest

from gdssl_core.lessons.catalogue import lesson_files
from gdssl_core.lessons.file_format import read_lesson
from gdssl_core.readers.files import File
from tests.support.browser.harness import ROOT

SHIPPED = {name: read_lesson(File.open(path)) for name, path in lesson_files().items()}
# Those that give feedback. An assignment gives none, and has tests of its own.
TAUGHT = {name: lesson for name, lesson in SHIPPED.items() if not lesson.is_assignment}
STEPS = [
    pytest.param(step, id=f"{name} {number}")
    for name, lesson in TAUGHT.items()
    for number, step in enumerate(lesson.steps, 1)
    if step.choices
]
GUIDE = (ROOT / "docs/lessons.md").read_text(encoding="utf-8")
SAMPLE = """\
[lesson]
format = 1
title = Lärm

[First]
show = data
question = Ready?
choices =
    Yes | labelled = 10
    No | labelled < 10
result = There are {{labelled}} labels.

[Second]
scene = http://localhost:8501/graphs?data=moons&labels=2
show = labels
text = 100% of them are
    given.
question = And with more?
choices =
    Better | taught > before.taught + 1%
    No better | taught <= before.taught + 1%
change = labels=5
reveal = overview
result = From {{before.labelled}} to {{labelled}}.
why = More is more.
claims = labelled > before.labelled
controls = labels, k
"""


def read(text, encoding="utf-8"):
    return read_lesson(File("my.ini", text.encode(encoding)))


CHALLENGES = {step.title: step for one in TAUGHT.values() for step in one.steps if step.challenge}
OWN = """\
[lesson]
format = 2
title = Mine

[Cut it]
scene = data=moons&k=12
show = graphs
goal = Cut the graph into over {{before.components}} pieces.
met = components > before.components + 3
controls = k
hint = Lower k.
solution = k=2
"""

SEARCHES = {
    **{"GCN": "Graph network", "kNN": "kNN graph", "k-NN": "kNN graph", "TSVM": "Transductive SVM"},
    **{"unlabeled": "Unlabelled point", "neighbors": "Neighbour", "pi model": "Π model"},
    **{"regularization": "Entropy regularisation", "oversmoothing": "Over-smoothing"},
    **{"semi supervised": "Semi-supervised learning", "Soft labels": "Soft label"},
    "student": "Student model",
    "logits": "Logit",
    "generalised": "Generalized distillation",
    "Hinton": "Distillation",
}

ASSIGNMENT = """\
[lesson]
format = 3
title = Sheet 1
assignment = yes

[Welcome]
text = Four tasks, with $L = D - W$.

[A score]
scene = walk_from=b
show = hand_graph
question = What is $F_b(A)$?
answer = walk_score
tolerance = 0.01
points = 2
variants =
    nodes=11A.21x.51B
    nodes=11A.31x.41B
    nodes=11A.31x.51B

[Cut it]
scene = data=moons&k=12
show = graphs
goal = Cut the graph into over {{before.components}} pieces.
met = components > before.components + 3
controls = k
hint = Lower k.
points = 3
variants =
    seed=1 | k=2
    seed=2 | k=2

[A fact]
question = Is $L$ symmetric?
choices =
    [x] Yes
    [ ] No
why = So is $W$.

[Why]
question = Why does a cut graph leave points with no answer?
answer = written
"""

SHEET_HEAD = "[lesson]\nformat = 3\ntitle = Sheet\nassignment = yes\n"
SECRETS = f"""{SHEET_HEAD}
[Slide]
text = Hello.
notes = SECRET
[Constant]
question = How much?
answer = 123.456
tolerance = 0.5
why = SECRET
result = SECRET
notes = SECRET
[Stored]
scene = data=moons&n=50&noise=0.3
show = class_counts
question = With {{{{labelled}}}} labels, how often is the learner right?
answer = taught
tolerance = 1%
variants = seed=1
    seed=2
[Choice]
scene = data=moons&n=50
change = k=13
show = points
reveal = overview
question = Which?
choices = Up | teacher > 0.54321
    Down | teacher <= 0.54321
claims = teacher > 0.54321
[Challenge]
scene = data=moons&n=50
show = graphs
goal = Cut it.
met = components > 4
controls = k, T
hint = Lower k.
why = SECRET
claims = teacher > 0.54321
solution = k=1&T=0.0316
variants = seed=700 | k=1&T=0.0316
    seed=800
"""
