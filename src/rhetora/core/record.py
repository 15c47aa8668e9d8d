"""Between documents and records. A record that anyone may have written gives a well-formed document."""

import re
from collections.abc import Sequence
from typing import Any

import msgspec

from rhetora.core import schema
from rhetora.core.document import Document, Relation, Relations
from rhetora.core.errors import InputError
from rhetora.core.spans import NonProse, Origin, Paragraph, Place, Span, Spans, Token
from rhetora.core.tree import Node, SecondaryEdge, Signal, Split, Tree
from rhetora.core.tree_checks import tree_fault

_GIVEN_LAYERS = ("edus", "sentences", "relations", "nodes", "sentence_starts")
_VISIBLE = re.compile(r"\S")
_KINDS = {"str": "a string", "int": "a whole number", "float": "a number", "array": "a list"}
_KINDS |= {"object": "an object", "bool": "true or false"}


def to_record(document: Document) -> dict[str, Any]:
    """The document as plain data, in format 1. Optional keys that are empty are left out."""

    def place(*spans: Span) -> dict[str, Any]:
        if not (document.origins and spans):
            return {}
        return document.place(min(s.start for s in spans), max(s.end for s in spans)).to_dict()

    tree = document.tree or Tree([], [])
    record = schema.DocumentRecord(
        format=1,
        id=document.id,
        source=document.source,
        markdown=document.markdown,
        language=document.language,
        model=document.model,
        text=document.text,
        sentences=[schema.SpanRecord(s.start, s.end) for s in document.sentences],
        edus=[schema.SpanRecord(s.start, s.end, **place(s)) for s in document.edus],
        nodes=[_node_record(node) for node in tree],
        relations=[_relation_record(r, place(*r.connective, *r.arg1, *r.arg2)) for r in document.relations],
        paragraphs=[
            schema.ParagraphRecord(s.start, s.end, s.kind, s.level or None, **place(s))
            for s in document.paragraphs
        ],
        non_prose=[schema.NonProseRecord(s.start, s.end, s.kind, **place(s)) for s in document.non_prose],
        tokens=[schema.TokenRecord(s.start, s.end, s.lines or None) for s in document.tokens],
        origins=[schema.OriginRecord(s.start, s.end, **s.place.to_dict()) for s in document.origins],  # type: ignore[arg-type]
        secondary_edges=[schema.EdgeRecord(*edge) for edge in tree.secondary_edges],
        signals=[
            schema.SignalRecord(s.type, s.subtype, _pairs(s.spans), s.node, s.edge, s.status)
            for s in tree.signals
        ],
        relation_types=[schema.RelationTypeRecord(*declared) for declared in tree.relation_types],  # type: ignore[arg-type]
        signal_types=tree.signal_types,
    )
    plain = msgspec.to_builtins(record, enc_hook=plain_number)
    return plain | {"meta": dict(document.meta)} if document.meta else plain


def plain_number(value: Any) -> Any:
    """NumPy's numbers and arrays as Python's. Anything else is a `TypeError`, as encoders expect."""
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"it holds a {type(value).__name__}")


def _pairs(spans: Spans) -> list[Any]:
    return [[span.start, span.end] for span in spans]


def _node_record(node: Node) -> schema.NodeRecord:
    edus: Any = list(node.edus)  # as JSON would give it back
    return schema.NodeRecord(
        edus=edus,
        parent=node.parent,
        role=node.role,
        relation=node.relation,
        confidence=node.confidence,
        added=node.added,
    )


def _relation_record(relation: Relation, place: dict[str, Any]) -> schema.RelationRecord:
    return schema.RelationRecord(
        type=relation.type,
        sense=relation.sense,
        confidence=relation.confidence,
        connective=_pairs(relation.connective),
        arg1=_pairs(relation.arg1),
        arg2=_pairs(relation.arg2),
        inserted_connective=relation.inserted_connective,
        other_senses=list(relation.other_senses) or None,
        details={k: v if isinstance(v, str) else _pairs(v) for k, v in relation.details.items()} or None,
        **place,
    )


def from_record(record: Any, name: str) -> Document:
    """The document in a record of format 1, or a bare one with `text`. An `InputError` starts with `name`."""
    try:
        if not isinstance(record, dict):
            raise InputError(f"the record must be an object, not {record!r:.40}")
        own = _own_fields(record)
        filled = {key: value for key, value in own.items() if value is not None}
        # Not strict, since data frames write 10.0 for 10.
        document = _document(msgspec.convert(_with_text(filled), schema.DocumentRecord, strict=False))
    except msgspec.ValidationError as error:
        raise InputError(f"{name}: {_reworded(str(error))}") from None
    except UnicodeEncodeError:
        raise InputError(f"{name}: a key or a label holds a lone surrogate") from None
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    document.meta |= {key: value for key, value in record.items() if key not in own}
    return document


