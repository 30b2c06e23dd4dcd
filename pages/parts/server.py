"""What happens once per server, not once per visitor."""

import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from threadpoolctl import threadpool_limits

from gdssl_core.common import workers
from gdssl_core.common.errors import InputError
from gdssl_core.export.addresses import EVERY_INTERFACE, authority
from gdssl_core.figures.viewers import explorer
from gdssl_core.numerics.warm_up import load_kernels_in_background
from gdssl_core.scene import Scene
from gdssl_core.scene.settings import Settings
from pages.parts.streamlit_internals import never_ask_for_the_public_address
from pages.parts.text import literal

# The first picture has the processor to itself for this long.
SECONDS_BEFORE_NUMBA = 5


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    never_ask_for_the_public_address()
    load_kernels_in_background(SECONDS_BEFORE_NUMBA)
    if not st.get_option("server.headless"):
        threading.Timer(0.3, _open_browser).start()
    threading.Thread(target=warm_up, name="warm-up", daemon=True).start()
    # Visitors already run in parallel, and BLAS threads that wait for a busy core stall them all.
    with threadpool_limits(1, "blas"), workers.serving():
        yield


def _open_browser() -> None:
    """Streamlit does this for a script, but not for an App."""
    host = st.get_option("server.address") or EVERY_INTERFACE[0]
    here = authority("localhost" if host in EVERY_INTERFACE else host, st.get_option("server.port"))
    webbrowser.open(f"http://{here}/{st.get_option('server.baseUrlPath').strip('/')}")


def warm_up() -> None:
    """Solves the default scene while the first browser is still loading."""
    explorer.overview(Scene(Settings()))


def apologise(error: Exception) -> bool:
    """For what escapes a page's own handling, as errors in callbacks and fragments do."""
    if isinstance(error, InputError):
        st.error(literal(str(error)), icon=":material/error:")
    else:
        st.error(
            "The app hit a fault of its own; the details are in the server's log. Your settings "
            "are safe in the link. Change the last one back, or press Reset in the sidebar."
        )
    return True
