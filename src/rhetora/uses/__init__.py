"""What a parse is for: causes, chunks, summaries, searches, features, dependencies and listings."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(
    __name__, ["chunks", "concordance", "dependencies", "features", "summary", "tokens", "words"]
)
