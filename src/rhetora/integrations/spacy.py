"""The spaCy component: `nlp.add_pipe("rhetora")`.

spaCy imports this module whenever it builds a pipeline, so it loads no model and every name that it
registers starts with `rhetora`.
"""

import json
from bisect import bisect_right
from weakref import WeakKeyDictionary

from rhetora.core.document import Document, Relations
from rhetora.core.errors import require_extra
from rhetora.core.tree import Tree

require_extra("spacy", "the spaCy component", "spacy")

from spacy.language import Language  # noqa: E402
from spacy.tokens import Doc, Span, Token  # noqa: E402

_KEY = "rhetora"
"""Where `Doc.user_data` has the parse, as a line of JSON, which survives every way of saving a `Doc`."""

_decoded: WeakKeyDictionary[Doc, tuple[str, Document | None]] = WeakKeyDictionary()


class Component:
    """Parses each `Doc`'s text. It needs no other component, and changes no token or sentence."""

    def __init__(self, *, model: str | None, lang: str, threads: int) -> None:
        from rhetora.parser import Parser

        self.parser = Parser(model=model, lang=lang, threads=threads)

    def __call__(self, doc: Doc) -> Doc:
        store(doc, self.parser.parse(doc.text))
        return doc


@Language.factory(
    "rhetora",
    default_config={"model": None, "lang": "auto", "threads": 1},
    assigns=["doc._.rhetora", "doc._.rhetora_edus", "doc._.rhetora_tree", "doc._.rhetora_relations"],
)
def make_component(nlp: Language, name: str, model: str | None, lang: str, threads: int) -> Component:
    return Component(model=model, lang=lang, threads=threads)


def store(doc: Doc, parsed: Document) -> None:
    """Put a parse of `doc.text` on `doc`."""
    from rhetora.formats.json_writer import dumps

    line = doc.user_data[_KEY] = dumps(parsed)
    _decoded[doc] = line, parsed


def _document(doc: Doc) -> Document | None:
    """None for a `Doc` that was not parsed, or that is only a part of one that was."""
    if (line := doc.user_data.get(_KEY)) is None:
        return None
    if doc not in _decoded or _decoded[doc][0] is not line:
        from rhetora.core.record import from_record

        record = json.loads(line)
        _decoded[doc] = line, from_record(record, "Doc") if record["text"] == doc.text else None
    return _decoded[doc][1]


def _edus(doc: Doc) -> list[Span] | None:
    """An EDU that starts or ends inside one of spaCy's tokens takes the whole token."""
    if (parsed := _document(doc)) is None:
        return None
    spans = (doc.char_span(edu.start, edu.end, label="EDU", alignment_mode="expand") for edu in parsed.edus)
    return [span for span in spans if span is not None]


def _tree(doc: Doc) -> Tree | None:
    return None if (parsed := _document(doc)) is None else parsed.tree


def _relations(doc: Doc) -> Relations | None:
    return None if (parsed := _document(doc)) is None else parsed.relations


def _edu_of(token: Token) -> int | None:
    """The index of the first EDU that a token overlaps."""
    if (parsed := _document(token.doc)) is None:
        return None
    index = bisect_right(parsed.edus, token.idx, key=lambda edu: edu.end)
    return index if index < len(parsed.edus) and parsed.edus[index].start < token.idx + len(token) else None


Doc.set_extension("rhetora", getter=_document, force=True)
Doc.set_extension("rhetora_edus", getter=_edus, force=True)
Doc.set_extension("rhetora_tree", getter=_tree, force=True)
Doc.set_extension("rhetora_relations", getter=_relations, force=True)
Token.set_extension("rhetora_edu", getter=_edu_of, force=True)
