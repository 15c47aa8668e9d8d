"""Rhetora: discourse units, RST trees and PDTB-style relations in fourteen languages."""

import os

import lazy_loader

# Both libraries read these when imported. Otherwise one sends telemetry and both write to the home folder.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("PYTHAINLP_READ_ONLY", "1")

__version__ = "0.1.0"

# __init__.pyi lists the public names. Each is imported when it is first used.
__getattr__, _, _names = lazy_loader.attach_stub(__name__, __file__)
# `help` and `import *` load every name that is listed, and must work without the train extra.
_listed = set(_names) - {"TrainingScores"}
__all__ = sorted(_listed - {"evaluation", "formats", "thai", "uses", "vectors", "views"})


def __dir__() -> list[str]:
    return sorted(_listed)
