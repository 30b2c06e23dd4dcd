"""The paper's tables and its Figure 2, published beside recomputed."""

import streamlit as st

from gdssl_core.figures.charts.blocks import LOG_TICKS, axis, banded_lines
from gdssl_core.figures.charts.methods_compared import (
    published_and_recomputed,
)
from gdssl_core.figures.style import ROLES
from gdssl_core.scene import Scene
from gdssl_core.scene.settings import Settings
from gdssl_core.studies.paper import figure_2, printed_tables, recomputed_tables
from gdssl_core.studies.paper.experiments import BASELINES, Experiment
from gdssl_core.studies.protocol import Results
from pages.parts import display, shown


def _results(experiment: Experiment, slow: bool) -> dict[str, Results]:
    every, printed = experiment.name != "cifar100" or slow, printed_tables.TABLES[experiment.name]
    return recomputed_tables.recompute(experiment, [m for m in printed if every or "SVM" not in m])


def printed(scene: Scene) -> None:
    shown.credit("Gong, Chang, Fang and Yang, 2018")
    display.chart(published_and_recomputed(printed_tables.TABLES[scene.settings.experiment], {}))


def show(scene: Scene, *, with_rescaled: bool = True) -> None:
    experiment = Experiment(scene.settings.experiment)
    shown.credit(experiment.dataset.credit)
    if scene.settings.paper_part == "figure":
        _figure(experiment)
    else:
        results = _results(experiment, scene.settings.slow_methods)
        if with_rescaled and experiment.name == "orl":
            results["LapRLS, rescaled"] = recomputed_tables.rescaled_laprls(experiment)
        display.chart(published_and_recomputed(printed_tables.TABLES[experiment.name], results))


def finding(experiment: Experiment, settings: Settings) -> str:
    if settings.paper_part == "figure":
        return figure_2.sensitivity(experiment).finding()
    return recomputed_tables.finding(experiment, _results(experiment, settings.slow_methods))


def table(experiment: Experiment, slow: bool) -> None:
    results = _results(experiment, slow)
    display.text_table(recomputed_tables.readable_rows(experiment, results))
    differences = (
        f"- **{method}**: {recomputed_tables.difference(experiment, method, ours)}"
        for method, ours in results.items()
    )
    st.markdown("\n".join(differences))
    st.caption(f"Training accuracy is the paper's measure: it counts labelled points. {BASELINES}")


def _figure(experiment: Experiment) -> None:
    found = figure_2.sensitivity(experiment)
    keys = [("training points", ROLES["teacher"].colour), ("test points", ROLES["taught"].colour)]
    charts = [
        ("T, at λ = 0.4", figure_2.TEMPERATURES, found.against_temperature, axis("T", **LOG_TICKS)),
        ("λ, at T = 0.01", figure_2.LABEL_WEIGHTS, found.against_label_weight, axis("λ")),
    ]
    for column, (title, x, runs, across) in zip(st.columns(2), charts, strict=True):
        lines = {key: runs[:, place] for place, key in enumerate(keys)}
        with column:
            display.chart(banded_lines(x, lines, f"Against {title}", across))
