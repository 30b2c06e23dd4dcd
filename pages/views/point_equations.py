"""One point's way through the paper's equations, with its real numbers."""

import streamlit as st

from gdssl_core.lessons.symbols import name_symbols
from gdssl_core.model.teachers import TEACHERS
from gdssl_core.scene import Scene
from gdssl_core.studies.one_point import PointNumbers, follow, point_of_row
from pages.parts import state, text

TERMS_SHOWN = 2
SYMBOLS = {
    **{
        "F": "the teacher's score",
        "S": "the soft label",
        "P": "the target",
        "Y": "the given label",
    },
    **{"j": "a neighbour", "d": "the sum of those weights", "a": "the point's row of A"},
    r"\theta": "the class's column of Θ",
}


def _sum(terms: list[str], total: int) -> str:
    return " + ".join(terms) + (r" + \cdots" if total > len(terms) else "")


def _teacher_step(scene: Scene, point: int, numbers: PointNumbers, top: int) -> tuple[str, str]:
    result = f"{numbers.scores[top]:.3f}"
    if not scene.unlabelled[point] and TEACHERS[scene.settings.teacher].clamped:
        return "A given label is kept.", f"F = Y = {result}"
    if scene.teaching.unreached[point]:
        return "No label reaches it.", f"F = 1/C = {result}"
    if scene.settings.class_weight != "none":
        rule = TEACHERS[scene.settings.teacher].rule
        return f"{rule} Class weights then rescale the scores.", f"F = {result}"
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
        "The teacher's score": _teacher_step(scene, point, numbers, top),
        "The soft label": (
            "T sharpens or flattens the scores.",
            rf"S = e^{{{numbers.scores[top]:.3f} / {heat}}} \big/ \textstyle\sum_c "
            rf"e^{{F_c / {heat}}} = {soft}",
        ),
        "The target": (
            "λ mixes in the label, or 1/C without one.",
            rf"P = {weight} \cdot {numbers.label[top]:.3f} + (1 - {weight}) \cdot {soft} "
            f"= {numbers.target[top]:.3f}",
        ),
        "The fit": (
            "One Θ serves all the points.",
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
    label, key = scene.labels[point], dict[str, str]()
    known = "unlabelled" if scene.unlabelled[point] else f"labelled {names[label]}"
    st.markdown(
        text.literal(
            f"Row {scene.split.train[point] + 1} is {known}. These are its numbers for class "
            f"{top_name}. The learner's highest score, {numbers.output[answer]:.3f}, is for "
            f"{answer_name}."
        )
    )
    lines = st.container(gap=None)
    for title, (meaning, latex) in steps.items():
        coloured, named = name_symbols(latex, SYMBOLS)
        key |= named
        lines.markdown(f"**{title}.** {meaning}")
        lines.latex(coloured)
    text.symbol_key(key)


def row_box(scene: Scene) -> None:
    train = scene.split.train
    st.session_state.followed = int(train[point_of_row(scene, scene.settings.followed_row)])
    st.selectbox(
        "Row",
        train.tolist(),
        format_func=lambda row: str(row + 1),
        key="followed",
        help="The training point to follow. A click on the Soft labels page chooses it too.",
        on_change=lambda: state.put("followed_row", st.session_state.followed),
    )


def show(scene: Scene) -> None:
    _equations(scene, point_of_row(scene, scene.settings.followed_row))
