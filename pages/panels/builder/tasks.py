"""An assignment's tasks: whether each student has their own problem, and drawing those problems."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import streamlit as st

from gdssl_core.common.errors import InputError
from gdssl_core.common.jobs import run_in_worker
from gdssl_core.common.wording import counted
from gdssl_core.lessons.drafts import Checked, Draft, Slide
from gdssl_core.lessons.steps import Step
from pages.panels.builder.editor import Form, Handle, action, editor
from pages.parts import my_lectures
from pages.parts.text import literal

SAME, STALE = "Same for all", "Problems out of date"
VARY = "Give each student their own problem"
REDRAWING = "Work that has been handed in for this task would no longer count."


class _Job(NamedTuple):
    handle: Handle
    draws: bool


@dataclass
class _Jobs:
    waiting: list[_Job] = field(default_factory=list)
    # By slide: the task that was drawn or checked, and its faults.
    found: dict[Handle, tuple[str, list[str]]] = field(default_factory=dict)


def _jobs() -> _Jobs:
    return st.session_state.setdefault("builder's jobs", _Jobs())


def is_busy() -> bool:
    return bool(_jobs().waiting)


def _can_vary(step: Step) -> bool:
    """Whether the solver decides its answer."""
    number = step.assigned and step.assigned.number
    by_condition = any(option.condition.names for option in step.choices)
    return bool(step.assigned and (step.challenge or by_condition or (number and number.names)))


def warning(slide: Slide, step: Step | str) -> str:
    if isinstance(step, str):
        return ""
    if slide.has_stale_variants:
        return STALE
    return SAME if _can_vary(step) and not step.variants else ""


def warnings(found: Checked) -> list[str]:
    """For an author who is about to hand the assignment out."""
    marks = [*map(warning, found.draft.slides, found.steps)]
    said = {
        STALE: "The task has changed since its problems were drawn, so some may be unfair",
        SAME: "Every student gets the same problem",
    }
    numbers = {mark: [str(n) for n, one in enumerate(marks, 1) if one == mark] for mark in said}
    return [
        f"{said[mark]}: slide{'s' * (len(listed) > 1)} {', '.join(listed)}."
        for mark, listed in numbers.items()
        if listed
    ]


@action
def _ask(*jobs: _Job) -> None:
    _jobs().waiting[:] = jobs


def _faults(handle: Handle, slide: Slide) -> list[str] | None:
    task, faults = _jobs().found.get(handle, ("", []))
    return faults if task == slide.task else None


def vary_all_button(name: str, found: Checked) -> None:
    slides = zip(found.draft.slides, found.steps, strict=True)
    jobs = [
        _Job(editor().handle(name, one.title), True) for one, step in slides if warning(one, step)
    ]
    if jobs and not is_busy():
        label = f"Vary {counted(len(jobs), 'task')} by student"
        st.button(label, "vary-all", None, _ask, tuple(jobs), type="primary", width="stretch")


def _status(slide: Slide, step: Step) -> str:
    if slide.has_stale_variants:
        return ":orange[**The task has changed since its problems were drawn.**]"
    if step.variants:
        return f"Each student gets one of {counted(len(step.variants), 'problem')}."
    return f":orange[**{SAME}.**]" if _can_vary(step) else f"{SAME}, as the solver has no say."


def show(form: Form, step: Step | None, points_box: Callable[[], None]) -> None:
    handle, slide = form.handle, form.slide
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom", gap="small"):
        if slide.kind != "written":
            with st.container(width=64):
                points_box()
        with st.container(key="variants", gap=None):
            if step:
                is_read = slide.kind == "written" and not step.variants
                st.caption("You read it, so it has no points." if is_read else _status(slide, step))
            with st.container(horizontal=True, gap="small"):
                draw, check = (_Job(handle, True),), (_Job(handle, False),)
                # An unchanged task would get the same problems.
                if slide.has_stale_variants:
                    st.button("Draw again", None, REDRAWING, _ask, draw, type="tertiary")
                if "variants" in slide.fields:
                    form.button(
                        SAME,
                        lambda _, one: one.put("variants", ""),
                        type="tertiary",
                        help=REDRAWING,
                    )
                elif step and (_can_vary(step) or (slide.kind == "written" and step.show)):
                    st.button(
                        VARY, on_click=_ask, args=draw, type="tertiary", icon=":material/casino:"
                    )
                if step and (step.variants or _can_vary(step)):
                    st.button("Check", on_click=_ask, args=check, type="tertiary")
    if (faults := _faults(handle, slide)) == []:
        st.caption(":material/check: Checked: no fault was found.")
    for fault in faults or ():
        st.warning(literal(fault), icon=":material/warning:")


def _draw_or_check(job: _Job, step: Step, task: str) -> list[str]:
    from gdssl_core.lessons import variants  # Only an assignment's author needs it.

    def keep(text: str, _: Draft, slide: Slide) -> Step:
        if slide.task != task:
            raise InputError("The task was changed meanwhile. Try again.")
        slide.put("variants", text or slide.fields.get("variants", ""))
        return slide.parse(in_assignment=True)

    if job.draws:
        text = run_in_worker("Drawing problems", variants.draw_variants, step)
        step = job.handle.edit(partial(keep, text))
    faults = run_in_worker("Checking problems", variants.faults, step)
    if not faults and not job.draws:
        # They suit the task as it is now.
        job.handle.edit(partial(keep, ""))
    return faults


def show_waiting() -> None:
    if waiting := _jobs().waiting:
        with st.container(horizontal=True, vertical_alignment="center"):
            doing = "Drawing" if waiting[0].draws else "Checking"
            more = f" {len(waiting) - 1} more to come." if waiting[1:] else ""
            st.info(literal(f"{doing} the problems of “{waiting[0].handle.title}”.{more}"))
            st.button("Stop", on_click=_ask)


def do_next_job() -> None:
    """Call it below the page. A run that is abandoned leaves its job to the next."""
    jobs = _jobs()
    for job in jobs.waiting[:1]:
        task = ""
        try:
            slide = job.handle.within(my_lectures.checked(job.handle.lecture).draft)
            task = slide.task
            faults = _draw_or_check(job, slide.parse(in_assignment=True), task)
        except InputError as error:
            faults = [str(error)]
            editor().refusal = f"“{job.handle.title}”: {error}"
        jobs.found[job.handle] = task, faults
        jobs.waiting[:] = [one for one in jobs.waiting if one is not job]
        st.rerun()
