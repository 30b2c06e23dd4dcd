"""Every scikit-learn estimator, one method to a file, and `sweep`.

`__init__.pyi` lists them. Each loads on first use, as importing scikit-learn takes seconds.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
