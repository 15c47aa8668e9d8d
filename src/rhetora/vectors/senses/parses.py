"""Production rules from Penn Treebank brackets, for the parts of a document that an argument covers."""

import re
from bisect import bisect_left
from pathlib import Path

from rhetora.core.errors import InputError
from rhetora.core.files import StrPath, read_text
from rhetora.core.spans import Spans

EXTENSIONS = (".ptb", ".mrg")

_ITEM = re.compile(r"\(\s*([^\s()]*)|(\))|([^\s()]+)")
_ESCAPED_BRACKET = re.compile(r"-[LR][RSC]B-")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


class Parse:
    """A document's constituents. An argument is found by its letters and digits alone, because treebanks
    respell punctuation and add empty elements."""

    def __init__(self, path: StrPath) -> None:
        letters: list[str] = []
        length = 0
        self._nodes: list[tuple[int, int, str]] = []
        stack: list[tuple[str, int, list[str]]] = []
        for label, closing, word in _ITEM.findall(read_text(path)):
            if not (closing or word):
                stack.append((label if label.startswith("-") else re.split("[-=]", label)[0], length, []))
            elif not stack:
                raise InputError(
                    f"{path}: {(closing or word)[:40]!r} stands outside the brackets of any tree"
                )
            elif closing:
                label, start, children = stack.pop()
                if children and label and length > start:
                    self._nodes.append((start, length, f"{label}>{' '.join(children)}"))
                if children and stack:
                    stack[-1][2].append(label)
            elif stack[-1][0] != "-NONE-":
                stack[-1][2].append(word.lower())
                letters.append(_letters(_ESCAPED_BRACKET.sub("", word)))
                length += len(letters[-1])
        if stack or not self._nodes:
            raise InputError(f"{path}: {'a bracket is never closed' if stack else 'holds no tree'}")
        self._letters = "".join(letters)
        self._nodes.sort()

    def rules(self, argument: Spans) -> frozenset[str]:
        """The rules, such as `NP>DT NN` and `DT>the`, of the constituents wholly inside the argument."""
        found: set[str] = set()
        for piece in argument:
            letters = _letters(piece.text)
            if (start := self._letters.find(letters)) >= 0:
                stop = start + len(letters)
                inside = self._nodes[bisect_left(self._nodes, (start,)) : bisect_left(self._nodes, (stop,))]
                found.update(rule for _, end, rule in inside if end <= stop)
        return frozenset(found)


def find_parses(folder: StrPath) -> dict[str, Path]:
    """The files of trees anywhere under `folder`, by their lower-cased names without extension."""
    paths = {path.stem.lower(): path for path in Path(folder).rglob("*") if path.suffix.lower() in EXTENSIONS}
    if not paths:
        raise InputError(f"{folder}: holds no {' or '.join(EXTENSIONS)} file")
    return paths


def _letters(text: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", text.lower())
