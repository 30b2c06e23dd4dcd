"""The ladder: test accuracy as the learner is given one more kind of help."""

import numpy as np
import plotly.graph_objects as go

from gdssl_core.common.arrays import Matrix
from gdssl_core.figures.charts.blocks import ranked_bars
from gdssl_core.figures.style import ROLES
from gdssl_core.studies.ladder import RUNGS


def ladder_chart(rungs: dict[str, Matrix]) -> go.Figure:
    bars = {(RUNGS[name].title, ROLES[RUNGS[name].role].colour): rungs[name] for name in rungs}
    seeds = np.size(rungs["labels"])
    return ranked_bars(bars, f"Test accuracy. Bars: the mean of {seeds} seeds. Dots: each seed")
