"""One screen of a lesson: an explanation, a question, the solver's answer, or a challenge."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from gdssl_core.common.errors import InputError
from gdssl_core.common.wording import message
from gdssl_core.lessons import known_keys
from gdssl_core.lessons.catalogue import earlier_lessons
from gdssl_core.lessons.course import Course
from gdssl_core.lessons.expressions import Scenes
from gdssl_core.lessons.file_format import SETTABLE
from gdssl_core.lessons.result_code import NO_PREDICTION
from gdssl_core.lessons.steps import Challenge, Lesson, Step
from gdssl_core.scene.links import parse
from gdssl_core.scene.settings import BY_KEY, NAMES, TABLE
from pages.panels import assignment, class_vote, lesson_figure
from pages.panels.assignment import HAND_IN
from pages.panels.class_vote import ClassVote
from pages.parts import (
    hand_in,
    lesson_text,
    my_lectures,
    page_content,
    sidebar,
    slide,
    state,
    step_copy,
    title_bar,
    vote_room,
)
from pages.parts.controls import control
from pages.parts.lesson_text import write
from pages.parts.streamlit_internals import Container, came_by_back_or_forward
from pages.parts.text import literal

# In the session: the step on screen, and the link that it opened with.
OPENING = "step's opening"


def go(lesson: str, step: int = 0, phase: str = "", pick: int = 0) -> None:
    """With no `step`, the lesson opens on its first screen. With no `lesson`, the list opens."""
    kept = {
        key: text for key, text in state.parameters().items() if key in ("present", "deck", "build")
    }
    place = {"lesson": lesson, "step": step, "phase": phase, "pick": pick}
    state.adopt(kept | {key: str(value) for key, value in place.items() if value})


def _set_scene(step: Step, phase: str) -> None:
    """The screen's own settings, but for those that its controls and picture can change."""
    link, held, free = step.screen(phase)[0], state.parameters(), step.free_on(phase)
    if state.get("step_applied"):
        link = {key: value for key, value in link.items() if key not in free}
        clicked = set(step.changed_by_figure(phase)).difference(free)
        if any(held.get(key) != link.get(key) for key in clicked):
            st.toast(message("challenge.not_allowed"))
    link |= {key: value for key, value in held.items() if key in free or key not in SETTABLE}
    held.clear()
    held.update(link | {TABLE["step_applied"].key: "1"})


def _pick(name: str, number: int, step: Step, pick: int) -> None:
    """A prediction is recorded when a click makes it, and not when a link holds one."""
    hand_in.note_answer(step.id, pick)
    go(name, number, "reveal", pick)


def _controls(step: Step, phase: str) -> None:
    for key in step.controls_on(phase):
        if key == "edits":
            control("click_tool", buttons=True)
            sidebar.undo_edits_button()
        else:
            control(NAMES[key])


def _write_result(step: Step, scenes: Scenes, *, with_reason: bool = True) -> None:
    if with_reason and step.claims.holds(scenes):
        write(scenes, step.result, step.why)
    else:
        write(scenes, step.result)


def _ask(name: str, number: int, step: Step, scenes: Scenes) -> None:
    write(scenes, step.text)
    is_practice = hand_in.first_prediction(step.id) is not None and not state.get("presenting")
    with st.container(key="choices", gap="xsmall"):
        st.markdown(message("lesson.practice" if is_practice else "lesson.prediction"))
        for pick, option in enumerate(step.choices, 1):
            label, arguments = lesson_text.label(option), (name, number, step, pick)
            st.button(label, f"pick-{pick}", on_click=_pick, args=arguments, width="stretch")


def _note_opening(step: Step) -> None:
    """Call it before the controls, which can bring a move that a restart has held up."""
    opened, _ = st.session_state.get(OPENING, ("", None))
    if opened != step.id or came_by_back_or_forward():
        st.session_state[OPENING] = step.id, dict(state.parameters())


def _is_from_a_link(step: Step, challenge: Challenge, *, is_at_start: bool) -> bool:
    """A link that meets the goal may be a classmate's. That lasts until the student starts over."""
    _, link = st.session_state[OPENING]
    if link is None or is_at_start or not challenge.met.holds(step.scenes(link)):
        st.session_state[OPENING] = step.id, None
        return False
    return True


