"""Encodes a `Viewer` for assets/js/viewer as plain data, with arrays in base64."""

import base64
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.spatial import ConvexHull

from gdssl_core.common.arrays import UNLABELLED, Codes, Indices, Matrix, fingerprint
from gdssl_core.common.cache import get_or_compute
from gdssl_core.common.wording import message
from gdssl_core.datasets import drawing
from gdssl_core.figures.images import Pixels, sprite_sheet
from gdssl_core.figures.layouts import ORIGINAL
from gdssl_core.figures.style import CLASS_MARKS, OUTLINES
from gdssl_core.figures.viewer.cards import Cards
from gdssl_core.figures.viewer.content import Diagram, Ellipses, Panel, Player, SoftLabels, Viewer
from gdssl_core.model.graph import components, edge_list

MAX_POINTS = 5000
MAX_OUTLINES = 150
LONGEST_NAME = 20
# An ellipse lies this many standard deviations out, so it holds 86% of its Gaussian.
ELLIPSE_RADIUS = 2
PALETTE = [{"colour": colour, "outline": OUTLINES[shape]} for colour, shape in CLASS_MARKS]
# What most changes of a setting leave as it is. The keys are in both parts, which they pair up.
KEYS = ("pointsKey", "edgesKey")
GEOMETRY = (
    *("rows", "truth", "palette", "classNames"),
    *("positions", "edges", "logWeights", "outlines", "pictures"),
)

Spec = dict[str, Any]


def pack_array(values: NDArray[Any], dtype: str) -> Spec:
    data = np.ascontiguousarray(values, dtype=np.dtype(dtype).newbyteorder("<")).tobytes()
    return {"dtype": dtype, "base64": base64.b64encode(data).decode()}


