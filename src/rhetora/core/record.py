"""From a JSON record, which anyone may have written, to a document that is known to be well formed."""

import re
from typing import Any

from rhetora.core.document import Document, Relation, Relations
from rhetora.core.errors import InputError
from rhetora.core.spans import NonProse, Paragraph, Span, Spans, Token
from rhetora.core.tree import Node, SecondaryEdge, Signal, Split, Tree
from rhetora.core.tree_checks import tree_fault

FORMAT = 1

_GIVEN_LAYERS = ("edus", "sentences", "relations", "nodes", "sentence_starts")
_KEYS = {
    *("format", "id", "text", "language", "model", *_GIVEN_LAYERS, "paragraphs", "non_prose", "tokens"),
    *("secondary_edges", "signals", "relation_types", "signal_types", "meta"),
}
_KINDS = {str: "a string", int: "a whole number", float: "a number", list: "a list", dict: "an object"}
_KINDS[bool] = "true or false"
_NONE = type(None)
_VISIBLE = re.compile(r"\S")


def from_record(record: Any, name: str) -> Document:
    """The document in a record of format 1, or in a bare one with `text`. `name` is for messages."""
    try:
        return _document(_expect(record, "the record", dict))
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def _expect(value: Any, what: str, *kinds: type) -> Any:
    if type(value) not in kinds:
        wanted = " or ".join(_KINDS[kind] for kind in kinds if kind is not _NONE)
        raise InputError(
            f"{what} is missing" if value is None else f"{what} must be {wanted}, not {value!r:.40}"
        )
    return value


def _get(item: dict[str, Any], key: str, where: str, *kinds: type) -> Any:
    value = item.get(key)
    return value if type(value) in kinds else _expect(value, f'"{key}" of {where}', *kinds)


def _items(record: dict[str, Any], key: str) -> list[tuple[str, dict[str, Any]]]:
    """The objects in an optional list, each with its name for messages."""
    items = _get(record, key, "the record", list, _NONE) or ()
    return [(where := f"{key}[{index}]", _expect(item, where, dict)) for index, item in enumerate(items)]


def _own_fields(record: dict[str, Any]) -> dict[str, Any]:
    """A record without a format number is someone else's, whose `model` or `tokens` mean something else."""
    number = record.get("format")
    if type(number) is int:
        if number != FORMAT:
            raise InputError(f"the record has format {number}, but this Rhetora reads format {FORMAT}")
        return {key: value for key, value in record.items() if key in _KEYS}
    own: dict[str, Any] = {key: record[key] for key in ("id", "text") if key in record}
    if isinstance(record.get("meta"), dict):
        own["meta"] = record["meta"]
    counts_and_names = (int, float, bool)
    return own | {
        k: record[k] for k in _GIVEN_LAYERS if k in record and type(record[k]) not in counts_and_names
    }


def _document(whole: dict[str, Any]) -> Document:
    record, where = _own_fields(whole), "the record"
    text = _text(record)
    document = Document(
        text,
        id=_get(record, "id", where, str, int, _NONE),
        language=_get(record, "language", where, str, _NONE),
        model=_get(record, "model", where, str, _NONE),
        edus=_units(record, "edus", text),
        sentences=_units(record, "sentences", text),
        relations=Relations(_relation(item, place, text) for place, item in _items(record, "relations")),
        meta=(_get(record, "meta", where, dict, _NONE) or {})
        | {k: whole[k] for k in whole if k not in record},
    )
    if starts := _get(record, "sentence_starts", where, list, _NONE):
        document.sentences = _sentences(starts, document.edus, text)
    _add_layout(document, record)
    if nodes := _get(record, "nodes", where, list, _NONE):
        document.tree = _tree(nodes, document.edus)
    _add_tree_layers(document, record)
    return document


def _text(record: dict[str, Any]) -> str:
    if "text" not in record:
        for key in ("sentences", "edus"):
            units = record.get(key)
            if isinstance(units, list) and units and all(isinstance(unit, str) for unit in units):
                return " ".join(units)
    return _get(record, "text", "the record", str)


def _units(record: dict[str, Any], key: str, text: str) -> list[Span]:
    return _ordered(_get(record, key, "the record", list, _NONE) or [], key, text)


