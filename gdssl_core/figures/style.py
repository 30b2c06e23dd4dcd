"""The colours and shapes of classes and of methods. They read on light and dark backgrounds."""

from typing import NamedTuple


class Mark(NamedTuple):
    colour: str
    shape: str


# Okabe and Ito's colour-blind-safe set, extended to twelve. Shape repeats what colour says.
CLASS_MARKS = (
    Mark("#1f7fc4", "circle"),
    Mark("#e69f00", "square"),
    Mark("#009e73", "triangle-up"),
    Mark("#cc79a7", "diamond"),
    Mark("#d55e00", "cross"),
    Mark("#56b4e9", "triangle-down"),
    Mark("#aa4499", "star"),
    Mark("#999933", "hourglass"),
    Mark("#7766dd", "triangle-right"),
    Mark("#44aa99", "bowtie"),
    Mark("#cc6677", "triangle-left"),
    Mark("#a6761d", "pentagon"),
)
GREY = "#8a8f98"


class Role(NamedTuple):
    title: str
    colour: str
    dash: str = "solid"


ROLES = {
    "taught": Role("Taught learner (GDSSL)", "#2f6fde"),
    "alone": Role("Learner alone (LapRLS)", GREY, "dash"),
    "teacher": Role("Teacher", "#e07b00", "dash"),
    "unprivileged": Role("Taught without privilege", "#b565c9", "dot"),
    "gdssl_cv": Role("GDSSLCV", "#d55e00"),
    "fully_labelled": Role("Learner given every label", "#009e73", "dashdot"),
}
# What a role's colour means where it is shared by several learners.
KINDS_OF_HELP = {
    "alone": "no teacher",
    "unprivileged": "teacher without privilege",
    "taught": "privileged teacher",
    "gdssl_cv": "teacher on both graphs",
    "fully_labelled": "every label",
}


def class_mark(code: int) -> Mark:
    return CLASS_MARKS[code % len(CLASS_MARKS)]