def converted[Shape](value: Any, shape: type[Shape], name: str) -> Shape:
    """Plain data as one of the schema's shapes. An `InputError` starts with `name`."""
    try:
        return msgspec.convert(msgspec.to_builtins(value, enc_hook=plain_number), shape, strict=False)
    except (msgspec.ValidationError, TypeError, UnicodeEncodeError) as error:
        raise InputError(f"{name}: {_reworded(str(error))}") from None


def _reworded(message: str) -> str:
    """A message of msgspec's in the words of someone who writes JSON."""
    fault, _, path = message.partition(" - at `$")
    where = path.strip(".`") or "the record"
    if missing := re.fullmatch(r"Object missing required field `(.*)`", fault):
        return f'"{missing[1]}" of {where} is missing'
    if wrong := re.fullmatch(r"Expected `([^`]*)`, got `([^`]*)`", fault):
        wanted = " or ".join(_KINDS[kind] for kind in wrong[1].split(" | ") if kind in _KINDS)
        return f"{where} must be {wanted}, not {_KINDS.get(wrong[2], wrong[2])}"
    fault = fault.replace("Invalid enum value", "unknown value").replace("`array`", "a list")
    return f"{where}: {fault:.100}"


def _own_fields(record: dict[str, Any]) -> dict[str, Any]:
    """A record without a format number is someone else's, whose `model` or `tokens` mean something else."""
    number = record.get("format")
    if type(number) is int:
        if number != schema.FORMAT:
            raise InputError(f"the record has format {number}, but this Rhetora reads format {schema.FORMAT}")
        return {key: record[key] for key in schema.DocumentRecord.__struct_fields__ if key in record}
    own: dict[str, Any] = {key: record[key] for key in ("id", "text") if key in record}
    if isinstance(record.get("meta"), dict):
        own["meta"] = record["meta"]
    layers = (key for key in _GIVEN_LAYERS if key in record)
    return own | {key: record[key] for key in layers if not isinstance(record[key], int | float)}


def _with_text(record: dict[str, Any]) -> dict[str, Any]:
    """Sentences or EDUs given as strings stand in for a missing text."""
    if "text" in record:
        return record
    for key in "sentences", "edus":
        units = record.get(key)
        if isinstance(units, list) and units and all(isinstance(unit, str) for unit in units):
            return record | {"text": " ".join(units)}
    return record


def _document(record: schema.DocumentRecord) -> Document:
    text = record.text
    identifier = None if record.id is msgspec.UNSET else record.id
    document = Document(text, identifier, record.language or None, record.model or None, source=record.source)
    document.meta, document.markdown = dict(record.meta), record.markdown
    document.edus = _spans(record.edus or [], "edus", text)
    document.sentences = _spans(record.sentences or [], "sentences", text)
    if record.sentence_starts:
        document.sentences = _sentences(record.sentence_starts, document.edus, text)
    document.relations = Relations(
        relation_of(item, f"relations[{index}]", text) for index, item in enumerate(record.relations or ())
    )
    for layer in ("paragraphs", "non_prose", "tokens", "origins"):
        _spans(getattr(record, layer), layer, text)
    document.paragraphs = [
        Paragraph(p.start, p.end, text, p.kind or "text", p.level or 0) for p in record.paragraphs
    ]
    document.non_prose = [NonProse(block.start, block.end, text, block.kind) for block in record.non_prose]
    document.tokens = [Token(token.start, token.end, text, token.lines or "") for token in record.tokens]
    document.origins = [
        Origin(o.start, o.end, text, Place(o.page, o.last_page, o.row, o.start_time, o.end_time))
        for o in record.origins
    ]
    if record.nodes:
        document.tree = _tree(record.nodes, document.edus)
    _add_tree_layers(document.tree or Tree([], []), record)
    return document


def _spans(items: Sequence[Any], where: str, text: str, *, may_overlap: bool = False) -> list[Span]:
    """Spans given as objects, pairs or strings. They must be in range, in order and not empty."""
    spans, reached = [], 0
    for index, item in enumerate(items):
        if isinstance(item, str):
            start, end = _find(item, text, reached, f"{where}[{index}]")
        else:
            start, end = item if isinstance(item, tuple) else (item.start, item.end)
        if not 0 <= start < end <= len(text):
            raise InputError(
                f"{where}[{index}], {start} to {end}, is empty or outside the text (0 to {len(text)})"
            )
        if start < reached and not may_overlap:
            raise InputError(
                f"{where}[{index}] starts at {start}, before the one before it ends at {reached}"
            )
        spans.append(Span(start, end, text))
        reached = end
    return spans


