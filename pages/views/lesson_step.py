"""One screen of a lesson: an explanation, a question, the solver's answer, or a challenge."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from gdssl_core.common.errors import InputError
from gdssl_core.common.wording import say
from gdssl_core.figures.views import VIEWS
from gdssl_core.lessons.expressions import Scenes, Template
from gdssl_core.lessons.file_format import SETTABLE
from gdssl_core.lessons.steps import Challenge, Lesson, Step
from gdssl_core.scene.links import parse
from gdssl_core.scene.settings import BY_KEY, NAMES, TABLE
from pages.parts import hand_in, shown, sidebar, slide, state, text, title_bar
from pages.parts.controls import control
from pages.parts.text import literal
from pages.views import by_name, class_vote
from pages.views.class_vote import ClassVote


def go(lesson: str, step: int = 0, phase: str = "", pick: int = 0) -> None:
    """With no `step`, the lesson opens on its first screen. With no `lesson`, the list opens."""
    kept = {key: value for key, value in state.parameters().items() if key in ("present", "deck")}
    place = {"lesson": lesson, "step": step, "phase": phase, "pick": pick}
    state.adopt(kept | {key: str(value) for key, value in place.items() if value})


def _set_scene(step: Step, phase: str) -> None:
    """The screen's own settings, but for those that its controls and picture can change."""
    link, held, free = step.screen(phase)[0], state.parameters(), step.free_on(phase)
    if state.get("step_applied"):
        link = {key: value for key, value in link.items() if key not in free}
        clicked = set(VIEWS[step.screen(phase)[1]].changes).difference(free)
        if any(held.get(key) != link.get(key) for key in clicked):
            st.toast(say("challenge.not_allowed"))
    link |= {key: value for key, value in held.items() if key in free or key not in SETTABLE}
    held.clear()
    held.update(link | {TABLE["step_applied"].key: "1"})


def _pick(name: str, number: int, step: Step, pick: int) -> None:
    """A prediction is recorded when a click makes it, and not when a link holds one."""
    hand_in.note_answer(step.key, pick)
    go(name, number, "reveal", pick)


def _controls(step: Step, phase: str) -> None:
    for key in step.controls_on(phase):
        if key == "edits":
            control("click_tool", buttons=True)
            sidebar.undo_edits_button()
        else:
            control(NAMES[key])


def write(scenes: Scenes, *templates: Template, style: str = "", lead: str = "") -> None:
    """An author's text stays text. Its numbers are bold, and its terms get their tooltips."""
    words = [f"{lead} "]
    for template in templates:
        pieces = template.fill(scenes)
        shown.words("".join(pieces))
        words += [
            f"<b>{literal(one)}</b>" if at % 2 else text.with_terms(one, literal)
            for at, one in enumerate(pieces)
        ]
        words.append(" ")
    if markup := "".join(words).strip():
        st.markdown(f"<{style}>{markup}</{style}>" if style else markup, unsafe_allow_html=True)


def _ask(name: str, number: int, step: Step, scenes: Scenes) -> None:
    write(scenes, step.text)
    with st.container(key="choices", gap="xsmall"):
        st.markdown(say("lesson.prediction"))
        for pick, option in enumerate(step.choices, 1):
            label, arguments = literal(option.text), (name, number, step, pick)
            st.button(label, f"pick-{pick}", on_click=_pick, args=arguments, width="stretch")


def _challenge(step: Step, challenge: Challenge, scenes: Scenes) -> None:
    write(scenes, step.text)
    if met := challenge.met.holds(scenes):
        st.success(f"**{say('challenge.met')}**")
        attempt = {key: BY_KEY[key].format(state.get(NAMES[key])) for key in step.controls}
        hand_in.note_met(step.key, attempt)
    else:
        st.info(f"{say('challenge.unmet')} {step.allowed}")
    write(scenes, step.result, *[step.why] * (met and step.claims.holds(scenes)))


