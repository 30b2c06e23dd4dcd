"""The shipped homework, as a student works it out from the screen, rightly and wrongly.

`python -m tests.support.homework [TITLE …]` draws its variants again. It keeps only those on which
honest work is accepted, and no typical slip is.
"""

import math
import sys
from collections.abc import Callable
from typing import NamedTuple

from scipy.sparse.csgraph import connected_components

from gdssl_core.lessons.catalogue import lesson_files
from gdssl_core.lessons.file_format import read_lesson
from gdssl_core.lessons.sections import read_sections, write_sections
from gdssl_core.lessons.steps import Step
from gdssl_core.lessons.variants import draw_variants
from gdssl_core.readers.files import File
from gdssl_core.scene.links import parse
from gdssl_core.studies import by_hand


class Worked(NamedTuple):
    # By each way that a student may take.
    honest: list[float]
    slips: list[float]


def _table(step):
    """By row and then by column, the numbers as printed."""
    assert step.show == "bare_table"
    settings = parse(step.scene).settings
    (_, *columns), *rows = by_hand.stages(by_hand.work(settings))[settings.hand_stage].table
    return {
        name: {at: float(cell.replace("−", "-")) for at, cell in zip(columns, cells, strict=True)}
        for name, *cells in rows
    }


def _quoted(step):
    return [float(text.rstrip("%")) for text in step.text.fill(step.scenes(step.scene))[1::2]]


def _weight(step):
    places = [(int(x), int(y)) for x, y, _ in step.scene["nodes"].split(".")]
    own = places.pop("abcde".index("c"))
    length = min(math.dist(own, other) for other in places)
    return Worked([math.exp(-(length**2) / 8)], [math.exp(-length / 8), math.exp(-(length**2) / 4)])


def _roughness(step):
    table = _table(step)
    block = sum(table[row][column] for row in "ab" for column in "ab")
    cut = -sum(table[row][column] for row in "ab" for column in "cde")
    degrees = table["a"]["a"] + table["b"]["b"]
    return Worked([block, cut], [2 * cut, cut / 2, degrees, degrees + table["a"]["b"]])


def _one_step(step):
    row = _table(step)["c"]
    degree, to_a = sum(row.values()), row["a"] + row["b"]
    unweighted = (bool(row["a"]) + bool(row["b"])) / sum(map(bool, row.values()))
    slips = [to_a, row["e"] / degree, unweighted, to_a / (to_a + row["e"] or 1)]
    return Worked([to_a / degree], slips)


def _harmonic(step):
    table = _table(step)
    b, c = ({to: w / sum(table[node].values()) for to, w in table[node].items()} for node in "bc")

    def solved(b, c):
        return (b["a"] + b["c"] * c["a"]) / (1 - b["c"] * c["b"])

    right = solved(b, c)
    rounding = solved(*({to: round(share, 2) for to, share in row.items()} for row in (b, c)))
    return Worked(
        [right, rounding], [1 - right, b["a"], solved(c, b), solved(table["b"], table["c"])]
    )


def _soft_label(step):
    (own, other), (heat,) = _table(step)["c"].values(), _quoted(step)

    def soft(divisor):
        return math.exp(own / divisor) / (math.exp(own / divisor) + math.exp(other / divisor))

    return Worked([soft(heat)], [1 - soft(heat), soft(1), soft(1 / heat), own])


def _target(step):
    soft, (weight,) = _table(step)["c"]["S(A)"], _quoted(step)
    right, swapped = weight / 2 + (1 - weight) * soft, (1 - weight) / 2 + weight * soft
    return Worked([right], [1 - right, swapped, right - weight / 2, right + weight / 2, soft])


def _taught(step):
    _, percent, count, fixed, broken = _quoted(step)
    alone, change = percent / 100, (fixed - broken) / count
    honest = [alone + change, round(alone * count) / count + change]
    return Worked(honest, [alone, alone - change, alone + fixed / count])


WORKED: dict[str, Callable[[Step], Worked]] = {
    "An edge's weight": _weight,
    "The Laplacian": _roughness,
    "One averaging step": _one_step,
    "Where the steps end": _harmonic,
    "A soft label": _soft_label,
    "The learner's target": _target,
    "Does the teacher help?": _taught,
}


def marks(problem: Step) -> tuple[list[bool], list[bool]]:
    """Whether each honest answer is accepted, and each slip: to two decimals, and to four."""
    scenes, number = problem.scenes(problem.scene), problem.assigned.number
    honest, slips = (
        [number.accepts(f"{value:.{places}f}", scenes) for value in values for places in (2, 4)]
        for values in WORKED[problem.title](problem)
    )
    return honest, slips


def is_fair(problem: Step) -> bool:
    start = problem.scenes(problem.scene)
    if problem.title == "A graph in pieces":
        count, piece_of = connected_components(start.now.teacher_graph)
        # One piece has two of the four labels, so adding labels is not enough.
        return 5 <= count <= 8 and len({*piece_of[~start.now.unlabelled]}) == 3
    if problem.title == "Fence it in":
        return start.value("teacher") <= 0.85 and start.value("unreached") == 0
    if problem.challenge:
        return True
    honest, slips = marks(problem)
    return all(honest) and not any(slips)


if __name__ == "__main__":
    path = lesson_files()["homework"]
    sections, comments = read_sections(File.open(path)), path.read_bytes().partition(b"[")[0]
    for task in read_lesson(File.open(path)).tasks:
        if task.assigned.points and task.title in (sys.argv[1:] or sections):
            sections[task.title]["variants"] = draw_variants(task, keep=is_fair, seconds=3600)
            path.write_bytes(comments + write_sections(sections))
