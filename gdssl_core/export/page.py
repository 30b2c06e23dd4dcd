"""A scene as one HTML page that works from a local file, on the app's own viewer code."""

import html
import json
from string import Template

from plotly.offline import get_plotlyjs

from gdssl_core.experiments import report, sensitivity
from gdssl_core.figures import scene_viewers
from gdssl_core.figures.sensitivity import accuracy_map
from gdssl_core.figures.style import chart_json
from gdssl_core.figures.viewer import MAX_POINTS, viewer_script, viewer_spec, viewer_style
from gdssl_core.layouts import wait_for_layouts
from gdssl_core.paths import ASSETS
from gdssl_core.scene import Scene
from gdssl_core.settings import TABLE, to_parameters
from gdssl_core.teachers import TEACHERS

MAX_BYTES = 9_900_000


def _described_settings(scene: Scene) -> str:
    changed = to_parameters(scene.settings)
    named = [
        f"{setting.label}: {changed[setting.key]}"
        for name, setting in TABLE.items()
        if setting.key in changed and name != "dataset"
    ]
    return "; ".join([*named, "the other settings at their defaults" if named else "the defaults"])


def scene_page(scene: Scene) -> bytes:
    """Under 10 MB: the viewers draw a smaller sample, and say so, until the page fits."""
    wait_for_layouts(scene.dataset)
    settings, dataset = scene.settings, scene.dataset
    viewers = {
        "overview": scene_viewers.overview(scene),
        "graphs": scene_viewers.both_graphs(scene),
        "propagation": scene_viewers.propagation(scene),
        "soft-labels": scene_viewers.soft_labels(scene),
    }
    grid, now = sensitivity.full_grid(scene), (settings.label_weight, settings.temperature)
    charts = {
        f"{part}-map": chart_json(accuracy_map(grid, part, *now, f"Accuracy on {part} points"))
        for part in sensitivity.scored_parts(scene)
    }
    words = {
        "title": dataset.title,
        "labelled": f"{(~scene.unlabelled).sum():,} of {len(scene.labels):,}",
        "verdict": " ".join([report.verdict(scene).sentence, *report.cautions(scene)]),
        "rule": TEACHERS[settings.teacher].rule,
        "settings": _described_settings(scene),
        "credit": dataset.credit or "the author's own",
    }
    parts = {name: html.escape(text) for name, text in words.items()} | {
        "style": viewer_style("viewer.css") + viewer_style("chart.css"),
        "plotly": get_plotlyjs(),
        "script": viewer_script("standalone.js"),
    }
    template = Template((ASSETS / "standalone.html").read_text(encoding="utf-8"))
    most = MAX_POINTS
    while True:
        specs = {name: viewer_spec(viewer, most) for name, viewer in viewers.items()}
        # Without "<", no class name can end the script element.
        data = json.dumps({"viewers": specs, "charts": charts}).replace("<", "\\u003c")
        page = template.substitute(parts, data=data).encode()
        if len(page) <= MAX_BYTES or most < 50:
            return page
        most = min(most, len(scene.labels)) * 2 // 3
