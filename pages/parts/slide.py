"""The shape of a page: a title bar, a sentence, a large picture, and controls beside it.

assets/css/slide.css sizes these parts to fill the screen. Presenting only enlarges the type.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import streamlit as st

from gdssl_core.figures.sources import sources_of
from gdssl_core.scene.method_record import Preset
from gdssl_core.scene.setting_kinds import Number
from gdssl_core.scene.settings import TABLE
from gdssl_core.studies.verdicts import Verdict
from pages.parts import (
    examples,
    fixed_labels,
    page_content,
    page_picture,
    sidebar,
    state,
    text,
    title_bar,
)
from pages.parts.controls import control
from pages.parts.streamlit_internals import Container

# The chosen option of one of these names a picture better than its page's title does.
SUBJECTS = ("density_method", "neural_method", "theory_topic")


def _note_for_a_lecture(controls: Sequence[str]) -> None:
    """A slide of this page's picture gets its sliders, the featured ones first."""
    for name in sorted(controls, key=lambda name: not TABLE[name].featured):
        setting = TABLE[name]
        if isinstance(setting, Number) and not setting.is_typed:
            page_picture.offer(name)
        elif name in SUBJECTS:
            page_picture.current().title = setting.title_of(state.get(name))


@dataclass
class Slide:
    # The buttons beside the title, and the sentence under it.
    bar: Container
    lead: Container
    picture: Container
    aside: Container
    # Equations and fine print. While presenting, a button shows them.
    foot: Container
    # Why the chosen example does what it does.
    reason: str = ""

    @property
    def secondary_panel(self) -> Container:
        """For what stands beside the picture, except on a projector, which has no room for it."""
        return self.foot if state.get("presenting") else self.aside

    def set_lead(self, look_for: str) -> None:
        with self.lead:
            text.prose(look_for)

    def controls(
        self,
        *names: str,
        shared: Collection[str] = (),
        presets: Mapping[str, Preset] | None = None,
        buttons: Collection[str] = (),
    ) -> None:
        """`names` stand beside the picture, and the other `shared` settings in the sidebar.

        Call it before anything is solved, so that a setting which fails can be changed back.
        """
        idle = fixed_labels.idle_controls(shared)
        with self.aside:
            self.reason = examples.buttons(presets) if presets else ""
            for name in names:
                control(name, buttons=name in buttons, idle=idle)
        _note_for_a_lecture(names)
        if shared and not state.get("presenting"):
            if presets and "dataset" in shared:
                examples.own_scene_button()
            sidebar.show([name for name in shared if name not in names], idle)

    def verdict(self, found: Verdict, *, in_foot: bool = False) -> None:
        with self.foot if in_foot else self.aside:
            text.verdict(Verdict(found.outcome, f"{found.sentence} {self.reason}".strip()))

    def notes(self, *paragraphs: str) -> None:
        with self.foot:
            for paragraph in paragraphs:
                text.prose(paragraph)


def begin(
    title: str,
    look_for: str = "",
    *,
    turns: bool = True,
    more: str = "More",
    kind: str = "slide",
    cites: str = "",
    topic: str = "",
) -> Slide:
    """Without `turns`, the caller adds the Back and Next buttons. `kind` is a class in the CSS.

    `cites` names the figure whose sources stand beside the title. `topic` names the setting that
    switches between the page's topics, whose buttons stand there too.
    """
    page_content.set_title(title)
    with st.container(key=kind, gap="xsmall"):
        bar = title_bar.begin(title, sources_of(cites, state.settings()) if cites else ())
        if topic:
            with bar.container(key="topic", width="content"):
                control(topic, buttons=True)
        lead = st.container(key="lead", gap=None)
        picture, aside = (st.container(key=name, gap="xsmall") for name in ("picture", "aside"))
        if not state.get("presenting"):
            foot = st.container(key="foot", gap="xsmall")
        else:
            foot = bar.popover(more, type="tertiary", key="more") if more else bar.empty()
    if turns:
        title_bar.turn_buttons(bar)
    page = Slide(bar, lead, picture, aside, foot)
    if look_for:
        page.set_lead(look_for)
    return page


def plain(
    title: str, look_for: str, shared: Sequence[str] = (), *, turns: bool = True
) -> Container:
    """The top of a page that has no picture, and runs down the screen. Gives its title's bar."""
    page_content.set_title(title)
    bar = title_bar.begin(title)
    if turns:
        title_bar.turn_buttons(bar)
    text.prose(look_for)
    if shared and not state.get("presenting"):
        sidebar.show(shared, fixed_labels.idle_controls(shared))
    return bar
