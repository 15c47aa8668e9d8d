"""Pictures of a document: `terminal`, `svg`, `figure` and `html`. Each is imported when it is needed."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, ["figure", "html", "svg", "terminal"])
