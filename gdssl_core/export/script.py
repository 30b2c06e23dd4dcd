"""A short Python script that reproduces a scene's result. Users' text enters only through repr."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from gdssl_core.scene import Scene
from gdssl_core.scene.cached_pipeline import TRAINING_DATA
from gdssl_core.scene.chosen_dataset import active_options
from gdssl_core.scene.links import to_parameters
from gdssl_core.scene.methods import METHODS
from gdssl_core.scene.settings import TABLE

TEMPLATE = '''"""Reproduces a result of GDSSL Explorer.{needs}"""

from gdssl_core import {kind}, LapRLS, {loader}

data = {load}

alone = {alone}
alone.fit(data.X_train, data.y_train)

taught = {taught}
taught.fit(
    data.X_train, data.y_train,
    data.X_privileged, data.has_privileged,
)
codes = taught.predict(data.X_train)
predictions = [data.class_names[code] for code in codes]

if len(data.y_test):
    for name, model in ("learner alone", alone), ("{kind}", taught):
        accuracy = model.score(data.X_test, data.y_test)
        print(f"Test accuracy, {{name}}: {{accuracy:.4f}}")
else:
    print("No label is held out. The predictions:", predictions)
'''


@dataclass(frozen=True)
class Origin:
    """How an upload was read: the arguments of `load_table`."""

    files: Sequence[str]
    arguments: Mapping[str, Any]


def _call(name: str, positional: Sequence[Any], keywords: Mapping[str, Any]) -> str:
    parts = [*map(repr, positional), *(f"{key}={value!r}" for key, value in keywords.items())]
    if len(short := f"{name}({', '.join(parts)})") < 80:
        return short
    return f"{name}(\n" + "".join(f"    {part},\n" for part in parts) + ")"


def _construct(method: str, scene: Scene) -> tuple[str, str]:
    model = METHODS[method].make(scene.settings)
    defaults, kind = type(model)().get_params(), type(model).__name__
    changed = {key: value for key, value in model.get_params().items() if value != defaults[key]}
    return kind, _call(kind, [], changed)


def scene_script(scene: Scene, method: str = "gdssl", origin: Origin | None = None) -> str:
    names = set(TRAINING_DATA)
    if origin is None:
        names |= {"dataset", *active_options(scene.settings)}
    keys = {TABLE[name].key for name in names}
    named = {"data": scene.settings.dataset} | to_parameters(scene.settings)
    link = urlencode({key: text for key, text in named.items() if key in keys})
    if origin is None:
        loader, load = "load_example", _call("load_example", [link], {})
    else:
        arguments = {k: v for k, v in {**origin.arguments, "link": link}.items() if v or v is False}
        if not scene.dataset.partly_labelled:
            arguments["keep_labels"] = False
        loader, load = "load_table", _call("load_table", origin.files, arguments)
    kind, taught = _construct(method, scene)
    return TEMPLATE.format(
        needs=" Run it in the folder of your data." if origin else "",
        alone=_construct("laprls", scene)[1],
        **{"kind": kind, "taught": taught, "loader": loader, "load": load},
    )
