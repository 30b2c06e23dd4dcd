"""The propagation as an animated GIF for slides."""

import io

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from gdssl_core.common.arrays import UNLABELLED, Matrix
from gdssl_core.figures.layouts import wait_for_layouts
from gdssl_core.figures.shapes import OUTLINES
from gdssl_core.figures.style import CLASS_MARKS, GREY, class_mark
from gdssl_core.figures.viewers import explorer
from gdssl_core.figures.viewers.content import Viewer
from gdssl_core.figures.viewers.encoding import shown_points
from gdssl_core.model.graph import edge_list
from gdssl_core.scene import Scene
from gdssl_core.studies.verdicts import percent

WIDTH, HEIGHT, BORDER = 1024, 576, 56
FAINTEST = 0.14
FRAME_MILLISECONDS, LAST_FRAME_MILLISECONDS = 250, 2500
INK = "#222222"


def _mark(
    pen: ImageDraw.ImageDraw, at: Matrix, code: int, radius: float, strength: float, ring: bool
) -> None:
    if code == UNLABELLED:
        pen.circle(tuple(at), 0.6 * radius, outline=GREY)
        return
    colour, shape = class_mark(code)
    opacity = round(255 * (FAINTEST + (1 - FAINTEST) * strength))
    corners = (at + radius * np.array(OUTLINES[shape])).ravel().tolist()
    pen.polygon(corners, (*bytes.fromhex(colour[1:]), opacity), INK if ring else None)


def _legend(pen: ImageDraw.ImageDraw, viewer: Viewer, sample: int) -> None:
    font, x, y = ImageFont.load_default(16), 24.0, HEIGHT - 24
    named = viewer.class_names if len(viewer.class_names) <= len(CLASS_MARKS) else ()
    keys = [(code, name[:10], False) for code, name in enumerate(named)]
    for code, name, ring in [*keys, (0, "given label", True), (UNLABELLED, "no label yet", False)]:
        _mark(pen, np.array([x, y]), code, 7, 1, ring)
        pen.text((x + 12, y), name, INK, font, anchor="lm")
        x += 34 + pen.textlength(name, font)
    notes = [viewer.panels[0].method, "stronger colour: more label has arrived"]
    if not named:
        notes.append("classes share marks")
    if sample < len(viewer.rows):
        notes.append(f"a sample of {sample:,} points")
    pen.text((16, y - 24), "; ".join(notes), "#555555", font, anchor="lm")


def propagation_gif(scene: Scene) -> bytes:
    wait_for_layouts(scene.dataset)
    viewer = explorer.propagation(scene)
    (panel,), player, shown = viewer.panels, viewer.player, shown_points(viewer)
    assert player is not None
    assert panel.graph is not None
    assert panel.strengths is not None
    places = panel.positions[shown] * [1, -1]
    places -= (places.min(axis=0) + places.max(axis=0)) / 2
    size = np.array([WIDTH, HEIGHT])
    places = size / 2 + places * ((size - 2 * BORDER) / (np.ptp(places, axis=0) + 1e-12)).min()
    radius = float(np.clip(150 / np.sqrt(len(shown)), 2.5, 7))

    background = Image.new("RGB", (WIDTH, HEIGHT), "white")
    pen = ImageDraw.Draw(background, "RGBA")
    for ends in places[edge_list(panel.graph[shown][:, shown])]:
        pen.line(ends.ravel().tolist(), GREY + "28")
    _legend(pen, viewer, len(shown))

    frames, labels = [], viewer.labels[shown]
    headings = [f"Step {step}" for step in player.steps[:-1]] + ["The closed form"]
    accuracies = player.curves[0].series[0][2]
    for frame, heading in enumerate(headings):
        frames.append(background.copy())
        pen = ImageDraw.Draw(frames[-1], "RGBA")
        answers, strengths = panel.answers[frame, shown], panel.strengths[frame, shown].clip(0, 1)
        for place, code, strength in zip(places, answers, strengths, strict=True):
            _mark(pen, place, code, radius, strength, False)
        for point in np.flatnonzero(labels != UNLABELLED):
            _mark(pen, places[point], labels[point], 2 * radius, 1, True)
        title = f"{heading}. Accuracy on unlabelled points: {percent(accuracies[frame])}"
        pen.text((16, 12), title, INK, ImageFont.load_default(26))

    film = io.BytesIO()
    first, *rest = (frame.quantize(method=Image.Quantize.FASTOCTREE) for frame in frames)
    durations = [FRAME_MILLISECONDS] * len(rest) + [LAST_FRAME_MILLISECONDS]
    first.save(film, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return film.getvalue()
