"""Made the files in 91f3cbb/, which never change. It runs only in a checkout of that commit.

Copy this folder into the checkout, and run `python -m tests.released.record_91f3cbb` there. Use the
oldest libraries that the release allows, as their pickles load under the newer ones too.
"""

import pickle
from importlib import import_module
from pathlib import Path

import numpy as np
from gdssl_core.datasets.model import Dataset, View
from gdssl_core.lecture.replay import replay
from gdssl_core.settings import TABLE, from_link
from gdssl_core.settings.kinds import Number, Setting, Switch

import gdssl_core
from app import PAGES
from gdssl_core.cli import COMMANDS
from gdssl_core.datasets import two_views
from gdssl_core.scene import Scene
from tests.released import examples, interface
from tests.released.recorded import FOLDER, write_listing


def url_keys():
    names = [name for pages in PAGES.values() for name, _ in pages]
    names += ["parts.chosen_point", "parts.lesson_step", "parts.presenter"]
    found = [*TABLE.values(), Number("step", "Step", 1, "", 1, 50, 1)]
    for name in names:
        defined = vars(import_module(f"pages.{name}")).values()
        found += [one for one in defined if isinstance(one, Setting) and one not in found]
    for setting in found:
        accepted = [*getattr(setting, "options", []), *["0", "1"] * isinstance(setting, Switch)]
        if isinstance(setting, Number):
            accepted = [setting.format(end) for end in (setting.low, setting.high, *setting._words)]
        default = setting.format(setting.default)
        yield {"key": setting.key, "meaning": setting.label, "default": default, "takes": accepted}


def modules():
    package = Path(gdssl_core.__file__).parent
    paths = (path.relative_to(package.parent).with_suffix("") for path in package.rglob("*.py"))
    return sorted(".".join(path.parts).removesuffix(".__init__") for path in paths)


def solved_links():
    links = [*examples.SOLVED_LINKS, *examples.LINKS_ON_REAL_DATA]
    found = {link: Scene(from_link(link)).taught.scores for link in links}
    for method, link in examples.LECTURE_LINKS.items():
        found[link] = replay(Scene(from_link(link)), method).answers
    return {link: interface.digest(scores) for link, scores in found.items()}


def main():
    exported = {name: getattr(gdssl_core, name) for name in gdssl_core.__all__}
    write_listing("signatures", {name: interface.signatures(name) for name in exported})
    write_listing("commands", {command: interface.flags(command) for command in COMMANDS})
    write_listing(
        "url_keys", {f"{one.pop('key')}: {one.pop('meaning')}": one for one in url_keys()}
    )
    write_listing("solved_links", solved_links())
    homes = [f"{one.__module__}.{name}" for name, one in exported.items()]
    write_listing("paths", {"routes": interface.routes(), "names": homes, "modules": modules()})

    fitted = {}
    for name, (model, X, *rest) in examples.estimators().items():
        fitted[name] = model.fit(X, *rest), interface.answers_of(model, X)
    (FOLDER / "estimators.pickle").write_bytes(pickle.dumps(fitted))

    images = np.arange(36 * 12, dtype=np.uint8).reshape(36, 2, 2, 3)
    views = View("a small network", examples.X, images), View("a large one", examples.Z, images)
    dataset = Dataset("", *views, examples.Y, ("ant", "bée", "cat"))
    two_views.write(dataset, FOLDER / "two_views.npz")


if __name__ == "__main__":
    main()
