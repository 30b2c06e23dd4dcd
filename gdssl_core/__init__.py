"""Semi-supervised learning with a graph teacher and a linear learner.

`__init__.pyi` lists the public API. Each name loads on first use, because importing
scikit-learn takes seconds and the command line should not wait for it.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
