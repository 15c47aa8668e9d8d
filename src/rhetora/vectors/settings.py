"""The settings of connective vectors. Kept apart so that the command starts without scikit-learn."""

from collections.abc import Mapping
from typing import Any, TypedDict

from rhetora.core.errors import InputError

WEIGHTINGS = ("ppmi-idf", "tf-idf", "ppmi", "pmi", "tf")
STRENGTHS = (0.001, 0.005, 0.01, 0.1, 0.5, 1, 5, 10, 100)  # the paper's grid for C


class VectorSettings(TypedDict, total=False):
    """The options of `ConnectiveVectors`."""

    weighting: str
    min_count: int
    smoothing: float
    smooth_idf: bool
    unit: bool
    dimensions: int | None


PAPER: dict[str, Any] = {
    "weighting": "ppmi-idf",
    "min_count": 1,
    "smoothing": 0.0,
    "smooth_idf": False,
    "unit": False,
}

# The best on GUM's development set.
DEFAULT: dict[str, Any] = PAPER | {"weighting": "ppmi", "min_count": 5, "smoothing": 1000.0, "unit": True}


def check_settings(settings: Mapping[str, Any]) -> None:
    weighting, smoothing = settings["weighting"], settings["smoothing"]
    if weighting not in WEIGHTINGS:
        raise InputError(f"no weighting is called {weighting!r}; choose from {', '.join(WEIGHTINGS)}")
    if not 0 <= smoothing < 1e12 or (weighting == "pmi" and not smoothing):
        raise InputError(f"smoothing must be 0 or more, and above 0 for 'pmi', not {smoothing}")
    for name in ("min_count", "dimensions"):
        if settings.get(name) is not None and settings[name] < 1:
            raise InputError(f"{name} must be at least 1, not {settings[name]}")
