"""Colours, shapes and the common look of charts. They read on light and dark backgrounds."""

import html
from typing import Any, NamedTuple

import plotly.graph_objects as go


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
    "taught": Role("Taught learner", "#2f6fde"),
    "alone": Role("Learner alone (LapRLS)", GREY, "dash"),
    "teacher": Role("Teacher", "#e07b00", "dash"),
    "unprivileged": Role("Taught without privileged features", "#b565c9", "dot"),
    "careful": Role("GDSSLCV", "#d55e00"),
    "fully_labelled": Role("Learner given every label", "#009e73", "dashdot"),
}


def class_mark(code: int) -> Mark:
    return CLASS_MARKS[code % len(CLASS_MARKS)]


def translucent(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def plain(text: str) -> str:
    """A user's text for a chart, where Plotly would read tags and %{…} as instructions."""
    return html.escape(text, quote=False).replace("%", "&#37;").replace("$", "&#36;")


def chart(traces: list[dict[str, Any]], height: int, title: str = "", **layout: Any) -> go.Figure:
    """Traces and layout are Plotly's plain dicts: validating them costs more than solving."""
    common = {
        "height": height,
        # The page supplies the template, in the colours of its theme.
        "template": {},
        "colorway": [mark.colour for mark in CLASS_MARKS],
        "title": {"text": title, "font": {"size": 15}, "y": 1, "yanchor": "top", "pad": {"t": 6}},
        "margin": {"l": 12, "r": 8, "t": 30 if title else 6, "b": 4},
        "legend": {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom"},
    }
    return go.Figure({"data": traces, "layout": common | layout}, _validate=False)


def chart_json(figure: go.Figure) -> str:
    return figure.to_json(validate=False)


def axis(title: str = "", **options: Any) -> dict[str, Any]:
    named = {"text": title, "standoff": 10}
    return {"title": named, "automargin": True, "zeroline": False, **options}


def class_axis(title: str, names: tuple[str, ...], **options: Any) -> dict[str, Any]:
    """Classes sit at their numbers, so that names such as "1" and "01" stay apart."""
    shown = range(0, len(names), -(-len(names) // 20))
    ticks = {"tickvals": list(shown), "ticktext": [plain(names[code]) for code in shown]}
    return axis(title, **ticks, **options)
