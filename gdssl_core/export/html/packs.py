"""Which data sets an export stores for the browser's solver, and their files."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from gdssl_core.browser.capabilities import has_live_noise
from gdssl_core.browser.data_packs import draws, orders, points
from gdssl_core.common.splits import Stream
from gdssl_core.datasets import drawing
from gdssl_core.export.html.packed_files import Files
from gdssl_core.figures.viewer.encoding import Spec
from gdssl_core.scene import Scene
from gdssl_core.scene.chosen_dataset import active_options
from gdssl_core.scene.settings import TABLE, Settings
from gdssl_core.studies.significance import SEEDS

# Wrong labels are drawn anew for each number of labels, so they are stored for these.
LABELS_WITH_WRONG = (*range(1, 11), 15, 20, 30, 50, 100)
SIZES_A_FILE = 10


@dataclass
class PackRequest:
    """One data set under fixed options, and the choices of split and labels to store for it."""

    scene: Scene
    seeds: set[int] = field(default_factory=lambda: {*range(SEEDS)})
    labels: set[int] = field(default_factory=lambda: {*LABELS_WITH_WRONG})


class Packs:
    def __init__(self) -> None:
        self.wanted: dict[str, PackRequest] = {}
        self.of_variants: dict[str, PackRequest] = {}

    def want(self, scene: Scene, seeds: Iterable[int] = ()) -> None:
        wanted = self.wanted.setdefault(str(_fixed(scene)), PackRequest(scene))
        # The map of λ and T is a mean over these.
        averaged = range(scene.settings.seed, scene.settings.seed + scene.settings.seed_count)
        wanted.seeds |= {*seeds, *averaged}
        if scene.dataset.labels is not None:
            wanted.seeds = {scene.settings.seed}
        wanted.labels.add(scene.settings.labels_per_class)

    def want_variant(self, scene: Scene, seeds: Iterable[int], *, with_wrong: bool) -> None:
        """Holds only these `seeds`, and in a pack apart, which no other page then has to load."""
        wanted = self.of_variants.setdefault(str(_fixed(scene)), PackRequest(scene, set(), set()))
        wanted.seeds |= {*seeds}
        if with_wrong:
            wanted.labels |= {*LABELS_WITH_WRONG, scene.settings.labels_per_class}

    def write(self, files: Files) -> list[Spec]:
        """For each pack: the settings that it fixes, what else it allows, and its file."""
        return [
            {
                "fixed": _fixed(one.scene),
                "seeds": sorted(one.seeds),
                "labelsWithWrong": sorted(one.labels),
                "liveNoise": has_live_noise(one.scene),
                "ownLabels": one.scene.dataset.partly_labelled
                or one.scene.dataset.labels is not None,
                "ofVariants": requests is self.of_variants,
                "file": files.add(f"data-{one.scene.settings.dataset}", pack(one)),
            }
            for requests in (self.wanted, self.of_variants)
            for one in requests.values()
        ]


def _fixed(scene: Scene) -> dict[str, str]:
    names = ["dataset", *active_options(scene.settings), "test_share"]
    names = [name for name in names if not (name == "noise" and has_live_noise(scene))]
    if scene.dataset.private:
        names.append("teacher_quality")
    return {TABLE[name].key: TABLE[name].format(getattr(scene.settings, name)) for name in names}


def pack(wanted: PackRequest) -> Spec:
    seeds = sorted(wanted.seeds)
    scenes = [wanted.scene.changed(seed=seed, edits=(), wrong_share=0.0) for seed in seeds]
    return points(scenes) | draws(scenes, sorted(wanted.labels))


def drawing_pack(files: Files) -> Spec:
    """For any drawing. Each number of points has its own orders, so those are many small files."""
    corners = [drawing.Dot(0, 0, at % 2) for at in range(drawing.MOST_POINTS)]
    largest = Scene(Settings(dataset="drawing", drawing=drawing.encode(corners)))
    blocks = (
        orders(
            (seed, stream, count)
            for count in range(first, first + SIZES_A_FILE)
            for seed in range(SEEDS)
            for stream in (Stream.SPLIT, Stream.LABELS, Stream.SWAPS)
        )
        for first in range(0, drawing.MOST_POINTS + 1, SIZES_A_FILE)
    )
    content = pack(PackRequest(largest, {0}, set())) | {
        "orderFiles": [files.add("orders", block) for block in blocks],
        "sizesAFile": SIZES_A_FILE,
    }
    fixed = {key: text for key, text in _fixed(largest).items() if key != "drawing"}
    return {
        "fixed": fixed,
        "seeds": [*range(SEEDS)],
        "labelsWithWrong": [],
        "liveNoise": True,
        "file": files.add("data-drawing", content),
    }
