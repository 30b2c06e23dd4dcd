"""One screen of the slide that is being edited, as a class will see it.

Its controls and its picture work. What they change is tried out in the link, until it is kept.
"""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from gdssl_core.common.errors import InputError
from gdssl_core.common.wording import message
from gdssl_core.lessons.choice_rows import rows_of
from gdssl_core.lessons.drafts import Draft, Slide
from gdssl_core.lessons.expressions import Scenes
from gdssl_core.lessons.file_format import CONTROLS, SETTABLE, WRITTEN, parse_link
from gdssl_core.lessons.picture_slides import link_text
from gdssl_core.lessons.steps import Link, Step
from gdssl_core.scene.links import parse
from gdssl_core.scene.settings import BY_KEY, NAMES, TABLE
from pages.panels import lesson_figure
from pages.panels.builder.editor import Form
from pages.panels.builder.fields import setting_title
from pages.parts import lesson_text, state
from pages.parts.controls import control
from pages.parts.lesson_text import write
from pages.parts.text import literal

# In the session: the screen whose settings the link was last given.
SHOWN = "previewed screen"


def stand_in(slide: Slide, draft: Draft) -> Step | None:
    """For a slide that is merely unfinished: the same, with its gaps filled."""
    gaps = {"challenge": {"goal": "…", "hint": "…", "met": "0 = 1"}, "slide": {}}
    fields = gaps.get(slide.kind, {"question": "…"}) | {k: v for k, v in slide.fields.items() if v}
    if slide.kind == "choice":
        rows = rows_of(fields.get("choices", ""))
        fields["choices"] = "\n".join(f"{row.words or '…'} | 0 = 1" for row in rows)
    elif slide.kind == "number":
        fields |= {"answer": WRITTEN, "tolerance": "", "points": ""}
    try:
        return Slide(slide.title, fields).parse(in_assignment=draft.is_assignment)
    except InputError:
        return None


def _phase(step: Step) -> str:
    phase = next(
        one for one in (state.get("phase"), "challenge", "ask", "explain") if one in step.phases
    )
    if len(step.phases) > 1:
        titles = TABLE["phase"].title_of
        with st.container(horizontal=True, gap="xxsmall", width="content"):
            for one in step.phases:
                st.button(
                    titles(one),
                    f"screen-{one}",
                    on_click=state.put,
                    args=("phase", one),
                    type="primary" if one == phase else "secondary",
                )
    return phase


def _start_over() -> None:
    st.session_state.pop(SHOWN, None)


def _tried(form: Form, link: Link, phase: str) -> dict[str, str]:
    """Gives the link the screen's settings, and says which of those have been changed since."""
    held = state.parameters()
    # A variant can hide a change of the slide's own settings.
    screen = form.handle, form.slide.fields.get("scene"), phase, link
    if st.session_state.get(SHOWN) != screen or "set" not in held:
        place = {key: text for key, text in held.items() if key not in SETTABLE}
        state.adopt({**link, **place, "set": "1"})
        st.session_state[SHOWN] = screen
    own, now = parse(link).settings, state.settings()
    values = {key: getattr(now, NAMES[key]) for key in SETTABLE}
    return {
        key: BY_KEY[key].format(value)
        for key, value in values.items()
        if value != getattr(own, NAMES[key])
    }


def _keep(phase: str, tried: Mapping[str, str], _: Draft, slide: Slide) -> None:
    key = {"explain": "explain_scene", "reveal": "change"}.get(phase, "scene")
    if key == "explain_scene" and slide.kind == "slide":
        key = "scene"
    before = slide.fields.get(key, slide.fields.get("scene", "") if phase == "explain" else "")
    text = link_text({**parse_link(before), **tried})
    if key == "scene":
        slide.set_scene(text)
    else:
        slide.put(key, text)


def _keep_solution(tried: Link, _: Draft, slide: Slide) -> None:
    slide.put("solution", link_text(tried))


