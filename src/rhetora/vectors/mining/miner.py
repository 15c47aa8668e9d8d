"""What a miner is, and the miner that any discourse parser makes."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from rhetora.core.document import Document
from rhetora.core.spans import Spans
from rhetora.vectors.mining.connectives import GAP, canonical
from rhetora.vectors.words import words


class Example(NamedTuple):
    """An explicit relation. The arguments are lower-cased tokens, without those of the connective."""

    connective: str
    arg1: list[str]
    arg2: list[str]


class Miner(Protocol):
    """Finds explicit relations in raw text. A miner is sent to worker processes, so it must be picklable."""

    @property
    def tokeniser(self) -> str:
        """The name of the tokeniser that cuts the arguments."""

    @property
    def fingerprint(self) -> str:
        """A string that changes whenever the examples would."""

    def mine(self, texts: Sequence[str]) -> Iterator[Example]:
        """The examples in some whole documents, in order."""


@dataclass(frozen=True)
class ParserMiner:
    """Mines with `parse`, which adds relations to a document. `name` tells one parser from another.

    With `connectives`, the relations of all other connectives are left out.
    """

    parse: Callable[[Document], Document]
    name: str = "parser"
    tokeniser: str = "en"
    connectives: Collection[str] | None = None

    @property
    def fingerprint(self) -> str:
        return f"{self.name} {self.tokeniser} {self.connectives and sorted(self.connectives)}"

    def mine(self, texts: Sequence[str]) -> Iterator[Example]:
        for text in texts:
            for relation in self.parse(Document(text)).relations.filter(type="explicit"):
                connective = canonical(GAP.join(piece.text for piece in relation.connective))
                if not connective or (self.connectives is not None and connective not in self.connectives):
                    continue
                arg1 = self._words(relation.arg1, relation.connective)
                arg2 = self._words(relation.arg2, relation.connective)
                if arg1 and arg2:
                    yield Example(connective, arg1, arg2)

    def _words(self, argument: Spans, connective: Spans) -> list[str]:
        pieces = []
        for piece in argument:
            start = piece.start
            for part in connective:
                if part.start < piece.end and part.end > start:
                    pieces.append(piece.source[start : part.start])
                    start = part.end
            pieces.append(piece.source[start : piece.end])
        return words(" ".join(pieces), self.tokeniser)
