"""The boxes in which one slide is edited, on a tab for each of its screens."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from gdssl_core.common.errors import InputError
from gdssl_core.figures.registry import FIGURES
from gdssl_core.lessons.drafts import IMAGE, Draft, Slide
from gdssl_core.lessons.file_format import CONTROLS, parse_link
from gdssl_core.lessons.quantities import QUANTITIES
from gdssl_core.lessons.steps import Step
from gdssl_core.scene.settings import BY_KEY
from pages.panels.builder import choices, tasks
from pages.panels.builder.editor import Form, Part, text_field
from pages.parts import my_lectures, state, uploads
from pages.parts.text import literal

KINDS = {
    "slide": "Slide",
    "choice": "Question",
    "number": "Number",
    "written": "Written answer",
    "challenge": "Challenge",
}
ONLY_IN_ASSIGNMENTS = ("number", "written")
LABELS = {
    "text": "Text",
    "question": "Question",
    "choices": "Choices",
    "explain": "Explanation",
    "result": "Result",
    "why": "Why",
    "claims": "Say why only while",
    "goal": "Goal",
    "met": "It is met when",
    "hint": "Hint",
    "solution": "A solution",
    "answer": "Right answer",
    "tolerance": "Tolerance",
    "points": "Points",
    "notes": "Speaker's notes",
    "show": "Picture",
    "scene": "Settings, or a link",
    "controls": "Controls",
    "image": "Image",
    "image_description": "What it shows",
    "reveal": "The answer's figure",
    "change": "Settings that change",
    "explain_show": "The explanation's figure",
    "explain_scene": "The explanation's settings",
    "variants": "Students' problems",
}
_CONDITION = "Comparisons of the solver's numbers, joined by `and`."
# By field: its help, and an example.
_LINES = {
    "claims": (_CONDITION, "taught > alone"),
    "met": (f"{_CONDITION} `before.` names one at the start.", "teacher > before.teacher + 5%"),
    "solution": ("No student is shown it. You can also meet the goal in the preview.", "k=3"),
    "change": ("They change when the answer is revealed.", "k=3&labels=5"),
    "explain_scene": ("Only if they are not the question's.", "data=moons"),
    "tolerance": ("How far off an answer may be.", "0.01"),
    "points": (None, "1"),
    "image_description": ("For those who cannot see it.", ""),
}
# The numbers that a student can work out by hand.
_ANSWERS = {
    "node_weight": "the weight of the node's shortest edge",
    "node_degree": "the node's degree",
    "node_step": "its score after one averaging step",
    "walk_score": "its final score F(A)",
    "node_soft_label": "its soft label S(A)",
    "node_target": "its target P(A)",
    "hand_cut": "the roughness of the teacher's answers",
}
_OPTIONAL = {
    "explain": "Optional: a screen of its own, before the task.",
    "text": "Optional: words that set the scene.",
}
MOST_OTHERS = 30
HINT = "Markdown. `$L = D - W$` is mathematics, and `{{taught}}` a live number."
NUMBERS = ", ".join(f"`{name}`" for name in QUANTITIES)
PHASE_OF_TAB = {"Explanation": "explain", "Answer": "reveal", "Question": "ask", "Challenge": "ask"}


def in_plain_words(fault: str) -> str:
    """The file's messages name a field by its key, and know nothing of tick boxes."""
    fault = re.sub(r'"(\w+)": ', lambda key: f"{LABELS.get(key[1], key[1])}: ", fault, count=1)
    return fault.replace(", with [x].", ".")


def _select(options: Mapping[str, str], **more: Any) -> Callable[..., Any]:
    """A faulty value stays on offer, so that merely showing it changes nothing."""

    def widget(label: str, value: str, **common: Any) -> Any:
        titles = {**options, value: options.get(value, value)}
        return st.selectbox(
            label, titles, [*titles].index(value), titles.__getitem__, **more, **common
        )

    return widget


def _figures() -> dict[str, str]:
    return {name: name.replace("_", " ").capitalize() for name in sorted(FIGURES)}


def _picture(form: Form) -> None:
    part = Part("show", lambda one: one.picture, lambda _, one, name: one.set_picture(name))
    options = {"": "None", IMAGE: "An image of my own"} | _figures()
    if form.box(LABELS["show"], part, _select(options)) == IMAGE:
        _image(form)


def _image(form: Form) -> None:
    def take(_: str, content: bytes) -> None:
        url = my_lectures.image_url(content)
        form.handle.edit(lambda _, slide: slide.put("image", url))

    label = "Another image" if form.slide.fields["image"] else "Your image"
    kinds = ["png", "jpg", "jpeg", "gif", "webp"]
    uploads.file_box(label, f"image-{form.handle.key}", take, type=kinds, max_upload_size=20)
    _field(form, "image_description")


def _scene(form: Form) -> None:
    part = text_field("scene")._replace(write=lambda _, slide, text: slide.set_scene(text))
    advice = "Paste the address of any page, to get its picture with its settings."
    given = form.line(LABELS["scene"], part, help=advice, placeholder="data=moons&k=5")
    with suppress(InputError):
        settings = [(BY_KEY[key], text) for key, text in parse_link(given).items()]
        listed = (f"{one.label}: {one.title_of(one.parse(text))[:40]}" for one, text in settings)
        st.caption(literal(" · ".join(listed)) or "All settings have their defaults.")


