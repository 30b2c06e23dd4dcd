"""The rows of a user's own file that are most worth labelling, as a table or as notes."""

from gdssl_core.common.arrays import UNLABELLED, Codes
from gdssl_core.datasets.networks import Network
from gdssl_core.datasets.structure import FileRows
from gdssl_core.export.csv_files import Columns, named, with_file_rows
from gdssl_core.model.next_label import suggest_labels
from gdssl_core.model.pipeline import Pipeline
from gdssl_core.scene import Scene
from gdssl_core.studies.choosing_labels import LISTED, worth_labelling


def of_scene(scene: Scene) -> Columns:
    """Empty if no row is left to label."""
    points, dataset = worth_labelling(scene.pipeline), scene.dataset
    rows, guesses = scene.split.train[points], scene.teaching.answers[points]
    columns = {"row": (rows + 1).tolist(), "guess": named(guesses, dataset.class_names)}
    return with_file_rows(columns, dataset.file_rows, rows) if len(rows) else {}


def of_network(network: Network, labels: Codes) -> Columns:
    """Empty if the file labels every node, and the app has only hidden some."""
    if (network.truth != UNLABELLED).all():
        return {}
    nodes = suggest_labels(network.graph, labels, batch=LISTED)
    return {"node": [network.node_names[node] for node in nodes]}


def as_notes(pipeline: Pipeline, file_rows: FileRows | None, count: int) -> list[str]:
    """For a pipeline that trains on every row of the file."""
    rows = worth_labelling(pipeline, count)
    columns = with_file_rows({"row": (rows + 1).tolist()}, file_rows, rows)
    notes = [
        "  " + ", ".join(f"{name} {value!r}" for name, value in zip(columns, row, strict=True))
        for row in zip(*columns.values(), strict=True)
    ]
    if notes:
        notes.insert(0, "Training rows most worth labelling (the least sure, then some far apart):")
    if (~pipeline.has_privileged & (pipeline.labels == UNLABELLED)).any():
        notes.append(
            "Rows without privileged values are not suggested: the teacher cannot see them."
        )
    return notes
