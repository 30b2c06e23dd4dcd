"""A scene that is quick to solve, and a change of any one setting."""

from dataclasses import replace

from gdssl_core.datasets import SOURCES, drawing
from gdssl_core.export.site.published_data import DOWNLOADED
from gdssl_core.scene.setting_kinds import (
    Choice,
    Choices,
    Drawing,
    Edits,
    Nodes,
    Number,
    Pose,
    Switch,
    Text,
)
from gdssl_core.scene.settings import TABLE, Settings

SMALL = Settings(dataset="moons", size=150, classes=3, labels_per_class=3)

# For the kinds of setting whose values cannot be listed.
_OTHER_TEXTS = {
    Edits: "0.1_1.2_2.0",
    Nodes: "11A.25x.73x.88B",
    Pose: "step:2,wrong:1",
    Text: "other",
    Drawing: drawing.encode(
        [drawing.Dot(17 * at % 512, 90 * (at % 3) + at % 11, at % 3, False) for at in range(83)]
    ),
}


def _other_value(setting, value):
    """A value that is far enough from `value` to have an effect, and not at the end of a range."""
    if isinstance(setting, Switch):
        return not value
    if isinstance(setting, Choices):
        return value[1:]
    if isinstance(setting, Choice):
        return next(option for option in setting.options if option != value)
    if not isinstance(setting, Number):
        return setting.parse(_OTHER_TEXTS[type(setting)])
    places = [place for place in setting.places[:30] if not isinstance(place, str)]
    at = places.index(value) if value in places else 0
    step = max(len(places) // 3, 1) if len(places) < 30 else 3
    return places[at + step] if at + step < len(places) else places[at - step]


def before_and_after(name):
    """Two `Settings` that differ only in this one, chosen so that it has an effect."""
    before, setting = SMALL, TABLE[name]
    sources = [data for data, source in SOURCES.items() if name in source.options]
    if sources and SMALL.dataset not in sources:
        # Such data can be large, and the mean over seeds has a setting and a case of its own.
        before = replace(before, dataset=sources[0], seed_count=1)
    if setting.only_when:
        before = replace(before, **dict([setting.only_when]))
    value = "blobs" if name == "dataset" else _other_value(setting, getattr(before, name))
    return before, replace(before, **{name: value})


def needs_download(settings):
    return settings.dataset in DOWNLOADED
