"""Why "Labels per class" does nothing, when a visitor's own file says which labels are known."""

from contextlib import suppress

from gdssl_core.common.errors import InputError
from gdssl_core.datasets import UPLOAD
from gdssl_core.scene.settings import GRAPHS_OF_FEATURES
from gdssl_core.studies.verdicts import why_labels_are_fixed
from pages.parts import state, uploads


def idle_controls(page: str = "") -> dict[str, str]:
    """The reason, by the setting's name. `page` matters where a page has data of its own."""
    reason = ""
    # The page itself says so if the file is missing, or cannot be read.
    with suppress(InputError):
        if page == "graph_only" and state.get("network") not in GRAPHS_OF_FEATURES:
            if state.get("network") == UPLOAD and (network := uploads.network()):
                reason = why_labels_are_fixed(network.truth, "nodes")
        elif page != "unlabelled_data" and state.get("dataset") == UPLOAD:
            reason = why_labels_are_fixed(state.scene().dataset.truth, "rows")
    return {"labels_per_class": reason}
