"""A small drawing of the data that a figure starts from, for the list of lessons.

It runs no method, so it is quick and gives no result away. It downloads nothing either.
"""

import base64
import html
import re
from contextlib import suppress

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist
from scipy.special import softmax

from gdssl_core.common.arrays import UNLABELLED, Codes, Graph, Matrix
from gdssl_core.common.cache import get_or_compute
from gdssl_core.common.errors import InputError
from gdssl_core.datasets import published
from gdssl_core.datasets.structure import View, examples_by_class
from gdssl_core.datasets.texts import TEXTS
from gdssl_core.figures import registry
from gdssl_core.figures.images import Pixels, data_url
from gdssl_core.figures.layouts import principal_plane
from gdssl_core.figures.regions import sample_regions
from gdssl_core.figures.style import ROLES, class_mark
from gdssl_core.model.graph import knn_graph
from gdssl_core.scene import Scene, small_graph
from gdssl_core.scene.settings import Settings
from gdssl_core.studies import by_hand, missing_class
from gdssl_core.studies.classical.graph_only import network_of
from gdssl_core.studies.paper.printed_tables import TABLES

WIDTH, HEIGHT, MARGIN = 240, 120, 12
# An image cannot follow the page's theme, so it brings a background of its own.
BACKGROUND, INK, MISMATCH = "#172036", "#c5cee0", "#ff4d6d"
MOST_POINTS, MOST_EDGES, MOST_LABELS = 500, 900, 30
PAIRS, COPIES = 5, 14


def _path(commands: str, colour: str, width: float, opacity: float = 1) -> str:
    return f'<path d="{commands}" stroke="{colour}" stroke-width="{width}" opacity="{opacity}"/>'


def _dots(places: Matrix, colour: str, width: float, opacity: float = 1) -> str:
    return _path("".join(f"M{x:.1f} {y:.1f}h0" for x, y in places), colour, width, opacity)


def _line(corners: Matrix) -> str:
    return "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in corners)


def _box(x: float, y: float, width: float, height: float, colour: str) -> str:
    size = f'width="{width:.1f}" height="{height:.1f}"'
    return f'<rect x="{x:.1f}" y="{y:.1f}" {size} rx="2" fill="{colour}"/>'


def _image(pixels: Pixels, x: float, y: float, side: float, frame: str) -> str:
    place = f'x="{x}" y="{y}" width="{side}" height="{side}"'
    border = _box(x - 2, y - 2, side + 4, side + 4, frame)
    return f'{border}<image {place} href="{data_url(pixels)}"/>'


def _bars(heights: Matrix, colours: list[str], left: float) -> str:
    step = (WIDTH - MARGIN - left) / len(heights)
    lengths = 2 + (HEIGHT - 2 * MARGIN - 2) * heights / heights.max()
    return "".join(
        _box(left + at * step, HEIGHT - MARGIN - length, 0.8 * step, length, colour)
        for at, (length, colour) in enumerate(zip(lengths, colours, strict=True))
    )


def _fitted(positions: Matrix) -> Matrix:
    """The positions, stretched over the drawing, whose y points down."""
    shares = (positions - positions.min(axis=0)) / (np.ptp(positions, axis=0) + 1e-12)
    return (shares - 0.5) * [WIDTH - 2 * MARGIN, 2 * MARGIN - HEIGHT] + [WIDTH / 2, HEIGHT / 2]


def _plane(view: View) -> Matrix:
    return view.features if view.is_planar else principal_plane(view.features)