def _challenge(step: Step, challenge: Challenge, scenes: Scenes) -> None:
    write(scenes, step.text)
    met, start = challenge.met.holds(scenes), scenes.before.settings
    attempt = {key: state.get(NAMES[key]) for key in step.controls}
    is_at_start = all(value == getattr(start, NAMES[key]) for key, value in attempt.items())
    from_a_link = _is_from_a_link(step, challenge, is_at_start=is_at_start)
    if met and not from_a_link:
        hand_in.note_met(step.id, {key: BY_KEY[key].format(one) for key, one in attempt.items()})
    with st.container(key="outcome", gap="xsmall"):
        if from_a_link and not hand_in.was_met(step.id):
            st.info(message("challenge.from_link"))
            place = state.get("lesson"), state.get("step"), "challenge"
            st.button(message("challenge.start_again"), on_click=go, args=place)
        elif met:
            st.success(f"**{message('challenge.met')}**")
        else:
            shows_record = hand_in.was_met(step.id) and not state.get("presenting")
            earlier = message("challenge.met_earlier") if shows_record else ""
            st.info(f"{message('challenge.unmet')} {step.allowed} {earlier}")
    _write_result(step, scenes, with_reason=met)


def _verdict(step: Step, answer: str) -> None:
    """On the prediction that was recorded. A presenter asks each class afresh."""
    pick, presenting = state.get("prediction"), state.get("presenting")
    first = pick if presenting else hand_in.first_prediction(step.id) or NO_PREDICTION
    again = message("lesson.first_counts") if pick not in (first, NO_PREDICTION) else ""
    if not 1 <= first <= len(step.choices):
        told = message("lesson.answer", answer=answer)
        if 1 <= pick <= len(step.choices):
            said = lesson_text.label(step.choices[pick - 1])
            told = message("lesson.wrong", answer=answer, said=said)
        st.info(told if presenting else f"{told} {message('lesson.unpredicted')}")
    elif first - 1 in step.right_choices():
        st.success(f"{message('lesson.right', answer=answer)} {again}")
    else:
        said = lesson_text.label(step.choices[first - 1])
        st.warning(f"{message('lesson.wrong', answer=answer, said=said)} {again}")


def _banner(step: Step, scenes: Scenes, vote: ClassVote) -> None:
    answer = step.answer(write=lesson_text.label)
    page_content.add_text(step.answer())
    hand_in.note_answer(step.id, NO_PREDICTION)
    own, now = parse(step.link(revealed=True)).settings, scenes.now.settings
    with st.container(key="outcome", gap="xsmall"):
        if own != now and (changed := step.answer(scenes, lesson_text.label)) != answer:
            st.info(message("lesson.changed", changed=changed, answer=answer))
        elif vote.question and vote.question.votes:
            # The spread marks the answer, and a projector has no room to give it twice.
            class_vote.spread(vote.question)
        else:
            _verdict(step, answer)


def _follow_progress(name: str, lesson: Lesson, step: Step) -> None:
    earlier = []
    # The list of lessons reports a fault in an earlier copy.
    with suppress(InputError):
        earlier = earlier_lessons(lesson.name)
    hand_in.open_course(known_keys.load(Course({name: lesson}, earlier)).spec(), step.id)


def _ways_out() -> None:
    if state.get("lesson") == my_lectures.OWN:
        st.button("Edit", on_click=my_lectures.open_builder, args=(state.get("step"),))
    st.button("All lessons", on_click=go, args=("",))


def turn_buttons(back: Callable[[], None] | None, label: str, onward: Callable[[], None]) -> None:
    if back:
        st.button("Back", key="go-back", on_click=back)
    kind: Any = "secondary" if label == "Reveal" else "primary"
    st.button(label, key="go-next", on_click=onward, type=kind)


def _screens(lesson: Lesson) -> list[tuple[int, str]]:
    hands_in = lesson.is_assignment and not state.get("presenting")
    return [*lesson.screens, (0, HAND_IN)] if hands_in else lesson.screens


