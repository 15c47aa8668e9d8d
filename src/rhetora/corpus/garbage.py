"""The garbage collector's pace in Rhetora's own processes. A caller's process is left as it is."""

import gc
import sys


def collect_less_often() -> None:
    """A document is thousands of small objects, and searching them took a fifth of a run on stored parses."""
    gc.set_threshold(10_000)


def skip_last_collection() -> None:
    """Python's search for garbage at exit takes a tenth of a short run."""
    if "triton" not in sys.modules:  # torch loads it, and it prints a list of all that was not collected
        gc.freeze()
