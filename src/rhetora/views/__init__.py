"""Pictures of a document: `terminal`, `svg` and `html`. Each is imported on its own, when it is needed."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, ["html", "svg", "terminal"])
