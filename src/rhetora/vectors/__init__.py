"""Connective-based word vectors and the implicit-sense classifier of Braud and Denis (2016)."""

import lazy_loader

# `__init__.pyi` lists the names. They load on use, so a worker that only mines never imports scikit-learn.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