def _banner(step: Step, scenes: Scenes, vote: ClassVote) -> None:
    pick, answer = state.get("prediction") - 1, literal(step.answer())
    shown.words(step.answer())
    own, now = parse(step.link(revealed=True)).settings, scenes.now.settings
    if own != now and (changed := literal(step.answer(scenes))) != answer:
        st.info(say("lesson.changed", changed=changed, answer=answer))
    elif vote.question and vote.question.votes:
        # The spread marks the answer, and a projector has no room to give it twice.
        class_vote.spread(vote.question)
    elif pick in step.right_choices():
        st.success(say("lesson.right", answer=answer))
    elif 0 <= pick < len(step.choices):
        st.warning(say("lesson.wrong", answer=answer, said=literal(step.choices[pick].text)))
    else:
        st.info(say("lesson.answer", answer=answer))


def turn_buttons(back: Callable[[], None] | None, label: str, onward: Callable[[], None]) -> None:
    if back:
        st.button("Back", key="go-back", on_click=back)
    kind: Any = "secondary" if label == "Reveal" else "primary"
    st.button(label, key="go-next", on_click=onward, type=kind)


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

    moves: list[Callable[[], None]] = [partial(go, name, *one) for one in lesson.screens]
    here = lesson.screens.index(screen)
    last = here == len(moves) - 1 and not after
    title_bar.lead_back(moves[here] if last else None)
    moves = [to_the_end_of_the_one_before, *moves, partial(go, after)]
    back, _, onward = moves[here : here + 3]
    turn_buttons(back, "Reveal" if screen[1] == "ask" else "Finish" if last else "Next", onward)


def _screen_in_link(lesson: Lesson) -> tuple[int, str]:
    """A link to a step opens its task. A link to the whole lesson opens its first screen."""
    if not state.parameters().keys() & {"step", "phase"}:
        return lesson.screens[0]
    number = state.get_at_most("step", len(lesson.steps))
    phases, wanted = lesson.steps[number - 1].phases, state.get("phase")
    return number, next(phase for phase in (wanted, "challenge", phases[0]) if phase in phases)


def show(name: str, lesson: Lesson, find: Callable[[str], Lesson]) -> None:
    """`find` reads another lesson of the deck."""
    number, phase = _screen_in_link(lesson)
    step = lesson.steps[number - 1]
    _set_scene(step, phase)
    page = slide.begin(step.title, turns=False, more="Notes" * bool(step.notes))
    shown.title(f"{lesson.title}: {step.title}")
    vote = ClassVote(f"{name} {number} {step.key} {phase}")
    with page.bar:
        vote.menu()
        if not state.get("presenting"):
            st.button("All lessons", on_click=go, args=("",))
        if vote.is_enlarged:
            # A clicker's next press must not reveal the answer to a picture that nobody has seen.
            turn_buttons(None, "Show the picture", vote.shrink)
        else:
            _turns(name, lesson, (number, phase), find)
    vote.follow(lesson, step, phase)
    where = say(
        "lesson.place", lesson=literal(lesson.title), number=number, count=len(lesson.steps)
    )
    words = page.aside.container(key="story" if phase == "explain" else None, gap="xsmall")
    with page.aside:
        _controls(step, phase)
        hint = st.container()
        if not (presenting := state.get("presenting")):
            st.caption(where)
        if step.notes:
            notes = page.foot if presenting else st.popover(say("lesson.notes"), type="tertiary")
            notes.markdown(literal(step.notes))
    try:
        scenes = step.scenes(state.parameters())
        shown.credit(scenes.now.dataset.credit)
        challenge = step.challenge if phase == "challenge" else None
        with page.lead:
            if challenge:
                write(scenes, challenge.goal, lead=say("challenge.goal"))
            elif phase != "explain":
                write(step.scenes(step.scene), step.question, style="strong")
        with words:
            if challenge:
                _challenge(step, challenge, scenes)
                with hint.popover("Hint", type="tertiary"):
                    write(scenes, challenge.hint)
            elif phase == "ask":
                _ask(name, number, step, scenes)
            elif phase == "reveal":
                _banner(step, scenes, vote)
                write(scenes, step.result, *[step.why] * step.claims.holds(scenes))
            elif step.explanation:
                write(scenes, step.explanation.text)
        if phase == "ask":
            with page.aside:
                vote.under_the_question()
        with page.picture:
            if vote.is_enlarged:
                vote.panel()
            else:
                by_name.show(step.screen(phase)[1], scenes.now)
    except InputError as error:
        raise InputError(f'Step {number} ("{step.title}"): {error}') from error