def _ordered(items: list[Any], where: str, text: str, *, may_overlap: bool = False) -> list[Span]:
    """Spans given as objects, pairs or strings. They must be in range, in order and not empty."""
    spans, reached, length = [], 0, len(text)
    start: Any
    end: Any
    for index, item in enumerate(items):
        kind = type(item)
        if kind is dict:
            start, end = item.get("start"), item.get("end")
        elif kind in (list, tuple) and len(item) == 2:
            start, end = item
        elif kind is str and not may_overlap:
            start, end = _find(item, text, reached, f"{where}[{index}]")
        else:
            start = end = None
        if type(start) is not int or type(end) is not int:
            if not all(type(edge) in (int, float) and edge % 1 == 0 for edge in (start, end)):
                raise InputError(f"{where}[{index}] needs a whole-number start and end, not {item!r:.60}")
            start, end = int(start), int(end)  # data frames write 10.0
        if not 0 <= start < end <= length:
            raise InputError(
                f"{where}[{index}], {start} to {end}, is empty or outside the text (0 to {length})"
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


def _pieces(item: dict[str, Any], key: str, where: str, text: str, *, required: bool = False) -> Spans:
    pieces = _get(item, key, where, list) if required else _get(item, key, where, list, _NONE) or []
    return Spans(_ordered(pieces, f"{where}.{key}", text, may_overlap=True))


def _strings(item: dict[str, Any], key: str, where: str) -> list[str]:
    return [_expect(value, f"{where}.{key}", str) for value in _get(item, key, where, list, _NONE) or ()]


def _relation(item: dict[str, Any], where: str, text: str) -> Relation:
    connective = _pieces(item, "connective", where, text)
    details = _get(item, "details", where, dict, _NONE) or {}
    return Relation(
        (_get(item, "type", where, str, _NONE) or ("explicit" if connective else "implicit")).lower(),
        _get(item, "sense", where, str, _NONE) or None,
        connective,
        _pieces(item, "arg1", where, text, required=True),
        _pieces(item, "arg2", where, text, required=True),
        _get(item, "confidence", where, float, int, _NONE),
        _get(item, "inserted_connective", where, str, _NONE),
        tuple(_strings(item, "other_senses", where)),
        {
            k: v if type(v) is str else _pieces(details, k, f"{where}.details", text)
            for k, v in details.items()
        },
    )


def _sentences(starts: list[Any], edus: list[Span], text: str) -> list[Span]:
    ranges = list(zip(starts, [*starts[1:], len(edus)], strict=True))
    if any(type(start) is not int for start in starts) or any(not 0 <= a < b for a, b in ranges):
        raise InputError(f'"sentence_starts" must be increasing indices into the {len(edus)} EDUs')
    return [Span(edus[first].start, edus[stop - 1].end, text) for first, stop in ranges]


def _add_layout(document: Document, record: dict[str, Any]) -> None:
    text = document.text

    def layer(key: str) -> list[tuple[Span, tuple[str, dict[str, Any]]]]:
        return list(zip(_units(record, key, text), _items(record, key), strict=True))

    for span, (where, item) in layer("paragraphs"):
        kind, level = item.get("kind", "text"), _get(item, "level", where, int, _NONE) or 0
        if kind not in ("text", "heading", "item"):
            raise InputError(f'"kind" of {where} must be text, heading or item, not {kind!r:.40}')
        document.paragraphs.append(Paragraph(span.start, span.end, text, kind, level))
    for span, (where, item) in layer("non_prose"):
        document.non_prose.append(NonProse(span.start, span.end, text, _get(item, "kind", where, str)))
    for span, (where, item) in layer("tokens"):
        document.tokens.append(
            Token(span.start, span.end, text, _get(item, "lines", where, str, _NONE) or "")
        )


def _tree(items: list[Any], edus: list[Span]) -> Tree:
    if type(items[0]) is list:
        return _binary_tree(items, edus)
    nodes = [_node(item, f"nodes[{index}]") for index, item in enumerate(items)]
    if fault := tree_fault(nodes, len(edus)):
        raise InputError(f"nodes[{fault[0]}] {fault[1]}")
    return Tree(nodes, edus)


def _node(item: Any, where: str) -> Node:
    edus, role = _get(_expect(item, where, dict), "edus", where, list), item.get("role")
    if len(edus) != 2 or type(edus[0]) is not int or type(edus[1]) is not int:
        raise InputError(f'"edus" of {where} must be two whole numbers, not {edus!r:.40}')
    if role not in ("root", "nucleus", "satellite"):
        raise InputError(f'"role" of {where} must be root, nucleus or satellite, not {role!r:.40}')
    return Node(
        (edus[0], edus[1]),
        _get(item, "parent", where, int, _NONE),
        role,
        _get(item, "relation", where, str, _NONE),
        _get(item, "confidence", where, float, int, _NONE),
        "added" in item and _get(item, "added", where, bool),
    )


def _binary_tree(items: list[Any], edus: list[Span]) -> Tree:
    """Nodes as `[first, middle, stop, nuclearity, relation]`."""
    for index, item in enumerate(items):
        shaped = type(item) is list and list(map(type, item)) == [int, int, int, str, str]
        if not (shaped and item[0] < item[1] < item[2] and item[3] in ("NS", "SN", "NN") and item[4]):
            raise InputError(f"nodes[{index}] must be [first, middle, stop, NS or SN or NN, relation]")
    if len(items) != len(edus) - 1:
        raise InputError(f"{len(items)} binary nodes cannot join {len(edus)} EDUs")
    try:
        tree = Tree.from_splits((Split(*item) for item in items), edus)
    except KeyError as error:
        raise InputError(f"no node joins the EDUs {list(error.args[0])}") from None
    return tree


def _index(item: dict[str, Any], key: str, where: str, count: int) -> int:
    if not 0 <= (index := _get(item, key, where, int)) < count:
        raise InputError(f'"{key}" of {where} is {index}, but there are only {count} to point at')
    return index


def _add_tree_layers(document: Document, record: dict[str, Any]) -> None:
    tree = document.tree or Tree([], [])
    for where, item in _items(record, "secondary_edges"):
        source, target = (_index(item, key, where, len(tree)) for key in ("source", "target"))
        tree.secondary_edges.append(SecondaryEdge(source, target, _get(item, "relation", where, str)))
    for where, item in _items(record, "signals"):
        on_edge = "edge" in item
        signal = Signal(
            _get(item, "type", where, str),
            _get(item, "subtype", where, str),
            _pieces(item, "spans", where, document.text),
            None if on_edge else _index(item, "node", where, len(tree)),
            _index(item, "edge", where, len(tree.secondary_edges)) if on_edge else None,
            _get(item, "status", where, str, _NONE),
        )
        tree.signals.append(signal)
    for where, item in _items(record, "relation_types"):
        if item.get("type") not in ("rst", "multinuc"):
            raise InputError(f'"type" of {where} must be rst or multinuc')
        tree.relation_types.append((_get(item, "name", where, str), item["type"]))
    declared = _get(record, "signal_types", "the record", dict, _NONE) or {}
    tree.signal_types = {name: _strings(declared, name, "signal_types") for name in declared}
