"""Charts of GDSSLCV: its accuracy as the teacher gets worse, and the candidates that it chose."""

from typing import Any

import plotly.graph_objects as go

from gdssl_core.figures.charts.blocks import (
    axis,
    banded_lines,
    chart,
    line_key,
    mark_key,
    when_saved,
)
from gdssl_core.figures.style import GREY, KINDS_OF_HELP, ROLES
from gdssl_core.scene import Scene
from gdssl_core.studies.teacher_quality import QUALITIES, along_quality


def plain_names(text: str) -> str:
    """The candidates' names are short, as programs read them. A page says what they mean."""
    return text.replace("gently", "at a tenth of the weight").replace("not listening", "no teacher")


def quality_chart(scene: Scene) -> go.Figure:
    runs = along_quality(scene)
    lines = {(ROLES[role].title, ROLES[role].colour): values for role, values in runs.items()}
    title = f"Test accuracy: mean and range of {len(runs['alone'])} seeds"
    now, dotted = scene.settings.teacher_quality, {"color": GREY, "dash": "dot"}
    keys = [line_key(f"upright line: quality = {now:g}", **dotted)]
    across = axis("teacher quality (0 = useless)")
    figure = banded_lines(QUALITIES, lines, title, across, height=340, keys=keys)
    line = {"type": "line", "x0": now, "x1": now, "y0": 0, "y1": 1, "yref": "paper"}
    return figure.update_layout(shapes=[line | {"line": dotted}])


def share_chart(results: dict[str, Any]) -> go.Figure:
    roles = {None: "alone", "privileged": "taught", "own": "unprivileged", "both": "gdssl_cv"}
    names = [plain_names(name).replace(", ", ",<br>") for name in results["name"]]
    bars = {
        **{"type": "bar", "orientation": "h", "x": results["share"], "y": names},
        **{"texttemplate": "%{x:.0%}", "textposition": "outside", "hoverinfo": "skip"},
        "marker": {"color": [ROLES[roles[side]].colour for side in results["teacher_sees"]]},
    }
    across = axis(range=[0, 1.25], showticklabels=False, showgrid=False)
    title = "GDSSLCV averages these learners, in these shares"
    used = [role for side, role in roles.items() if side in results["teacher_sees"]]
    saved = when_saved([mark_key(KINDS_OF_HELP[role], ROLES[role].colour) for role in used])
    return chart(
        [bars],
        70 + 35 * len(names),
        title,
        xaxis=across,
        yaxis=axis(autorange="reversed"),
        meta=saved,
    )