def _turns(
    name: str, lesson: Lesson, screen: tuple[int, str], find: Callable[[str], Lesson]
) -> None:
    """In a deck, the lessons before and after this one take the place of the list."""
    deck = state.get("deck").split(",")
    at = deck.index(name) if name in deck else None
    before, after = ("", "") if at is None else ["", *deck, ""][at : at + 3 : 2]

    def to_the_end_of_the_one_before() -> None:
        try:
            go(before, *find(before).screens[-1])
        except InputError:
            go(before)

    moves: list[Callable[[], None]] = [partial(go, name, *one) for one in _screens(lesson)]
    here = _screens(lesson).index(screen)
    last = here == len(moves) - 1 and not after
    title_bar.lead_back(moves[here] if last else None)
    moves = [to_the_end_of_the_one_before, *moves, partial(go, after)]
    back, _, onward = moves[here : here + 3]
    if screen[1] == HAND_IN and last:
        # After the code, "Finish" would pass for handing it in.
        st.button("Back", key="go-back", on_click=back)
    elif screen[1] == "ask" and not lesson.is_assignment:
        turn_buttons(back, "Reveal", onward)
    else:
        turn_buttons(back, "Finish" if last else "Next", onward)


def _style_of_words(step: Step, phase: str) -> str | None:
    """A class in the style sheets. A brief answer leaves more of a projector to its picture."""
    if phase == "explain":
        return "story"
    return "brief" if phase != "ask" and step.has_brief_answer else None


def _screen_in_link(lesson: Lesson) -> tuple[int, str]:
    """A link to a step opens its task. A link to the whole lesson opens its first screen."""
    if not state.parameters().keys() & {"step", "phase"}:
        return lesson.screens[0]
    if state.get("phase") == HAND_IN and lesson.is_assignment:
        return _screens(lesson)[-1]
    number = state.get_at_most("step", len(lesson.steps))
    phases, wanted = lesson.steps[number - 1].phases, state.get("phase")
    return number, next(phase for phase in (wanted, "challenge", phases[0]) if phase in phases)


def _explain(words: Container, step: Step) -> Scenes | None:
    """Gives the screen's scenes. One with no figure and no number has none, and loads no data."""
    assert step.explanation is not None
    needs_data = step.explanation.show or step.explanation.text.names
    scenes = step.scenes(state.parameters()) if needs_data else None
    with words:
        write(scenes, step.explanation.text)
    return scenes


def _write_task(step: Step, scenes: Scenes, hint: Container) -> None:
    """The goal or the question, for the line under the title."""
    if step.challenge:
        write(scenes, step.challenge.goal, lead=f"<b>{message('challenge.goal')}</b>")
        with hint.popover("Hint", type="tertiary"):
            write(scenes, step.challenge.hint)
    else:
        write(step.scenes(step.scene), step.question, style="question")


def _place(lesson: Lesson, number: int) -> None:
    if not state.get("presenting"):
        title, count = literal(lesson.title), len(lesson.steps)
        place = message("lesson.place", lesson=title, number=number, count=count)
        # An assignment numbers its tasks, and not its steps.
        st.caption(title if lesson.is_assignment else place)
        hand_in.save_reminder(brief=True)


