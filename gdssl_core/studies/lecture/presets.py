"""For each method, a scene where it helps and one where it fails, as the parameters of a link."""

from typing import NamedTuple


class Preset(NamedTuple):
    link: str
    why: str


class Presets(NamedTuple):
    helps: Preset
    fails: Preset


_GAP = Preset("data=blobs", "The classes are clusters, so the gap between them is the boundary.")
_CROSSWISE = "data=crosswise&labels=3&noise=0.1"

PRESETS = {
    "self_training": Presets(
        Preset("data=blobs&classes=3&noise=0.15", "Each class is a cluster: guesses are right."),
        Preset(
            f"{_CROSSWISE}&threshold=0.9",
            "The classes cut across the clusters. Early mistakes become labels, and breed more.",
        ),
    ),
    "co_training": Presets(
        Preset("data=gaussians&labels=3", "Either view suffices, and their noise is independent."),
        Preset("data=relevant&labels=5", "One view is only noise, and teaches the other nonsense."),
    ),
    "entropy": Presets(
        _GAP, Preset(f"{_CROSSWISE}&density=10", "The gap is not where the classes part.")
    ),
    "tsvm": Presets(
        _GAP,
        Preset(
            "data=food&labels=5",
            "There is no gap, and it takes the classes to be as even as the labels are.",
        ),
    ),
    "yarowsky": Presets(
        Preset("text=bank", "Each seed belongs to one sense, and so do the words near it."),
        Preset(
            "text=bank&rules=and+->+money%0Ato+->+river",
            "The seeds are common words that go with either sense, so the list learns nonsense.",
        ),
    ),
    "graph_only": Presets(
        Preset("graph=videos&labels=3", "Viewers mostly stay on one topic."),
        Preset("graph=videos&labels=3&mixing=1", "Viewers jump at random: edges say nothing."),
    ),
    "all_methods": Presets(
        Preset("data=blobs&n=200", "The classes are clusters."),
        Preset("data=crosswise&n=200&noise=0.1", "The classes cut across the clusters."),
    ),
}