def _labelled_points(places: Matrix, labels: Codes, graph: Graph | None = None) -> str:
    parts = []
    if graph is not None:
        edges = np.column_stack(sparse.triu(graph).nonzero())
        lines = map(_line, places[edges[:: 1 + len(edges) // MOST_EDGES]])
        parts.append(_path("".join(lines), "#7fa8f5", 0.6, 0.55))
    parts.append(_dots(places[:MOST_POINTS], INK, 2.6, 0.8))
    for point in np.flatnonzero(labels != UNLABELLED)[:MOST_LABELS]:
        place, colour = places[[point]], class_mark(labels[point]).colour
        parts += [_dots(place, colour, 28, 0.4), _dots(place, "#fff", 14), _dots(place, colour, 11)]
    return "".join(parts)


def _learners_places(scene: Scene) -> Matrix:
    return _fitted(_plane(scene.dataset.learner)[scene.split.train])


def _points(scene: Scene) -> str:
    return _labelled_points(_learners_places(scene), scene.labels)


def _graph(scene: Scene) -> str:
    places = _fitted(_plane(scene.dataset.teacher)[scene.teacher_rows])
    return _labelled_points(places, scene.labels, scene.teacher_graph)


def _boundary(scene: Scene) -> str:
    """The line that runs halfway between the classes' labels."""
    scene.require_two_classes()
    places, given = _learners_places(scene), ~scene.unlabelled
    regions = sample_regions(
        lambda grid: scene.labels[given][cdist(grid, places[given]).argmin(axis=1)], places
    )
    lines = "".join(map(_line, regions.boundary(regions.answers[0])))
    return _path(lines, ROLES["taught"].colour, 34, 0.35) + _points(scene) + _path(lines, "#fff", 2)


def _copies(scene: Scene) -> str:
    """Each labelled point, amid noisy copies of itself."""
    places, rng, parts = _learners_places(scene), np.random.default_rng(0), []
    for point in np.flatnonzero(~scene.unlabelled)[:MOST_LABELS]:
        copies = rng.normal(places[point], 10, (COPIES, 2))
        parts += [_dots(copies, class_mark(scene.labels[point]).colour, 6)]
        parts += [_dots(copies, BACKGROUND, 3)]
    return "".join(parts) + _points(scene)


def _both_views(scene: Scene) -> str:
    """The teacher's images above the learner's. One of another example has a red frame."""
    teacher, learner = scene.dataset.teacher.images, scene.dataset.learner.images
    assert teacher is not None
    assert learner is not None
    parts = []
    for at, point in enumerate(examples_by_class(scene.truth, PAIRS)):
        row, shown, x = scene.split.train[point], scene.teacher_rows[point], 9 + 46 * at
        frame = ROLES["teacher"].colour if shown == row else MISMATCH
        parts.append(_image(teacher[shown], x, 17, 38, frame))
        if shown != row:
            parts.append(_path(f"M{x + 14} 55l10 10m0-10l-10 10", MISMATCH, 3.5))
        parts.append(_image(learner[row], x, 66, 38, ROLES["taught"].colour))
    return "".join(parts)


def _soft_label(scene: Scene) -> str:
    """An image, and bars for how near it is to each class's mean."""
    view, rows = scene.dataset.teacher, scene.teacher_rows
    assert view.images is not None
    features, classes = view.features[rows], np.unique(scene.truth)
    means = [features[scene.truth == code].mean(axis=0) for code in classes]
    point = examples_by_class(scene.truth, 4)[-1]
    distances = cdist(features[[point]], means)[0]
    colours = [class_mark(code).colour for code in classes]
    bars = _bars(softmax(-4 * distances / distances.mean()), colours, 100)
    return _image(view.images[rows[point]], 14, 25, 70, ROLES["teacher"].colour) + bars


def _missing_digit(missing: int) -> str:
    """The ten digits, with one crossed out."""
    digits, parts = missing_class.digits(), []
    assert digits.teacher.images is not None
    for digit in missing_class.DIGITS:
        image = digits.teacher.images[(digits.truth == digit).argmax()]
        x, y = 9 + 46 * (digit % PAIRS), 17 + 49 * (digit // PAIRS)
        parts.append(
            _image(image, x, y, 38, MISMATCH if digit == missing else ROLES["taught"].colour)
        )
        if digit == missing:
            parts.append(_path(f"M{x} {y}l38 38m0-38l-38 38", MISMATCH, 3.5))
    return "".join(parts)


def _sentences(_: Scene) -> str:
    """Sentences, lined up on the word whose sense is asked."""
    corpus, parts = TEXTS["bank"].load(), []
    for at, row in enumerate(examples_by_class(corpus.truth, 4)):
        before, word, after = map(html.escape, re.split(r"[][]", corpus.examples[row].shown))
        y, colour = 26 + 26 * at, class_mark(corpus.truth[row]).colour
        parts += [
            f'<text x="95" y="{y}" fill="{INK}" text-anchor="end">{before}</text>',
            _box(99, y - 14, 42, 20, colour),
            f'<text x="120" y="{y}" fill="#fff" text-anchor="middle">{word}</text>',
            f'<text x="145" y="{y}" fill="{INK}">{after}</text>',
        ]
    return "".join(parts)


def _network(scene: Scene) -> str:
    network, labels = network_of(scene)
    assert network.positions is not None
    return _labelled_points(_fitted(network.positions), labels, network.graph)


def _few_nodes(settings: Settings) -> str:
    """The By hand graph, with each node's letter."""
    nodes = np.array(small_graph.decode(settings.nodes))
    points = nodes[:, :2].astype(float)
    places = 0.8 * _fitted(points) + [WIDTH / 10, HEIGHT / 10 + 6]
    graph = knn_graph(points, settings.hand_neighbours, by_hand.WIDTH)
    edges = "".join(map(_line, places[np.column_stack(sparse.triu(graph).nonzero())]))
    letters = "".join(
        f'<text x="{x:.1f}" y="{y - 12:.1f}" fill="#fff" text-anchor="middle">{letter}</text>'
        for letter, (x, y) in zip(small_graph.NODE_NAMES, places, strict=False)
    )
    dots = _dots(places, INK, 11) + _labelled_points(places, nodes[:, 2])
    return _path(edges, "#7fa8f5", 2) + dots + letters


def _printed_table(scene: Scene) -> str:
    table = TABLES[scene.settings.experiment]
    colours = [ROLES["taught" if name == "GDSSL" else "alone"].colour for name in table]
    return _bars(np.array([row.test[0] for row in table.values()]), colours, MARGIN + 6)


def _emblem() -> str:
    """For data that would have to be downloaded or uploaded."""
    places = np.array([[60, 85], [100, 30], [180, 45], [150, 92]])
    edges = _path(_line(places[[0, 1, 2, 3, 1]]), INK, 3)
    learners, teacher = ROLES["taught"].colour, ROLES["teacher"].colour
    return edges + _dots(places, learners, 20) + _dots(places[[1]], teacher, 30)


# What a figure of points adds to them.
_BY_FIGURE = {
    "graphs": _graph,
    "propagation": _graph,
    "propagated": _graph,
    "spreading": _graph,
    "soft_labels": _graph,
    "labels_only": _boundary,
    "low_density": _boundary,
    "first_gaussians": _boundary,
    "network_alone": _copies,
    "consistency": _copies,
}


def _drawing(figure: str, settings: Settings) -> str:
    data = registry.FIGURES[figure].data
    if figure in registry.HAND_FIGURES or settings.nodes != small_graph.EXAMPLE:
        return _few_nodes(settings)
    if settings.dataset in published.SOURCES:
        return _emblem()
    scene = Scene(settings)
    if data in (registry.PAPER, registry.PRINTED):
        return _printed_table(scene)
    if data is registry.TEXT:
        return _sentences(scene) if settings.corpus == "bank" else _emblem()
    if data is registry.GRAPH:
        return _network(scene) if settings.network == "videos" else _emblem()
    if data is registry.DIGITS:
        return _missing_digit(settings.missing_digit)
    if scene.dataset.teacher.images is not None:
        return _soft_label(scene) if figure == "soft_labels" else _both_views(scene)
    return _BY_FIGURE.get(figure, _points)(scene)


def _as_url(figure: str, settings: Settings) -> str:
    drawing = _emblem()
    # The lesson's own screen reports a scene that cannot be made.
    with suppress(InputError):
        drawing = _drawing(figure, settings)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" fill="none" '
        'stroke-linecap="round" font-family="sans-serif" font-size="13">'
        f'<rect width="100%" height="100%" fill="{BACKGROUND}"/>{drawing}</svg>'
    )
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"


def thumbnail(figure: str, settings: Settings) -> str:
    """The drawing for a figure of the registry, as an image's address."""
    return get_or_compute(("thumbnail", figure, settings), lambda: _as_url(figure, settings))