def _find(unit: str, text: str, reached: int, where: str) -> tuple[int, int]:
    """Where `unit` comes next in the text. White space may differ, and text may be skipped before it."""
    if not (unit := unit.strip()):
        raise InputError(f"{where} is empty")
    following = _VISIBLE.search(text, reached)
    if following and text.startswith(unit, following.start()):
        return following.start(), following.start() + len(unit)
    if match := re.compile(r"\s*".join(map(re.escape, "".join(unit.split())))).search(text, reached):
        return match.span()
    raise InputError(f"{where}, {unit!r:.40}, is not in the text after offset {reached}")


def _pieces(items: list[schema.PieceRecord] | None, where: str, text: str) -> Spans:
    return Spans(_spans(items or [], where, text, may_overlap=True))


def relation_of(item: schema.RelationRecord, where: str, text: str) -> Relation:
    """The relation in a record, over `text`. An `InputError` for a faulty span starts with `where`."""
    details = {
        key: value if isinstance(value, str) else _pieces(value, f"{where}.details.{key}", text)
        for key, value in (item.details or {}).items()
    }
    return Relation(
        (item.type or ("explicit" if item.connective else "implicit")).lower(),
        item.sense or None,
        _pieces(item.connective, f"{where}.connective", text),
        _pieces(item.arg1, f"{where}.arg1", text),
        _pieces(item.arg2, f"{where}.arg2", text),
        item.confidence,
        item.inserted_connective,
        tuple(item.other_senses or ()),
        details,
    )


def _sentences(starts: list[int], edus: list[Span], text: str) -> list[Span]:
    ranges = list(zip(starts, [*starts[1:], len(edus)], strict=True))
    if any(not 0 <= first < stop for first, stop in ranges):
        raise InputError(f'"sentence_starts" must be increasing indices into the {len(edus)} EDUs')
    return [Span(edus[first].start, edus[stop - 1].end, text) for first, stop in ranges]


def _tree(items: list[schema.NodeRecord | schema.BinaryNode], edus: list[Span]) -> Tree:
    splits = [Split(*item) for item in items if isinstance(item, tuple)]
    if len(splits) == len(items):
        return _binary_tree(splits, edus)
    nodes = []
    for item in items:
        if isinstance(item, tuple):
            raise InputError('"nodes" must be all objects or all lists')
        parent = None if item.parent is msgspec.UNSET else item.parent
        nodes.append(Node(item.edus, parent, item.role, item.relation or None, item.confidence, item.added))
    if fault := tree_fault(nodes, len(edus)):
        raise InputError(f"nodes[{fault[0]}] {fault[1]}")
    return Tree(nodes, edus)


def _binary_tree(splits: list[Split], edus: list[Span]) -> Tree:
    for index, split in enumerate(splits):
        if not split.first < split.middle < split.stop:
            raise InputError(f"nodes[{index}] must be [first, middle, stop, NS or SN or NN, relation]")
    if len(splits) != len(edus) - 1:
        raise InputError(f"{len(splits)} binary nodes cannot join {len(edus)} EDUs")
    try:
        return Tree.from_splits(splits, edus)
    except KeyError as error:
        raise InputError(f"no node joins the EDUs {list(error.args[0])}") from None


def _check_index(index: int | None, where: str, count: int) -> None:
    if index is None:
        raise InputError(f"{where} is missing")
    if not 0 <= index < count:
        raise InputError(f"{where} is {index}, but there are only {count} to point at")


def _add_tree_layers(tree: Tree, record: schema.DocumentRecord) -> None:
    for index, edge in enumerate(record.secondary_edges):
        _check_index(edge.source, f"secondary_edges[{index}].source", len(tree))
        _check_index(edge.target, f"secondary_edges[{index}].target", len(tree))
        tree.secondary_edges.append(SecondaryEdge(edge.source, edge.target, edge.relation))
    for index, item in enumerate(record.signals):
        if item.edge is None:
            _check_index(item.node, f"signals[{index}].node", len(tree))
        else:
            _check_index(item.edge, f"signals[{index}].edge", len(tree.secondary_edges))
        node = item.node if item.edge is None else None
        spans = _pieces(item.spans, f"signals[{index}].spans", record.text)
        tree.signals.append(Signal(item.type, item.subtype, spans, node, item.edge, item.status))
    tree.relation_types = [(declared.name, declared.type) for declared in record.relation_types]
    tree.signal_types = record.signal_types
