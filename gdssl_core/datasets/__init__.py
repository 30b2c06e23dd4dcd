"""The registry of built-in data sets. `readers` and `images` make data sets from users' files."""

from gdssl_core.common.errors import InputError
from gdssl_core.datasets import classical_examples, drawing, generated, packaged, pen, published
from gdssl_core.datasets.structure import Dataset, Source

UPLOAD = "upload"


def _ask_for_file() -> Dataset:
    """Raises an error: an upload lives with its visitor, who hands it to the scene."""
    raise InputError(
        "This scene needs a file of your own, which a link does not carry. Open Your data › "
        "Upload and choose the file, or pick another data set."
    )


SOURCES: dict[str, Source] = {
    **packaged.SOURCES,
    **generated.SOURCES,
    **classical_examples.SOURCES,
    **pen.SOURCES,
    **published.SOURCES,
    **drawing.SOURCES,
    UPLOAD: Source(
        "Your upload",
        "The file given on the Upload page.",
        _ask_for_file,
        # What spoilt an example for a lesson must not pass to a user's data.
        suggested={"wrong_share": 0.0, "teacher_quality": 1.0, "predictor": "safe"},
    ),
}
