"""The paper's tables and its Figure 2, published beside recomputed."""

import streamlit as st

from gdssl_core.figures.charts.blocks import LOG_TICKS, axis, banded_lines
from gdssl_core.figures.charts.methods_compared import published_and_recomputed
from gdssl_core.figures.style import ROLES
from gdssl_core.studies.paper import figure_2, printed_tables, recomputed_tables
from gdssl_core.studies.paper.experiments import BASELINES, Experiment
from pages.parts import display, text
from pages.parts.controls import control


def table(experiment: Experiment) -> None:
    printed = printed_tables.TABLES[experiment.name]
    every = experiment.name != "cifar100" or control("slow_methods")
    results = recomputed_tables.recompute(
        experiment, [m for m in printed if every or "SVM" not in m]
    )
    text.finding(recomputed_tables.finding(experiment, results))
    display.chart(published_and_recomputed(printed, results))
    display.text_table(recomputed_tables.readable_rows(experiment, results))
    differences = (
        f"- **{method}**: {recomputed_tables.difference(experiment, method, ours)}"
        for method, ours in results.items()
    )
    st.markdown("\n".join(differences))
    st.caption(f"Training accuracy is the paper's measure: it counts labelled points. {BASELINES}")


def figure(experiment: Experiment) -> None:
    found = figure_2.sensitivity(experiment)
    st.markdown(f"**Published.** {printed_tables.FIGURE_2}")
    text.finding(found.finding())
    keys = [("training points", ROLES["teacher"].colour), ("test points", ROLES["taught"].colour)]
    charts = [
        ("T, at λ = 0.4", figure_2.TEMPERATURES, found.against_temperature, axis("T", **LOG_TICKS)),
        ("λ, at T = 0.01", figure_2.LABEL_WEIGHTS, found.against_label_weight, axis("λ")),
    ]
    for column, (title, x, runs, across) in zip(st.columns(2), charts, strict=True):
        lines = {key: runs[:, place] for place, key in enumerate(keys)}
        with column:
            display.chart(banded_lines(x, lines, f"Against {title}", across))
    st.caption("Lines are the mean over the folds, and bands their range.")


def published_only(name: str) -> None:
    st.markdown("Until then, these are the published figures.")
    display.text_table(recomputed_tables.published_rows(name))