def _show_assignment(
    name: str, lesson: Lesson, screen: tuple[int, str], find: Callable[[str], Lesson]
) -> None:
    """It has no votes, notes or answers, as its file may be the lecturer's secret."""
    (number, phase), seat = screen, assignment.sitting(lesson)
    hand_in.open_course(Course({name: lesson}).spec())
    ClassVote(f"{name} {number} {phase}").pause()

    def buttons() -> None:
        if not state.get("presenting"):
            _ways_out()
        if seat:
            _turns(name, lesson, screen, find)

    # There even when empty, so that the box for the id keeps its place, and what is typed in it.
    above = st.container()
    assignment.student_bar(number or HAND_IN, partial(go, name))
    if seat is None:
        with above, slide.plain(lesson.title, "", turns=False):
            buttons()
        return
    if phase == HAND_IN:
        with slide.plain(message("assignment.hand_in", lesson=lesson.title), "", turns=False):
            buttons()
        assignment.overview(seat)
        return
    step = seat.problem(lesson.steps[number - 1])
    if phase != "explain":
        assignment.begin_task(seat, step, phase)
    if phase != "ask":
        _set_scene(step, phase)
    link = assignment.question_link(step) if phase == "ask" else state.parameters()
    page = slide.begin(step.title, turns=False, more="")
    page_content.set_title(f"{lesson.title}: {step.title}")
    with page.bar:
        buttons()
    words = page.aside.container(key="story" if phase == "explain" else None, gap="xsmall")
    with page.aside:
        _controls(step, phase)
        if phase != "explain":
            assignment.answer_box(seat, step)
        hint = st.container()
        _place(lesson, number)
    if phase == "explain":
        scenes = _explain(words, step)
    else:
        scenes = step.scenes(link)
        with page.lead:
            _write_task(step, scenes, hint)
        with words:
            write(scenes, step.text)
            if step.challenge:
                assignment.outcome(seat, step, step.challenge, scenes)
                write(scenes, step.result)
    with page.picture:
        lesson_figure.of_screen(step, phase, scenes)


def _show_lesson(
    name: str, lesson: Lesson, screen: tuple[int, str], find: Callable[[str], Lesson]
) -> None:
    number, phase = screen
    step = lesson.steps[number - 1]
    _set_scene(step, phase)
    _follow_progress(name, lesson, step)
    _note_opening(step)
    is_withheld = step in vote_room.withheld_steps(lesson)
    # Notes can give the answer away, so a student gets them with the step's last screen.
    are_notes_due = state.get("presenting") or phase == step.phases[-1]
    has_notes = bool(step.notes) and are_notes_due and not is_withheld
    # A figure with no words beside it has the whole width, under any controls.
    is_wordless = step.show and step.phases == ("explain",) and not step.text.html
    kind = "panorama" if is_wordless else "slide"
    page = slide.begin(step.title, turns=False, more="Notes" if has_notes else "", kind=kind)
    page_content.set_title(f"{lesson.title}: {step.title}")
    step_copy.offer(name, lesson, step, phase)
    vote = ClassVote(f"{name} {number} {step.key} {phase}")
    with page.bar:
        vote.menu()
        if not state.get("presenting"):
            _ways_out()
        if vote.is_enlarged:
            # A clicker's next press must not reveal the answer to a picture that nobody has seen.
            turn_buttons(None, "Show the picture", vote.shrink)
        else:
            _turns(name, lesson, (number, phase), find)
    vote.follow(lesson, step, phase)
    if is_withheld and phase == "reveal":
        with page.lead:
            class_vote.wait_for_the_reveal(lesson, step)
        return
    words = page.aside.container(key=_style_of_words(step, phase), gap="xsmall")
    with page.aside:
        _controls(step, phase)
        hint = st.container()
        _place(lesson, number)
        if has_notes:
            label = message("lesson.notes")
            notes = page.foot if state.get("presenting") else st.popover(label, type="tertiary")
            notes.markdown(literal(step.notes))
    if phase == "explain":
        scenes = _explain(words, step)
    else:
        scenes = step.scenes(state.parameters())
        with page.lead:
            _write_task(step, scenes, hint)
        with words:
            if step.challenge:
                _challenge(step, step.challenge, scenes)
            elif phase == "ask":
                _ask(name, number, step, scenes)
            else:
                _banner(step, scenes, vote)
                _write_result(step, scenes)
    if phase == "ask":
        with page.aside:
            vote.under_the_question()
    with page.picture:
        if vote.is_enlarged:
            vote.panel()
        else:
            lesson_figure.of_screen(step, phase, scenes)


def show(name: str, lesson: Lesson, find: Callable[[str], Lesson]) -> None:
    """`find` reads another lesson of the deck."""
    number, phase = _screen_in_link(lesson)
    try:
        (_show_assignment if lesson.is_assignment else _show_lesson)(
            name, lesson, (number, phase), find
        )
    except InputError as error:
        raise InputError(f'Step {number} ("{lesson.steps[number - 1].title}"): {error}') from error
