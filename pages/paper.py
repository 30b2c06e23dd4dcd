"""The paper's tables and Figure 2, published beside recomputed."""

import streamlit as st

from gdssl_core.errors import InputError
from gdssl_core.figures.comparisons import banded_lines, published_and_recomputed
from gdssl_core.figures.sensitivity import LOG_TICKS
from gdssl_core.figures.style import ROLES, axis
from gdssl_core.paper import figure_2, published, tables
from gdssl_core.paper.experiments import BASELINES, RECIPES, Experiment
from gdssl_core.settings.kinds import Choice, Switch
from pages.parts import display, text
from pages.parts.controls import control

TABLE = Choice(
    "table",
    "Experiment",
    "orl",
    "Each runs at its own fixed setting, whatever the sidebar says.",
    {name: recipe.title for name, recipe in RECIPES.items()},
)
PART = Choice(
    "part",
    "Show",
    "table",
    "The table compares methods; Figure 2 varies T and λ.",
    {"table": "The table", "figure": "Figure 2"},
)
SLOW = Switch(
    "slow", "Include SVM+ and L2-SVM+", False, "They take up to an hour on CIFAR-100's 100 classes."
)


def _table(experiment: Experiment) -> None:
    printed = published.TABLES[experiment.name]
    every = experiment.name != "cifar100" or control(SLOW)
    results = tables.recompute(experiment, [m for m in printed if every or "SVM" not in m])
    st.info(tables.finding(experiment, results))
    display.chart(published_and_recomputed(printed, results))
    display.text_table(tables.readable_rows(experiment, results))
    differences = (
        f"- **{method}**: {tables.difference(experiment, method, ours)}"
        for method, ours in results.items()
    )
    st.markdown("\n".join(differences))
    st.caption(f"Training accuracy is the paper's measure: it counts labelled points. {BASELINES}")


def _figure(experiment: Experiment) -> None:
    found = figure_2.sensitivity(experiment)
    st.markdown(f"**Published.** {published.FIGURE_2}")
    st.info(found.finding())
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


def _published_only(name: str) -> None:
    st.markdown("Until then, these are the published figures.")
    display.text_table(tables.published_rows(name))


def main() -> None:
    text.heading("The paper's tables", "Each is rerun here and now, beside what was published.")
    with st.container(horizontal=True, gap="large"):
        name, part = control(TABLE, buttons=True), control(PART, buttons=True)
    try:
        experiment = Experiment(name)
    except InputError as error:
        st.warning(text.literal(str(error)))
        _published_only(name)
        return
    (_table if part == "table" else _figure)(experiment)
    source = f"{experiment.description} Source: {experiment.dataset.credit}."
    st.caption(f"{text.literal(source)} In a terminal: `gdssl reproduce {name}`.")


if __name__ == "__main__":
    main()