def _right_answer(step: Step) -> None:
    scenes = step.scenes(step.link(revealed=True))
    if step.choices:
        right = step.answer(scenes, lesson_text.label)
    elif step.assigned and (number := step.assigned.number):
        scale, unit = (100, "%") if number.is_percentage else (1, "")
        right = f"{number.value(scenes) * scale:.4g}{unit} ± {number.tolerance * scale:.4g}{unit}"
    else:
        return
    st.caption(f"Only you see this. The right answer is {right}.")


def _words(step: Step, phase: str, scenes: Scenes) -> None:
    if phase == "explain" and step.explanation:
        write(scenes, step.explanation.text)
    elif phase == "reveal":
        st.success(message("lesson.answer", answer=step.answer(scenes, lesson_text.label)))
        write(scenes, step.result, *([step.why] if step.claims.holds(scenes) else []))
    elif step.challenge:
        write(scenes, step.text)
        if is_met := step.challenge.met.holds(scenes):
            st.success(f"**{message('challenge.met')}**")
        else:
            st.info(f"{message('challenge.unmet')} {step.allowed}")
        write(scenes, step.result, *([step.why] if is_met else []))
    else:
        write(scenes, step.text)
        if step.choices:
            items = "".join(f"<li>{option.words.html}</li>" for option in step.choices)
            lesson_text.show_html(f'<div class="lesson-text choice-list"><ul>{items}</ul></div>')
        if step.assigned:
            _right_answer(step)


def _controls(step: Step, phase: str) -> None:
    keys = [key for key in step.controls_on(phase) if key != "edits"]
    if step.screen(phase)[1]:
        others = [key for key in CONTROLS if key not in (*keys, "edits")]
        with st.container(horizontal=True, key="tried", vertical_alignment="bottom"):
            for key in keys:
                control(NAMES[key])
            label = "Try another setting" if keys else "Try a setting"
            if other := st.selectbox(label, others, None, setting_title, "tried-setting"):
                control(NAMES[other])


def _offer_to_keep(form: Form, step: Step, phase: str, tried: dict[str, str]) -> None:
    label = "Change at the reveal" if phase == "reveal" else "Keep these settings"
    if phase == "challenge" and tried.keys() <= {*step.controls} and step.is_met_by(tried):
        # As its start, these would leave nothing to do. Each variant has a solution of its own.
        given = form.slide.fields
        if "variants" not in given and given.get("solution") != link_text(tried):
            form.button("Keep as the solution", partial(_keep_solution, tried), type="primary")
    else:
        form.button(label, partial(_keep, phase, tried), type="primary")
    st.button("Put back", on_click=_start_over)


def show(form: Form, step: Step) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="screens"):
        phase = _phase(step)
        if step.variants:
            st.caption(f"Problem 1 of {len(step.variants)}")
    step = step.with_variant(0)
    link, figure = step.screen(phase)
    tried = _tried(form, link, phase)
    with st.container(key="screen", gap="xsmall", border=True):
        # The buttons that keep a change come here, where they move nothing.
        keeping = st.container(horizontal=True, wrap=False, gap="xsmall", key="screen-title")
        keeping.subheader(literal(step.title), anchor=False, width="stretch")
        lead = st.container(gap=None)
        picture = st.container(key="shown-figure" if figure else "shown-image", gap="xsmall")
        words = st.container(gap="xsmall")
    _controls(step, phase)
    try:
        scenes = step.scenes(state.parameters())
        with lead:
            if phase == "challenge" and step.challenge:
                write(scenes, step.challenge.goal, lead=f"<b>{message('challenge.goal')}</b>")
            elif phase != "explain":
                write(step.scenes(step.scene), step.question, style="question")
        with words:
            _words(step, phase, scenes)
        with keeping:
            if tried:
                _offer_to_keep(form, step, phase, tried)
        with picture:
            if figure:
                lesson_figure.show(figure, scenes.now)
            elif step.image:
                lesson_text.image(step.image)
    except InputError as error:
        picture.error(literal(str(error)), icon=":material/error:")