def _controls(form: Form) -> None:
    def widget(label: str, keys: list[str], **common: Any) -> list[str]:
        titles = {key: key for key in keys} | {key: setting_title(key) for key in CONTROLS}
        advice = "What can be changed on the slide's last screen."
        return st.multiselect(label, titles, keys, titles.__getitem__, help=advice, **common)

    def read(slide: Slide) -> list[str]:
        return [*dict.fromkeys(re.findall(r"[^,;\s]+", slide.fields.get("controls", "")))]

    part = Part("controls", read, lambda _, slide, keys: slide.put("controls", ", ".join(keys)))
    form.box(LABELS["controls"], part, widget)


def setting_title(key: str) -> str:
    """Several settings share a label, and a link names each by its key."""
    label = BY_KEY[key].label
    return label if key.lower() in label.lower().split() else f"{label} ({key})"


def _answer(form: Form) -> None:
    def widget(label: str, value: str, **common: Any) -> str | None:
        names = [*dict.fromkeys(filter(None, [*_ANSWERS, *QUANTITIES, value]))]
        return st.selectbox(
            label,
            names,
            names.index(value) if value else None,
            lambda name: f"{name}: {_ANSWERS[name]}" if name in _ANSWERS else name,
            accept_new_options=True,
            placeholder="Choose, or type a number",
            help="One of the solver's numbers differs with each student's problem. The node is the "
            "one that `walk_from` names, in the picture's settings.",
            **common,
        )

    part = Part(
        "answer",
        lambda slide: slide.fields.get("answer") or None,
        lambda _, slide, text: slide.put("answer", text or ""),
    )
    form.box(LABELS["answer"], part, widget)


def _field(form: Form, key: str) -> None:
    label = LABELS.get(key, key)
    special = {"show": _picture, "scene": _scene, "controls": _controls, "answer": _answer}
    if key in special:
        special[key](form)
    elif key == "choices":
        choices.show(form)
    elif key in ("reveal", "explain_show"):
        form.box(label, text_field(key), _select({"": "The same"} | _figures()))
    elif key in _LINES:
        form.line(label, key, help=_LINES[key][0], placeholder=_LINES[key][1])
    elif key == "text" and form.slide.kind == "slide":
        form.area(label, key, 290)
    elif key == "notes":
        form.area(label, key, 180)
        st.caption("Plain text. Outside an assignment, students can read them on the last screen.")
    else:
        form.area(
            label, key, 180 if key == "explain" else "content", placeholder=_OPTIONAL.get(key)
        )
    if key in ("text", "explain", "result"):
        st.caption(HINT, help=f"The numbers: {NUMBERS}.")


def _tabs(kind: str, *, in_assignment: bool) -> dict[str, list[str]]:
    picture = ["show", "scene", *(["controls"] if kind == "slide" or not in_assignment else [])]
    if kind == "slide":
        return {"Text": ["text"], "Picture": picture, "Notes": ["notes"]}
    tabs = {"Explanation": ["explain", "explain_show", "explain_scene"]}
    if kind == "challenge":
        tabs["Challenge"] = ["goal", "met", "controls", "hint", "text", "result", "why", "solution"]
        picture = ["show", "scene"]
    else:
        asked = {"choice": ["choices"], "number": ["answer", "tolerance"]}.get(kind, [])
        tabs["Question"] = ["question", *asked, "text"]
    if kind == "choice" and not in_assignment:
        tabs["Answer"] = ["result", "why", "claims", "reveal", "change"]
    return tabs | {"Picture": picture, "Notes": ["notes"]}


def _follow_tab(key: str) -> None:
    if phase := PHASE_OF_TAB.get(st.session_state[key]):
        state.put("phase", phase)


def _heading(form: Form, *, in_assignment: bool) -> None:
    def become(draft: Draft, slide: Slide, kind: str) -> None:
        slide.become(kind, in_assignment=draft.is_assignment)

    kinds = {
        kind: title
        for kind, title in KINDS.items()
        if in_assignment or kind not in ONLY_IN_ASSIGNMENTS or kind == form.slide.kind
    }
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        form.line("Title", Part("title", lambda slide: slide.title, Draft.rename))
        form.box("Kind", Part("kind", lambda one: one.kind, become), _select(kinds, width=140))


def show(form: Form, step: Step | None, *, in_assignment: bool) -> None:
    slide = form.slide
    _heading(form, in_assignment=in_assignment)
    with st.container(gap="xsmall"):
        if in_assignment and slide.kind != "slide":
            tasks.show(form, step, partial(_field, form, "points"))
    tabs = _tabs(slide.kind, in_assignment=in_assignment)
    if not slide.fields.get("controls") and slide.picture in ("", IMAGE):
        tabs["Picture"] = ["show", "scene"]
    placed = {"image", "image_description"} if slide.picture == IMAGE else set[str]()
    placed |= {"points", "variants"} if in_assignment else set()
    placed |= {"answer"} if slide.kind == "written" else set()
    # Whatever else a file holds can be mended too.
    if others := [key for key in slide.fields if key not in placed.union(*tabs.values())]:
        tabs["Other"] = others[:MOST_OTHERS]
    first = next(name for name in tabs if name != "Explanation")
    if slide.fields.get("image") == "" and slide.kind == "slide":
        first = "Picture"
    key = f"{form.handle.key}-tabs-{slide.kind}"
    first = st.session_state.setdefault("first tabs", {}).setdefault(key, first)
    shown = st.tabs([*tabs], default=first, key=key, on_change=_follow_tab, args=(key,))
    for tab, keys in zip(shown, tabs.values(), strict=True):
        with tab, st.container(gap="xsmall"):
            for key in keys:
                _field(form, key)
