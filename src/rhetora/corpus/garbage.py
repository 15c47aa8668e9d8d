"""The garbage collector's pace in Rhetora's own processes. A caller's process is left as it is."""

import gc


def collect_less_often() -> None:
    """A document is thousands of small objects, and searching them took a fifth of a run on stored parses."""
    gc.set_threshold(10_000)
