"""What happens once per server, not once per visitor."""

import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from streamlit import net_util
from threadpoolctl import threadpool_limits

from gdssl_core.errors import InputError
from gdssl_core.figures import scene_viewers
from gdssl_core.scene import Scene
from gdssl_core.settings import Settings
from pages.parts.text import literal


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    # Streamlit would ask an outside service for this machine's address, and has no switch for it.
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
    threading.Thread(target=_warm_up, name="warm-up", daemon=True).start()
    # Visitors already run in parallel, and BLAS threads that wait for a busy core stall them all.
    with threadpool_limits(1, "blas"):
        yield


def _warm_up() -> None:
    """Solves the default scene while the first browser is still loading."""
    scene_viewers.overview(Scene(Settings()))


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
