"""The one table of shared settings. It drives the widgets, the URL and the command line."""

from dataclasses import dataclass, field, fields
from typing import Any

from gdssl_core.datasets import SOURCES
from gdssl_core.datasets.drawing import EXAMPLE
from gdssl_core.datasets.packaged import DIGIT_VIEWS
from gdssl_core.datasets.published import DIRECTIONS, MFEAT_VIEWS
from gdssl_core.kernel import KERNELS
from gdssl_core.settings.kinds import Choice, Drawing, Edits, LabelEdits, Number, Setting, log_stops
from gdssl_core.teachers import TEACHERS

MAX_NEIGHBOURS = 30


def _entry(kind: type[Setting], key: str, label: str, default: Any, help: str, **more: Any) -> Any:
    return field(default=default, metadata={"setting": kind(key, label, default, help, **more)})


# fmt: off
@dataclass(frozen=True)
class Settings:
    dataset: str = _entry(
        Choice, "data", "Data set", "digits",
        "Every data set has two views: the learner's, and the teacher's privileged one.",
        options={name: source.title for name, source in SOURCES.items()})
    view: str = _entry(
        Choice, "view", "The learner sees", "small",
        "The teacher always sees the whole clean digit.",
        options=DIGIT_VIEWS)
    direction: str = _entry(
        Choice, "direction", "The learner sees", "text",
        "The paper teaches a learner of the text from the images.",
        options=DIRECTIONS)
    learner_view: str = _entry(
        Choice, "x", "The learner sees", "fou",
        "The views run from the most telling to the least.",
        options=MFEAT_VIEWS)
    teacher_view: str = _entry(
        Choice, "z", "The teacher sees", "pix",
        "The views run from the most telling to the least.",
        options=MFEAT_VIEWS)
    size: int = _entry(
        Number, "n", "Points", 500,
        "How many points to generate, test points included.",
        low=50, high=5000, step=50)
    classes: int = _entry(
        Number, "classes", "Classes", 2,
        "How many classes to generate.",
        low=2, high=10, step=1)
    noise: float = _entry(
        Number, "noise", "Noise", 0.25,
        "The standard deviation of the noise in the learner's view. The teacher's stays clean.",
        low=0.0, high=1.0, step=0.05)
    sample: int = _entry(
        Number, "sample", "Sample", 0,
        "Draws other points from the same distribution.",
        low=0, high=9999, step=1)

    drawing: str = _entry(
        Drawing, "drawing", "Drawing", EXAMPLE,
        "The points painted on the Draw page.")
    labels_per_class: int = _entry(
        Number, "labels", "Labels per class", 1,
        "How many training points of each class keep their label. The rest are hidden.",
        low=1, high=100, step=1, stops=(1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100))
    test_share: float = _entry(
        Number, "test", "Test share", 0.2,
        "The share of points that neither teacher nor learner meets in training.",
        low=0.05, high=0.8, step=0.05)
    seed: int = _entry(
        Number, "seed", "Seed", 0,
        "Draws another split, and other points to label.",
        low=0, high=9999, step=1)
    wrong_share: float = _entry(
        Number, "wrong", "Share of wrong labels", 0.0,
        "This share of the given labels, rounded to whole points, names another class.",
        low=0.0, high=1.0, step=0.05)
    teacher_quality: float = _entry(
        Number, "quality", "Teacher quality", 1.0,
        "The share of points whose privileged features are their own; the rest swap theirs at "
        "random. 1 is a perfect copy of the privileged view, and 0 is useless.",
        low=0.0, high=1.0, step=0.05)
    edits: LabelEdits = _entry(
        Edits, "edits", "Label edits", (),
        "Labels given, removed or flipped by clicking points.")

    n_neighbors: int = _entry(
        Number, "k", "Neighbours k", 10,
        "Each point links to its k nearest others, in both graphs.",
        low=1, high=MAX_NEIGHBOURS, step=1)
    kernel_width: float | str = _entry(
        Number, "width", "Kernel width", "local",
        "How fast an edge's weight falls with its length. \"local\" adapts to each point.",
        low=0.001, high=10_000.0, stops=("local", *log_stops(-2, 3)))
    teacher: str = _entry(
        Choice, "teacher", "Teacher", "harmonic",
        "The rule by which labels spread over the teacher's graph.",
        options={name: teacher.title for name, teacher in TEACHERS.items()})
    temperature: float = _entry(
        Number, "T", "Temperature T", 0.01,
        "A low T makes the teacher's answers confident; a high T evens them out.",
        low=1e-4, high=10.0, stops=log_stops(-4, 1))
    label_weight: float = _entry(
        Number, "lambda", "Label weight λ", 0.4,
        "The share of the learner's targets that comes from the labels; the teacher has the rest.",
        low=0.0, high=1.0, step=0.05)
    smoothness: float = _entry(
        Number, "alpha", "Smoothness α", 0.1,
        "How strongly the learner gives its own neighbours the same scores.",
        low=0.0, high=100.0, stops=(0.0, *log_stops(-3, 2)))
    ridge: float = _entry(
        Number, "beta", "Ridge β", 0.1,
        "How strongly the learner keeps its coefficients small.",
        low=0.0, high=100.0, stops=(0.0, *log_stops(-3, 2)))
    unlabeled_weight: float = _entry(
        Number, "mu", "Weight of unlabelled points", 1.0,
        "How much an unlabelled point counts in the learner's loss. The paper uses 1.",
        low=0.0, high=1.0, stops=(0.0, *log_stops(-3, 0)))
    kernel: str = _entry(
        Choice, "kernel", "The learner is", "linear",
        "A linear learner draws straight boundaries. One with a kernel can follow a curve.",
        options=KERNELS)
    rbf_width: float | str = _entry(
        Number, "rbf", "Width of the RBF kernel", "auto",
        "A narrow kernel bends sharply. \"auto\" follows the spread of the data.",
        low=0.001, high=10_000.0, stops=("auto", *log_stops(-2, 2)))

    threshold: float = _entry(
        Number, "threshold", "Confidence threshold", 0.75,
        "Self-training adopts a guess once its probability is above this.",
        low=0.0, high=0.99, stops=(0.0, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.75, 0.8, 0.9, 0.95, 0.99))
    guess_weight: float = _entry(
        Number, "guess", "Weight of a guess", 1.0,
        "How much a guessed label counts in self-training, where a given one counts 1.",
        low=0.0, high=1.0, stops=(0.0, *log_stops(-3, 0)))
    dependence: float = _entry(
        Number, "dependence", "Dependence of the views", 0.0,
        "On the co-training page, blends view 1 into view 2. At 1, view 2 is a copy of view 1.",
        low=0.0, high=1.0, step=0.1)
    density_weight: float = _entry(
        Number, "density", "Final weight", 1.0,
        "How much a boundary near unlabelled points costs the entropy method and the SVM.",
        low=0.0, high=100.0, stops=log_stops(-1, 1))
# fmt: on


TABLE: dict[str, Setting] = {entry.name: entry.metadata["setting"] for entry in fields(Settings)}
