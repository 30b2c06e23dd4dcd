"""A scene as one HTML page that works from a local file, on the app's own viewer code."""

import html
import json
from string import Template

from plotly.offline import get_plotlyjs

from gdssl_core.common.paths import ASSETS
from gdssl_core.figures.browser_code import viewer_script, viewer_style
from gdssl_core.figures.charts.blocks import chart_json
from gdssl_core.figures.charts.sensitivity_curves import accuracy_map
from gdssl_core.figures.layouts import wait_for_layouts
from gdssl_core.figures.viewers import explorer
from gdssl_core.figures.viewers.encoding import MAX_POINTS, viewer_spec
from gdssl_core.model.teachers import TEACHERS
from gdssl_core.scene import Scene
from gdssl_core.scene.links import to_parameters
from gdssl_core.scene.settings import SCENE_SETTINGS
from gdssl_core.studies import sensitivity, verdicts

MAX_BYTES = 9_900_000


def _described_settings(scene: Scene) -> str:
    changed = to_parameters(scene.settings)
    named = [
        f"{setting.label}: {changed[setting.key]}"
        for name, setting in SCENE_SETTINGS.items()
        if setting.key in changed and name != "dataset"
    ]
    return "; ".join([*named, "the other settings at their defaults" if named else "the defaults"])


def scene_page(scene: Scene) -> bytes:
    """Under 10 MB: the viewers draw a smaller sample, and say so, until the page fits."""
    wait_for_layouts(scene.dataset)
    settings, dataset = scene.settings, scene.dataset
    viewers = {
        "overview": explorer.overview(scene),
        "graphs": explorer.both_graphs(scene),
        "propagation": explorer.propagation(scene),
        "soft-labels": explorer.soft_labels(scene),
    }
    grid, now = sensitivity.full_grid(scene), (settings.label_weight, settings.temperature)
    charts = {
        f"{part}-map": chart_json(accuracy_map(grid, part, *now, f"Accuracy on {part} points"))
        for part in sensitivity.scored_parts(scene)
    }
    words = {
        "title": dataset.title,
        "labelled": f"{(~scene.unlabelled).sum():,} of {len(scene.labels):,}",
        "verdict": " ".join([verdicts.verdict(scene).sentence, *verdicts.cautions(scene)]),
        "rule": TEACHERS[settings.teacher].rule,
        "settings": _described_settings(scene),
        "credit": dataset.credit or "the author's own",
    }
    parts = {name: html.escape(text) for name, text in words.items()} | {
        "style": viewer_style("viewer.css") + viewer_style("chart.css"),
        "plotly": get_plotlyjs(),
        "script": viewer_script("exported_page.js"),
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
