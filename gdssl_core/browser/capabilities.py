"""What the browser's solver, in assets/js/solver, can compute. Tests hold it to each name here."""

from collections.abc import Collection

from gdssl_core.datasets import SOURCES
from gdssl_core.lessons.expressions import BEFORE
from gdssl_core.scene import Scene
from gdssl_core.scene.declarations import DATA_STAGES, GDSSL_STAGES, Browser, Sidebar, Stage
from gdssl_core.scene.setting_kinds import Setting
from gdssl_core.scene.settings import BY_KEY, SCENE_SETTINGS, TABLE, settings_of
from gdssl_core.studies import by_hand
from gdssl_core.studies.significance import is_small


def _is_idle_in_browser(setting: Setting) -> bool:
    """Whether it needs a value of another setting that the solver does not have."""
    if setting.only_when is None:
        return False
    name, value = setting.only_when
    return TABLE[name].browser == Browser.NO and value != TABLE[name].default


LIVE_NUMBERS = (
    "alone", "taught", "unprivileged", "fully_labelled", "map_best", "map_worst", "chance",
    "teacher", "unprivileged_teacher", "soft_labels", "confidence", *by_hand.NUMBERS,
    "teacher_red_edges", "learner_red_edges", "components", "unreached", "fixed", "broken",
    "labelled", "unlabelled", "wrong_labels", "edited", "training_points", "test_points",
)  # fmt: skip
LIVE_KEYS: tuple[str, ...] = tuple(
    key for key, setting in BY_KEY.items() if setting.browser == Browser.LIVE
)
# These bear on what the solver draws, and it has them at their defaults only.
DEFAULT_ONLY = tuple(
    name
    for name in settings_of(*DATA_STAGES, *GDSSL_STAGES, Stage.LAYOUT)
    if TABLE[name].browser == Browser.NO and not _is_idle_in_browser(TABLE[name])
)


def declared_keys() -> dict[str, dict[str, list[str]]]:
    """The lists of settings that the JavaScript needs, by their keys in links.

    `stageKeys` are what the solver keys its cache by, and `playgroundKeys` that page's controls.
    """
    known = [setting for setting in TABLE.values() if setting.browser != Browser.NO]
    by_stage = {str(stage): [one.key for one in known if one.stage == stage] for stage in Stage}
    main = [one.key for one in known if one.featured]
    more = [
        one.key
        for one in SCENE_SETTINGS.values()
        if one.browser == Browser.LIVE and one.sidebar != Sidebar.NONE and not one.featured
    ]
    return {"stageKeys": by_stage, "playgroundKeys": {"main": main, "more": more}}


def has_live_noise(scene: Scene) -> bool:
    """Whether the solver follows any noise. Points outside a plane would need a new layout."""
    source = SOURCES[scene.settings.dataset]
    return "noise" in source.options and scene.dataset.learner.is_planar


def solves(scene: Scene) -> bool:
    """Whether the solver gives Python's result for this scene."""
    settings, dataset = scene.settings, scene.dataset
    return (
        all(getattr(settings, name) == TABLE[name].default for name in DEFAULT_ONLY)
        and is_small(dataset)
        and (dataset.has_privileged is None or bool(dataset.has_privileged.all()))
    )


def is_live(scenes: Collection[Scene], keys: Collection[str], names: set[str]) -> bool:
    """Whether it solves a screen on which a student changes `keys`, and that quotes `names`."""
    live_keys = set(LIVE_KEYS)
    if all(map(has_live_noise, scenes)):
        live_keys.add("noise")
    return (
        live_keys.issuperset(keys)
        and all(_is_live_number(name.removeprefix(BEFORE)) for name in names)
        and all(map(solves, scenes))
    )


def _is_live_number(name: str) -> bool:
    return name in LIVE_NUMBERS or name in BY_KEY
