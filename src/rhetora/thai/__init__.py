"""Thai discourse parsing after Sinthupoun and Sornil, with nuclearity, labels and relations added."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, ["explain", "pipeline", "training"])
