"""Buttons that make a file when they are pressed."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import streamlit as st

from gdssl_core.common.ownership import under_same_owner
from gdssl_core.common.workers import apart
from gdssl_core.export.gif import propagation_gif
from gdssl_core.export.html_page import Shown, shown_page
from gdssl_core.figures.layouts import pending_layout
from gdssl_core.figures.viewers.content import Viewer
from pages.parts import graph_viewer, state
from pages.parts.text import literal

if TYPE_CHECKING:
    from gdssl_core.export.csv_files import Columns

QUICK_CELLS = 20_000
PAGE = "Page for offline use"


def button(label: str, make: Callable[[], bytes | str], name: str) -> None:
    st.download_button(label, under_same_owner(make), name, on_click="ignore")


def table(title: str, make: Callable[[], "Columns"], content: str) -> None:
    """A row of two buttons, for the same table as CSV and as an Excel workbook."""
    # Slow to import, and most pages offer no table.
    from gdssl_core.export.csv_files import to_download
    from gdssl_core.export.excel_files import to_xlsx

    name = f"gdssl-{title.lower().replace(' ', '-')}"
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        button(f"{title} (CSV)", lambda: _written(to_download, make()), f"{name}.csv")
        button(f"{title} (Excel)", lambda: _written(to_xlsx, make()), f"{name}.xlsx")
        st.caption(content)


def _written(write: Callable[["Columns"], bytes | str], columns: "Columns") -> bytes | str:
    cells = sum(len(list(values)) for values in columns.values())
    return apart("Writing the table", write, columns, long=cells > QUICK_CELLS)


def note_apostrophes(texts: Sequence[str]) -> None:
    from gdssl_core.export.csv_files import apostrophe_note

    if note := apostrophe_note({"": texts}):
        st.info(literal(note))


def of_the_scene() -> None:
    from gdssl_core.export.site.one_scene import scene_page  # Slow to import.

    scene = state.scene()
    _ = scene.taught
    pending = partial(pending_layout, scene.dataset, original=scene.settings.original_coordinates)
    waiting = pending()
    if scene.dataset.private:
        st.markdown("**These files show your own data to whoever gets them.**")
    with st.container(horizontal=True):
        button(PAGE, partial(scene_page, scene), "gdssl-scene.html")
        button("Propagation as GIF", partial(propagation_gif, scene), "gdssl-propagation.gif")
    st.caption(
        "The page shows GDSSL step by step, and opens at these settings. Where it can, it holds "
        "the data's features, so that its controls work. The GIF shows the teacher's propagation."
    )
    if waiting:
        meanwhile = "You need not wait: files made now place the points as the app does, by PCA."
        graph_viewer.follow_layout(pending, meanwhile)


def of_what_is_shown(on_screen: Shown) -> None:
    viewers = [block for block in on_screen.blocks if isinstance(block, Viewer)]
    if on_screen.is_only_words():
        st.caption("This page shows no picture or table, so there is no file to export.")
        return
    button(PAGE, partial(shown_page, on_screen, state.settings()), "gdssl-page.html")
    early = "UMAP is not ready, so the points are drawn by PCA, as they are here. "
    st.caption(
        "The file holds this page's pictures and tables, exactly as they are now. "
        f"{early * any(viewer.pending for viewer in viewers)}"
        "A GIF can be made only of GDSSL's propagation, on the Propagation page."
    )
