"""The paper's theorems, with the scene's numbers in them."""

import streamlit as st

from gdssl_core.figures.charts.blocks import banded_lines, even_axis
from gdssl_core.figures.style import ROLES
from gdssl_core.scene import Scene
from gdssl_core.studies.paper import theory
from gdssl_core.studies.verdicts import percent, why_unknown
from pages.parts import display, fixed_labels
from pages.parts.controls import control_row


def capacity(scene: Scene) -> None:
    room, real, random = theory.capacity_over_seeds(scene)
    weights = theory.UNLABELLED_WEIGHTS
    x, across = even_axis("weight μ of unlabelled points", weights)
    left, right = st.columns(2, gap="medium")
    with left:
        lines = {("with any teacher", ROLES["teacher"].colour): room}
        display.chart(banded_lines(x, lines, "Capacity, relative to LapRLS", across, "capacity"))
    outcome = (
        "From LapRLS (μ = 0) to GDSSL (μ = 1), capacity falls to "
        f"**{percent(room[:, -1].mean())}** whatever the teacher says."
    )
    if unknown := why_unknown(scene):
        right.info(unknown)
    else:
        lines = {
            ("the real teacher", ROLES["taught"].colour): real,
            ("a random teacher", ROLES["unprivileged"].colour): random,
        }
        with right:
            display.chart(banded_lines(x, lines, "Accuracy on test points", across))
        outcome += (
            f" Accuracy goes from {percent(real[:, 0].mean())} to "
            f"**{percent(real[:, -1].mean())}** with the real teacher, and to "
            f"**{percent(random[:, -1].mean())}** with a random one."
        )
    st.markdown(outcome)
    st.latex(
        r"\mathrm{Cap}(\mu) \propto \mathbb{E}\sqrt{\sigma^\top A\,(A^\top M_\mu A + \alpha A^\top "
        r"L A + \beta I)^{-1} A^\top \sigma}"
    )
    st.caption(
        "Capacity is how well the nearly best models can follow random signs σ. It is this "
        f"project's diagnostic, not an error bound. Bands cover {len(room)} seeds."
    )


def _reading(bound: float, error: float) -> str:
    meaning = "**That exceeds 1, so it says nothing.**" if bound > 1 else "That is a real limit."
    return f"{meaning} The error is in fact {percent(error)}."


def bounds(scene: Scene) -> None:
    terms, errors = theory.bounds_of(scene), theory.observed_errors(scene)
    fifth, sixth = terms.unlabelled_error(errors["labelled"]), terms.test_error(errors["training"])
    complexity = f"{terms.complexity:.1f}"
    theorems = {
        "**Theorem 2**: the learner's complexity. Nothing in it depends on the teacher.": (
            rf"R \le \frac{{n^2\, x_{{\max}}}}{{\sqrt{{\beta}}\; l\, u}} = "
            rf"\frac{{{terms.n}^2 \cdot "
            rf"{terms.largest_norm:.2f}}}{{\sqrt{{{terms.ridge:g}}} \cdot {terms.labelled} \cdot "
            rf"{terms.unlabelled}}} = {complexity}"
        ),
        f"**Theorem 5**: error on unlabelled points. {_reading(fifth, errors['unlabelled'])}": (
            r"\mathrm{err}_u \le \mathrm{err}_l + R + \text{slack} \le "
            rf"{errors['labelled']:.2f} + {complexity} + {terms.transductive_slack:.2f} "
            f"= {fifth:.1f}"
        ),
        f"**Theorem 6**: error on new points. {_reading(sixth, errors['test'])}": (
            r"\mathrm{err} \le \mathrm{err}_n + 2R + \text{slack} \le "
            rf"{errors['training']:.2f} + 2 \cdot {complexity} + {terms.inductive_slack:.2f} "
            f"= {sixth:.1f}"
        ),
    }
    for meaning, latex in theorems.items():
        words, formula = st.columns([2, 3], vertical_alignment="center")
        words.markdown(meaning)
        formula.latex(latex)
    if unknown := why_unknown(scene) or why_unknown(scene, "unlabelled"):
        st.info(unknown)
    control_row("labels_per_class", "ridge", idle=fixed_labels.idle_controls())
    st.markdown(
        "More data does not help: n²/(l u) is at least 4, so R's bound never falls below "
        "4 xₘₐₓ/√β. Theorem 6 also needs the hidden labels, which the learner does not have."
    )
    st.caption(
        f"l points are labelled, u are not, and the confidence is {1 - theory.DELTA:.0%}. The "
        "theorems are stated for two classes; with more, any wrong class counts as an error here. "
        "Theorem 5 properly needs a margin error in place of errₗ, which could only raise it."
    )


def seventh(_: Scene) -> None:
    alone, taught = theory.counter_example()
    st.markdown("**The claim.** A taught learner is never more complex than an untaught one.")
    st.latex(r"R(\mathcal{F}_{\text{GDSSL}}) \le R(\mathcal{F}_{\text{LapRLS}})")
    st.markdown(
        "**Where the proof fails.**\n"
        "1. It arrives at R(LapRLS) ≤ R(GDSSL) + something not negative, which points the other "
        "way.\n"
        "2. It could be mended if every taught model were also an untaught one. That is assumed, "
        "not shown: a teacher changes the objective, and adds no constraint.\n"
        "3. By Theorem 2's own argument, the taught models fill the larger ball: radius √(n/β), "
        "against √(l/β).\n\n"
        "**A counter-example.** Label x = 1 with +1 or −1, leave x = 0.5 unlabelled, and join them "
        f"by an edge. At the default settings, LapRLS gives the slopes ±{alone:.3f} and GDSSL "
        f"±{taught:.3f}. The taught pair is wider, so its complexity is larger.\n\n"
        "**What is true.** Any teacher narrows the set of nearly best models. Only a teacher that "
        "is right keeps the right answer among them: see *Capacity and accuracy*."
    )
