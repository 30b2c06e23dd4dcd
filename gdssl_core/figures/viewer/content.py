"""What a viewer can hold: panels of points, and a player or the parts that stand around them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from gdssl_core.common.arrays import Codes, Graph, Indices, Matrix
from gdssl_core.common.progress import Report
from gdssl_core.figures.images import Pixels
from gdssl_core.figures.regions import Regions
from gdssl_core.figures.style import GREY
from gdssl_core.figures.viewer.cards import Cards

# The answer of a point that is not there yet.
ABSENT = -2


@dataclass(frozen=True)
class Callout:
    """A short text at a place in a picture."""

    place: Sequence[float] | Matrix
    text: str
    # Whether the text stands just above the place, so as not to cover it.
    above: bool = False
    # The colour of a ringed disc at the place, if one is drawn.
    ring: str = ""


@dataclass(frozen=True)
class Copies:
    """Noisy copies of the viewer's selected point: places (m, 2) and answers (frames, m)."""

    places: Matrix
    answers: Codes


@dataclass(frozen=True)
class Ellipses:
    """A Gaussian for each of `classes`, in each frame. The first frame's stay as dashed lines."""

    classes: Codes
    # (frames, classes, 2) and (frames, classes, 2, 2), in the units of the panel's positions.
    means: Matrix
    covariances: Matrix


@dataclass(frozen=True)
class Panel:
    """One picture. Arrays run over the same points in every panel of a viewer."""

    title: str
    positions: Matrix
    # (n,), or (frames, n) under a player.
    answers: Codes
    # From 0 (faint) to 1, shaped like `answers`.
    strengths: Matrix | None = None
    graph: Graph | None = None
    # The data set's images, and each point's row in them.
    images: tuple[Pixels, Indices] | None = None
    regions: Regions | None = None
    subtitle: str = ""
    # A large number under the picture, or one for each frame. The note says what it measures.
    figures: Sequence[str] = ()
    note: str = ""
    callouts: Sequence[Callout] = ()
    copies: Copies | None = None
    ellipses: Ellipses | None = None
    method: str = ""
    accent: str = GREY
    # Marks the edges across classes and outlines the components.
    show_structure: bool = False
    # Whether a click traces the strongest chain along `graph` from a label to the point.
    traces: bool = False
    # The number of an earlier panel, to whose layout a slider can move the points.
    morphs_into: int | None = None
    # What a click does. It follows the note on a page, and a saved figure leaves it out.
    hint: str = ""


@dataclass(frozen=True)
class Curve:
    """A small chart that follows the player."""

    title: str
    kind: Literal["share", "log", "linear"]
    # (name, colour, one value per frame)
    series: Sequence[tuple[str, str, Sequence[float] | Matrix]]


@dataclass(frozen=True)
class Player:
    """Buttons that play a history of frames."""

    # One short label per frame, read after `unit`, and optionally one sentence per frame.
    steps: Sequence[str]
    curves: Sequence[Curve] = ()
    notes: Sequence[str] = ()
    unit: str = "step"
    start: int = 0
    # The presenter view leaves the curves out, unless the first of them is the picture's point.
    essential_curve: bool = False
    # One table per frame, shown beside the picture: rows of text, the first being the header.
    tables: Sequence[Sequence[Sequence[str]]] = ()


@dataclass(frozen=True)
class SoftLabels:
    """Sets the teacher's panel beside one example, whose soft label follows a slider for T."""

    # Plain data: see soft_labels.py.
    numbers: dict[str, Any]
    cards: Cards
    # F (n, C), with a column for each class that has a label.
    scores: Matrix


@dataclass(frozen=True)
class Diagram:
    """Sets the teacher's and the learner's panel in a diagram of the whole method."""

    # Plain data: see diagram.py.
    numbers: dict[str, Any]
    # Single examples, as each panel's side sees them.
    cards: Sequence[Cards]
    # (frames, n): the labels as they spread over the teacher's graph.
    answers: Codes
    strengths: Matrix


@dataclass(frozen=True)
class Walks:
    """Random walks from the viewer's selected point, which the browser simulates and tallies."""

    # W and F, as lists of rows. The walkers know only W and the labels.
    weights: list[list[float]]
    scores: list[list[float]]
    unreached: list[bool]
    seed: int


@dataclass(frozen=True)
class Viewer:
    panels: Sequence[Panel]
    class_names: tuple[str, ...]
    # Each point's row of the data set, which is what a click reports.
    rows: Indices
    truth: Codes
    labels: Codes
    height: int = 300
    player: Player | None = None
    soft_labels: SoftLabels | None = None
    diagram: Diagram | None = None
    walks: Walks | None = None
    # What the faintest and the strongest colour mean, and what a grey point is.
    strength_key: tuple[str, str] | None = None
    no_answer: str = "unreached"
    mark_wrong: bool = False
    pickable: bool = False
    draggable: bool = False
    selected: int | None = None
    # One text per point, shown while it has the focus.
    captions: Sequence[str] = ()
    # The setting of that name, which only the browser reads.
    pose: str = ""
    # True while a layout is a stand-in, so the page should look again.
    pending: Report | None = field(default=None, compare=False)
