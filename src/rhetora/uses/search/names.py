"""The names by which a relation can be asked for, and the refusal of names that no tree has."""

import difflib
from collections.abc import Iterable
from functools import lru_cache

from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.labels import MONONUCLEAR, MULTINUCLEAR, coarse, is_same_unit

_GUM = frozenset((*MONONUCLEAR, *MULTINUCLEAR))


@lru_cache(maxsize=1024)
def names_of(label: str) -> frozenset[str]:
    """For `adversative-concession`: itself, its class `adversative`, and `concession`."""
    label = label.lower()
    if is_same_unit(label):
        return frozenset((label, "same-unit"))
    return frozenset((label, coarse(label), label.partition("-")[2] or label))


class NameCheck:
    """Follows a corpus until each name has been seen. Those of GUM's relations need not be."""

    def __init__(self, names: Iterable[str]) -> None:
        self._labels = set(_GUM)
        self.unseen = [name for name in names if name.lower() not in self._names()]

    def _names(self) -> set[str]:
        return {name for label in self._labels for name in names_of(label)}

    def see(self, doc: Document) -> None:
        """Note a tree's labels. Where all are GUM's, or will be, a near miss is refused at once."""
        if self.unseen and doc.tree is None and self._labels == _GUM:
            self.refuse(near_misses_only=True)
        elif self.unseen and doc.tree:
            labels = {node.relation.lower() for node in doc.tree if node.relation} - {"span"}
            self._labels |= labels | {name.lower() for name, _ in doc.tree.relation_types}
            known = self._names()
            self.unseen = [name for name in self.unseen if name.lower() not in known]
            if labels and self._labels == _GUM:
                self.refuse(near_misses_only=True)

    def see_alone(self, doc: Document) -> None:
        """Check against one document of a corpus, whose others may have labels of their own."""
        self.see(doc)
        self.refuse(near_misses_only=self._labels != _GUM or len(doc.edus) < 2)

    def refuse(self, *, near_misses_only: bool = False) -> None:
        """Raise `InputError`, with the choices, for a name that has not been seen."""
        for name in self.unseen:
            close = difflib.get_close_matches(name.lower(), self._names(), n=1, cutoff=0.8)
            if close or not near_misses_only:
                hint = f" (did you mean {close[0]}?)" if close else ""
                raise InputError(f"unknown relation {name!r}{hint}: choose from {self._choices()}")

    def _choices(self) -> str:
        classes: dict[str, list[str]] = {}
        for label in sorted(self._labels):
            classes.setdefault(coarse(label), []).append(label.removeprefix(coarse(label)).removeprefix("-"))
        listed = {name: ", ".join(filter(None, kinds)) for name, kinds in classes.items()}
        return ", ".join(f"{name} ({kinds})" if kinds else name for name, kinds in listed.items())
