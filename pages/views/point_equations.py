"""One point's way through the paper's equations, with its real numbers."""

import streamlit as st

from gdssl_core.model.teachers import TEACHERS
from gdssl_core.scene import Scene
from gdssl_core.studies.one_point import PointNumbers, follow
from pages.parts import chosen_point, text

TERMS_SHOWN = 3


def _sum(terms: list[str], total: int) -> str:
    return " + ".join(terms) + (r" + \cdots" if total > len(terms) else "")


def _teacher_step(scene: Scene, point: int, numbers: PointNumbers, top: int) -> tuple[str, str]:
    result = f"{numbers.scores[top]:.3f}"
    if not scene.unlabelled[point] and TEACHERS[scene.settings.teacher].clamped:
        return "A given label is kept.", f"F = Y = {result}"
    if scene.teaching.unreached[point]:
        return "No label reaches it.", f"F = 1/C = {result}"
    if scene.settings.teacher != "harmonic":
        return TEACHERS[scene.settings.teacher].rule, f"F = {result}"
    pairs = zip(numbers.shares, scene.teaching.scores[numbers.neighbours, top], strict=True)
    terms = [rf"{share:.2f} \cdot {score:.3f}" for share, score in pairs]
    return (
        f"The weighted average of its {len(terms)} neighbours.",
        rf"F = \textstyle\sum_j \frac{{w_j}}{{d}} F_j = "
        f"{_sum(terms[:TERMS_SHOWN], len(terms))} = {result}",
    )


def _equations(scene: Scene, point: int) -> None:
    numbers, settings, names = follow(scene, point), scene.settings, scene.dataset.class_names
    top, answer = int(numbers.scores.argmax()), int(numbers.output.argmax())
    top_name, answer_name = (names[numbers.classes[column]] for column in (top, answer))
    heat, weight = f"{settings.temperature:g}", f"{settings.label_weight:g}"
    soft = f"{numbers.soft_label[top]:.3f}"
    design, theta = scene.pipeline.design[point], scene.taught.theta[:, top]
    terms = [
        rf"({value:.2f})({factor:.2f})"
        for value, factor in zip(design[:TERMS_SHOWN], theta[:TERMS_SHOWN], strict=True)
    ]
    steps = {
        "Eq. 2 · teacher": _teacher_step(scene, point, numbers, top),
        "Eq. 3 · soften": (
            "T sharpens or flattens the scores.",
            rf"S = e^{{{numbers.scores[top]:.3f} / {heat}}} \big/ \textstyle\sum_c "
            rf"e^{{F_c / {heat}}} = {soft}",
        ),
        "Eq. 5 · target": (
            "λ mixes in the label, or 1/C without one.",
            rf"P = {weight} \cdot {numbers.label[top]:.3f} + (1 - {weight}) \cdot {soft} "
            f"= {numbers.target[top]:.3f}",
        ),
        "Eq. 7 · fit": (
            "One Θ for all points' targets.",
            rf"\Theta = (A^\top M A + {settings.smoothness:g}\, A^\top L A + "
            rf"{settings.ridge:g}\, I)^{{-1}} A^\top M P",
        ),
        "The learner's score": (
            "The point's own features, or their RBF expansion, times Θ."
            if settings.kernel == "rbf"
            else "The point's own features times Θ.",
            rf"a \cdot \theta = {_sum(terms, len(design))} = {numbers.output[top]:.3f}",
        ),
    }
    described = chosen_point.describe(scene, point)
    st.markdown(text.literal(f"{described}. These are its numbers for class {top_name}."))
    for title, (meaning, latex) in steps.items():
        words, formula = st.columns([1, 2], vertical_alignment="center")
        words.markdown(f"**{title}**  \n{meaning}")
        formula.latex(latex)
    st.markdown(
        text.literal(
            f"The learner's highest score is {numbers.output[answer]:.3f}, so it answers "
            f"{answer_name}."
        )
    )


def show(scene: Scene) -> None:
    point, train = chosen_point.get(scene), scene.split.train
    st.session_state.followed = int(train[point])
    st.selectbox(
        "Row",
        train.tolist(),
        key="followed",
        help="The training point to follow. A click on the Soft labels page chooses it too.",
        on_change=lambda: chosen_point.choose(st.session_state.followed),
        width=160,
    )
    _equations(scene, point)
