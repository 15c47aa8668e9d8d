"""What a person has decided about a text, and a new parse must keep."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from rhetora.core.document import Document, Relation, Relations
from rhetora.core.errors import InputError

META_KEY = "fixed"
CORRECTED = ".corrected.json"  # ends the name of the file that holds the corrected analysis of another


class FixedNode(NamedTuple):
    """A binary node: the text from `start` to `middle`, joined with that from `middle` to `end`."""

    start: int
    middle: int
    end: int
    nuclearity: Literal["NS", "SN", "NN"]
    relation: str

    def to_dict(self) -> dict[str, Any]:
        return self._asdict()


@dataclass(frozen=True, kw_only=True)
class Corrections:
    """Decisions for `Parser.parse` to keep. Offsets count code points, and white space at one is skipped.

    An EDU starts at each of `starts`, and at none of `joins`. Each of `nodes` is in the tree with its label,
    so its three offsets are EDU boundaries. Each of `relations` replaces what the parser finds at its
    connective or, if it has none, where its later argument starts. At each of `removed` it finds nothing.
    """

    starts: Sequence[int] = ()
    joins: Sequence[int] = ()
    nodes: Sequence[FixedNode | tuple[int, int, int, str, str]] = ()
    relations: Sequence[Relation] = ()
    removed: Sequence[Relation] = ()

    @classmethod
    def of(cls, document: Document) -> Corrections:
        """Those in the document's `meta["fixed"]`, where the page and the parser record them.

        Raises `InputError`, naming the faulty key.
        """
        fixed = document.meta.get(META_KEY)
        return cls.from_dict(fixed if isinstance(fixed, dict) else {}, document)

    @classmethod
    def from_dict(cls, record: dict[str, Any], document: Document) -> Corrections:
        """The corrections to a document in what `to_dict` gives. A number stands for one of its relations.

        Raises `InputError` if they are malformed or lie outside its text.
        """
        from rhetora.core.record import converted, relation_of
        from rhetora.core.schema import CorrectionsRecord

        own, text = converted(record, CorrectionsRecord, "corrections"), document.text
        for offset in (*own.starts, *own.joins, *(offset for node in own.nodes for offset in node[:3])):
            if not 0 <= offset <= len(text):
                raise InputError(f"corrections: the offset {offset} is outside the text (0 to {len(text)})")
        relations = []
        for index, item in enumerate(own.relations):
            where = f"corrections: relations[{index}]"
            if not isinstance(item, int):
                relations.append(relation_of(item, where, text))
            elif 0 <= item < len(document.relations):
                relations.append(document.relations[item])
            else:
                raise InputError(f"{where} is {item}, but there are {len(document.relations)} relations")
        return cls(
            starts=own.starts,
            joins=own.joins,
            nodes=[FixedNode(*node) for node in own.nodes],
            relations=relations,
            removed=[relation_of(r, f"corrections: removed[{i}]", text) for i, r in enumerate(own.removed)],
        )

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain data, with each node as a list and each relation as in a record."""

        def plain(relations: Sequence[Relation]) -> list[dict[str, Any]]:
            return Document("", relations=Relations(relations)).to_dict()["relations"]

        return {
            "starts": list(self.starts),
            "joins": list(self.joins),
            "nodes": [list(node) for node in self.nodes],
            "relations": plain(self.relations),
            "removed": plain(self.removed),
        }


def is_corrected(document: Document) -> bool:
    """Whether someone has gone over the analysis, though perhaps without a change."""
    return isinstance(document.meta.get(META_KEY), dict) and bool(document.edus or document.relations)
