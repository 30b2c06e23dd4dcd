"""The Share dialog: the scene's link, its QR code, and files that need no server."""

from contextlib import suppress
from functools import partial
from urllib.parse import urlsplit

import segno
import streamlit as st

from gdssl_core.common.errors import InputError
from gdssl_core.export.addresses import is_loopback, scene_link
from gdssl_core.export.gif import propagation_gif
from gdssl_core.export.html_page import scene_page
from gdssl_core.scene.settings import TABLE
from pages.parts import state


def button() -> None:
    if st.button("Share", help="This scene's link and QR code, or a file that needs no server."):
        _dialog()


@st.dialog("Share this scene")
def _dialog() -> None:
    shared = {
        key: text for key, text in state.parameters().items() if key != TABLE["presenting"].key
    }
    link = scene_link(st.context.url or "", shared, st.get_option("server.address") or "0.0.0.0")
    st.code(link, language=None, wrap_lines=True)
    try:
        code = segno.make(link, micro=False).png_data_uri(scale=10)
    except segno.DataOverflowError:
        st.info("This link is too long for a QR code. Undo some label edits to get one.")
    else:
        st.html(f'<img class="qr-code" alt="QR code of the link" src="{code}">')
    if is_loopback(urlsplit(link).hostname or ""):
        st.caption(
            "This link works on this machine only. For a class, start the app with "
            "`gdssl serve --host 0.0.0.0`."
        )
    # A scene that cannot be solved has its reason on the page behind the dialog.
    with suppress(InputError):
        downloads()


def downloads() -> None:
    scene = state.scene()
    _ = scene.taught
    if scene.dataset.private:
        st.caption("The link does not carry your own data. The files below show it to any reader.")
    with st.container(horizontal=True):
        for label, make, name, kind in [
            ("Page for offline use", scene_page, "gdssl-scene.html", "text/html"),
            ("Propagation as GIF", propagation_gif, "gdssl-propagation.gif", "image/gif"),
        ]:
            st.download_button(label, partial(make, scene), name, kind, on_click="ignore")