def shown_points(viewer: Viewer, most: int = MAX_POINTS) -> Indices:
    """All, or a fixed sample that favours the selected and the labelled points."""
    n = len(viewer.rows)
    if n <= most:
        return np.arange(n)
    order = np.random.default_rng(0).random(n)
    labelled = np.flatnonzero(viewer.labels != UNLABELLED)
    order[labelled[np.argsort(order[labelled])[: most // 4]]] = -1
    if viewer.selected is not None:
        order[viewer.selected] = -2
    return np.sort(np.argsort(order)[:most])


def _outlines(component: Indices, positions: Matrix, classes: int) -> list[list[int]]:
    sizes = np.bincount(component)
    # A piece for each class is no fault, and the outlines of such large pieces would overlap.
    if np.count_nonzero(sizes) <= max(classes, 1):
        return []
    outlines = []
    for number in np.argsort(-sizes)[: min(MAX_OUTLINES, np.count_nonzero(sizes))]:
        members = np.flatnonzero(component == number)
        if len(members) > 3:
            # QJ lets the hull cope with points on one line.
            members = members[ConvexHull(positions[members], qhull_options="QJ Pp").vertices]
        outlines.append(members.tolist())
    return outlines


def _pictures(images: Pixels, rows: Indices, most: int) -> Spec:
    """A small data set has one sheet, which then serves every split of it."""
    if len(images) > most:
        images, rows = images[rows], np.arange(len(rows))
    sheet = get_or_compute(("sheet", fingerprint(images)), lambda: sprite_sheet(images))
    return sheet | {"places": pack_array(rows, "uint16")}


def _ellipses_spec(ellipses: Ellipses, origin: Matrix, extent: float) -> Spec:
    """Each is its centre, and the upper triangle of its covariance's square root."""
    variances, axes = np.linalg.eigh(ellipses.covariances)
    roots = (axes * np.sqrt(variances.clip(0))[..., None, :]) @ axes.swapaxes(-1, -2)
    parts = ellipses.means - origin, ELLIPSE_RADIUS * roots[..., [0, 0, 1], [0, 1, 1]]
    shapes = np.concatenate(parts, axis=-1) / extent
    return {"classes": ellipses.classes.tolist(), "frames": shapes.round(5).tolist()}


def _panel_spec(panel: Panel, shown: Indices, truth: Codes, most: int) -> Spec:
    # Sent from 0 to 1, as float32 could not hold the detail of data far from the origin.
    origin, extent = panel.positions.min(axis=0), np.ptp(panel.positions, axis=0).max() or 1
    positions = (panel.positions[shown] - origin) / extent
    corner = np.maximum(positions.max(axis=0), 1e-3)
    answers = panel.answers[..., shown]
    ending = " ".join([*panel.figures[-1:], panel.note]).strip()
    summary = [
        message("picture.summary", title=panel.title, count=f"{len(shown):,}"),
        panel.subtitle,
        ending,
    ]

    def scaled(places: Any) -> list[Any]:
        return ((np.asarray(places) - origin) / extent).round(5).tolist()

    spec: Spec = {
        "title": panel.title,
        "subtitle": panel.subtitle,
        "note": panel.note,
        "hint": panel.hint,
        "figures": list(panel.figures),
        "callouts": [vars(one) | {"place": scaled(one.place)} for one in panel.callouts],
        "summary": "; ".join(filter(None, summary)) + ".",
        # Where places are the data's own, crowded marks move aside as little as they can.
        "exact": panel.method == ORIGINAL or panel.regions is not None,
        "origin": origin.tolist(),
        "scale": float(extent),
        # Original coordinates need naming only where a visitor can choose others.
        "method": "" if panel.method == ORIGINAL and not panel.show_structure else panel.method,
        "accent": panel.accent,
        "positions": pack_array(positions, "float32"),
        "box": [0, 0, *corner.tolist()],
        "layoutKey": fingerprint(positions),
        "answers": pack_array(answers, "int8" if answers.max(initial=0) < 128 else "int16"),
        "markCrossings": panel.show_structure,
        "morphsInto": panel.morphs_into,
    }
    if panel.strengths is not None:
        spec["strengths"] = pack_array(
            (255 * panel.strengths[..., shown].clip(0, 1)).round(), "uint8"
        )
    edges, weights = np.empty((0, 2), dtype=int), np.empty(0)
    if panel.graph is not None:
        whole = len(shown) == panel.graph.shape[0]
        edges = edge_list(panel.graph if whole else panel.graph[shown][:, shown])
        spec["edges"] = pack_array(edges, "uint16")
        # In a sample of the points, most chains would have gaps.
        if panel.traces and whole:
            weights = sparse.triu(panel.graph, k=1).data
            spec["logWeights"] = pack_array(np.log(weights), "float32")
        elif panel.traces:
            spec["hint"] = f"Tracing needs a graph of at most {most:,} points"
        if panel.show_structure:
            spec["outlines"] = _outlines(components(panel.graph)[shown], positions, truth.max() + 1)
    spec["edgesKey"] = fingerprint(positions, edges, weights, truth, np.array(panel.show_structure))
    if panel.images is not None:
        images, rows = panel.images
        spec["pictures"] = _pictures(images, rows[shown], most)
    if (copies := panel.copies) is not None:
        spec["copies"] = {"places": scaled(copies.places), "answers": copies.answers.tolist()}
    if panel.ellipses is not None:
        spec["ellipses"] = _ellipses_spec(panel.ellipses, origin, extent)
    if (regions := panel.regions) is not None:
        low, high = scaled(np.reshape(regions.box, (2, 2)))
        spec["box"] = [*low, *high]
        before = [] if regions.before is None else regions.boundary(regions.before)
        spec["regions"] = {
            "answers": pack_array(regions.answers, "int16"),
            "size": regions.answers.shape[-1],
            "box": spec["box"],
            "boundaries": [[*map(scaled, regions.boundary(cells))] for cells in regions.answers],
            "before": [*map(scaled, before)],
        }
    spec["edgesKey"] += str(spec["box"])
    return spec


def _player_spec(player: Player) -> Spec:
    def line(name: str, colour: str, values: Sequence[float] | Matrix) -> Spec:
        known = [float(value) if np.isfinite(value) else None for value in values]
        return {"name": name, "colour": colour, "values": known}

    curves = [
        {"title": curve.title, "kind": curve.kind, "series": [line(*one) for one in curve.series]}
        for curve in player.curves
        # An accuracy that cannot be measured gets no chart. The page says why.
        if any(np.isfinite(values).any() for *_, values in curve.series)
    ]
    return vars(player) | {"steps": [*player.steps], "notes": [*player.notes], "curves": curves}


def _cards_spec(cards: Cards, most: int) -> Spec:
    """The panel's own sheet has every image of a small data set."""
    sheet = None
    if cards.images is not None and len(cards.images) > most:
        sheet = sprite_sheet(cards.images[cards.rows])
    return {
        "rows": pack_array(cards.rows, "int32"),
        "backdrop": cards.backdrop,
        "values": pack_array(cards.values, "float32"),
        "columns": list(cards.columns),
        "sheet": sheet,
    }


def _diagram_spec(diagram: Diagram, shown: Indices, most: int) -> Spec:
    return diagram.numbers | {
        "cards": [_cards_spec(cards, most) for cards in diagram.cards],
        "answers": pack_array(diagram.answers[:, shown], "int16"),
        "strengths": pack_array((255 * diagram.strengths[:, shown].clip(0, 1)).round(), "uint8"),
    }


def _soft_labels_spec(soft_labels: SoftLabels, shown: Indices, most: int) -> Spec:
    return soft_labels.numbers | {
        "cards": _cards_spec(soft_labels.cards, most),
        "scores": pack_array(soft_labels.scores[shown], "float32"),
    }


def viewer_spec(viewer: Viewer, most: int = MAX_POINTS) -> Spec:
    shown, selected = shown_points(viewer, most), viewer.selected
    truth, total = viewer.truth[shown], len(viewer.rows)
    spec: Spec = {
        "panels": [_panel_spec(panel, shown, truth, most) for panel in viewer.panels],
        "classNames": list(viewer.class_names),
        "palette": PALETTE,
        "rows": pack_array(viewer.rows[shown], "int32"),
        "pointsKey": fingerprint(viewer.rows[shown]),
        "truth": pack_array(truth, "int16"),
        "labels": pack_array(viewer.labels[shown], "int16"),
        "height": viewer.height,
        "strengthKey": viewer.strength_key,
        "noAnswer": viewer.no_answer,
        # With more classes than colours, right against wrong is what can be shown.
        "markWrong": viewer.mark_wrong or len(viewer.class_names) > len(CLASS_MARKS),
        "hasAnswers": not viewer.draggable
        and any(
            ((panel.answers != viewer.labels) & (panel.answers >= 0)).any()
            for panel in viewer.panels
        ),
        "pickable": viewer.pickable and not any(panel.traces for panel in viewer.panels),
        "draggable": viewer.draggable,
        "captions": [viewer.captions[point] for point in shown] if viewer.captions else [],
        "selected": None if selected is None else int(np.searchsorted(shown, selected)),
        "example": int(np.argmax(truth == min(3, truth.max()))),
        "sampleNote": f"A sample: {len(shown):,} of {total:,} points" if len(shown) < total else "",
        "pose": viewer.pose,
        "player": viewer.player and _player_spec(viewer.player),
        "diagram": viewer.diagram and _diagram_spec(viewer.diagram, shown, most),
        "walks": viewer.walks and vars(viewer.walks),
        "softLabels": viewer.soft_labels and _soft_labels_spec(viewer.soft_labels, shown, most),
    }
    if any(panel.show_structure for panel in viewer.panels):
        spec["markWrong"] = False
    return spec


def split_geometry(spec: Spec) -> tuple[Spec, Spec]:
    """Splits the points, edges and images from the rest, so that they need not be sent again."""

    def part(wanted: Callable[[str], bool]) -> Spec:
        def of(whole: Spec) -> Spec:
            return {name: one for name, one in whole.items() if name in KEYS or wanted(name)}

        return of(spec) | {"panels": [*map(of, spec["panels"])]}

    return part(lambda name: name in GEOMETRY), part(lambda name: name not in GEOMETRY)


def canvas_spec() -> Spec:
    """For the canvas on which a visitor draws."""
    limits = {"size": [drawing.WIDTH, drawing.HEIGHT], "most": drawing.MOST_POINTS}
    return limits | {"classNames": list(drawing.CLASS_NAMES), "palette": PALETTE}
