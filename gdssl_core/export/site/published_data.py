"""Which data a site holds only if its author asks, and which it never holds."""

from gdssl_core.datasets import UPLOAD, pen, published
from gdssl_core.datasets.texts import TEXTS
from gdssl_core.figures.registry import FIGURES
from gdssl_core.scene.settings import Settings

VISITORS_OWN = (UPLOAD, "pasted")
DOWNLOADED = (
    *pen.SOURCES,
    *published.SOURCES,
    "football",
    "cora",
    *(name for name in TEXTS if name != "bank"),
)


def downloads_shown(figure: str, settings: Settings) -> set[str]:
    """Other people's data that the figure would hold. Accuracies alone are not data."""
    chosen_by = FIGURES[figure].data.chosen_by or "dataset"
    return {settings.dataset, getattr(settings, chosen_by)} & {*DOWNLOADED}
