"""Where visitors reach this server."""

import streamlit as st

from gdssl_core.common import replica
from gdssl_core.export.addresses import EVERY_INTERFACE


def address() -> tuple[str, int]:
    """The host and the port. For a replica, they are the proxy's."""
    if front := replica.front():
        return front.host, front.port
    return st.get_option("server.address") or EVERY_INTERFACE[0], st.get_option("server.port")
