"""The values of a control at which a step is computed, where the browser's solver cannot."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from gdssl_core.lessons.steps import Link
from gdssl_core.scene.setting_kinds import Choice, Number, Setting
from gdssl_core.scene.settings import BY_KEY

# Every combination is computed, so the more controls a step has, the fewer values each gets.
MOST_VALUES, MOST_RESULTS = 5, 32
MOST_CONTROLS = 5


def _candidates(setting: Setting, count: int) -> Sequence[object]:
    if isinstance(setting, Choice):
        return list(setting.options)
    if not isinstance(setting, Number):
        return [False, True]
    # A typed number names a draw or a row, so the first few are as good as any.
    return setting.places[:count] if setting.is_typed else setting.places


def _values(setting: Setting, needed: list[str], count: int, lacking: Collection[str]) -> list[str]:
    """Evenly spread over the control. Each needed value takes the place of the nearest."""
    texts = [setting.format(value) for value in _candidates(setting, count)]
    texts = [text for text in texts if text not in lacking]
    texts += [text for text in needed if text not in texts]
    if isinstance(setting, Number):
        texts.sort(key=lambda text: -np.inf if text.isalpha() else float(text))
    kept = {texts.index(text) for text in needed}
    spread = {*np.linspace(0, len(texts) - 1, count).round().astype(int).tolist()}
    for place in sorted(kept):
        if len(spread | kept) > count and spread - kept and place not in spread:
            spread.remove(min(spread - kept, key=lambda other: abs(other - place)))
    return [texts[place] for place in sorted(spread | kept)]


def control_values(
    controls: Sequence[str], *needed: Link, lacking: Collection[str] = ()
) -> Mapping[str, list[str]]:
    """By key. Each `needed` link's value is among them, or the default where it has none."""
    count = min(MOST_VALUES, int(MOST_RESULTS ** (1 / max(len(controls), 1)) + 1e-9))
    values = {}
    for key in controls:
        setting = BY_KEY[key]
        own = (setting.parse(link[key]) if key in link else setting.default for link in needed)
        values[key] = _values(
            setting, list(dict.fromkeys(map(setting.format, own))), count, lacking
        )
    return values
