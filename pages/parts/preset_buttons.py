"""The two buttons that set a scene where a method helps, or where it fails."""

from typing import Any

import streamlit as st

from gdssl_core.scene.links import split_link
from gdssl_core.studies.lecture.presets import PRESETS
from pages.parts import state

# These say how the page is shown, not what it shows.
KEPT = ("present", "method")


def show(method: str) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        for label, preset in zip(
            ("Where it helps", "Where it fails"), PRESETS[method], strict=True
        ):
            kept = {key: text for key, text in state.parameters().items() if key in KEPT}
            wanted = kept | split_link(preset.link)
            kind: Any = "primary" if wanted == state.parameters() else "secondary"
            st.button(label, help=preset.why, type=kind, on_click=state.adopt, args=(wanted,))


def reason(method: str) -> str:
    """Why the chosen preset does what it does, if the scene is one of them."""
    shown = {key: text for key, text in state.parameters().items() if key not in (*KEPT, "seed")}
    return "".join(f" {one.why}" for one in PRESETS[method] if split_link(one.link) == shown)
