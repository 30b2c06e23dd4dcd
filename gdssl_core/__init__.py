"""Semi-supervised learning with a graph teacher and a linear learner.

`__init__.pyi` lists the public API. Each name loads on first use, because importing
scikit-learn takes seconds and the command line should not wait for it.
"""

import sys

import lazy_loader

from gdssl_core import old_paths

sys.meta_path.append(old_paths.Forwarder())
_exported, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    return _exported(name) if name in __all__ else old_paths.submodule(__name__, name)
