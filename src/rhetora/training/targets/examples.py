"""An annotated document as arrays of targets, in the offsets of its normalised view."""

import re
from bisect import bisect_right
from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

from rhetora.core.document import Document
from rhetora.neural.anchors import ARG1, ARG2, BEFORE, MOST_MEMBERS, OFFSETS, argument_edus, members
from rhetora.neural.config import Config
from rhetora.neural.encoding import edu_kinds, view_spans
from rhetora.neural.outline import PARAGRAPH, SENTENCE
from rhetora.neural.trees import LONGEST_BLOCK
from rhetora.text.view import View
from rhetora.training.targets.causes import CauseTargets, cause_targets, teaches_causes
from rhetora.training.targets.inventory import is_learnable, labels_of, word_of

UNTAUGHT = "untaught"  # in a document's meta, what it does not know: any of "edus", "explicit", "implicit"
IGNORED = -100
LONGEST_EXCERPT = 14  # EDUs

_SENTENCE_END = re.compile(r"[.?!…。！？؟][ \"'»)\]」』）]*$")
_PUNCTUATED_SHARE = 0.1  # of EDUs after a sentence's end, in a text that marks them


@dataclass
class RelationTargets:
    """One row for each relation."""

    anchors: np.ndarray
    connectives: np.ndarray  # [relations, 2 halves, start and end]; empty ranges where there is none
    roles: np.ndarray  # [relations, offsets]
    members: np.ndarray  # [relations, 2, MOST_MEMBERS]
    weights: np.ndarray
    senses: np.ndarray  # [relations, senses], as probabilities
    words: np.ndarray  # of the connective, present or inserted

    def __getitem__(self, rows: np.ndarray) -> RelationTargets:
        return RelationTargets(*(getattr(self, field.name)[rows] for field in fields(self)))

    @property
    def explicit(self) -> np.ndarray:
        return self.connectives[:, 0, 1] > self.connectives[:, 0, 0]


@dataclass
class TrainingExample:
    text: str
    edus: np.ndarray  # [EDUs, 2]
    kinds: np.ndarray
    unsure: np.ndarray  # for each EDU, whether it is unknown if it starts a sentence
    nodes: np.ndarray  # [nodes, 3]: first, middle, stop
    splits: np.ndarray  # a probability for each candidate split of each node, end to end
    labels: np.ndarray  # [nodes, labels], as probabilities, or with a one for each label that may be right
    links: (
        np.ndarray | None
    )  # for each EDU, the chance of an implicit relation, or -1; None without relations
    relations: RelationTargets
    teaches_edus: bool  # or only sentences, because the EDUs are a guess
    teaches_connectives: bool
    lines: np.ndarray | None  # where one starts inside a paragraph; None for a model that is not told
    causes: CauseTargets | None  # None unless every cause that a sentence states is marked

    def moved(self, text: str, starts: np.ndarray, ends: np.ndarray) -> TrainingExample:
        """The example in a changed text, given the new place of a range's start, and end, at each offset."""

        def move(ranges: np.ndarray) -> np.ndarray:
            first, stop = ranges[..., 0], ranges[..., 1]
            return np.stack([starts[first], np.where(stop > first, ends[stop], starts[first])], axis=-1)

        return replace(
            self,
            text=text,
            edus=move(self.edus),
            relations=replace(self.relations, connectives=move(self.relations.connectives)),
            lines=None if self.lines is None else starts[self.lines],
            causes=self.causes and replace(self.causes, spans=move(self.causes.spans)),
        )

    def part(self, first: int, stop: int) -> TrainingExample:
        """A range of EDUs as an example of its own."""
        start, end = self.edus[first, 0], self.edus[stop - 1, 1]
        inside = (self.nodes[:, 0] >= first) & (self.nodes[:, 2] <= stop)
        relations = self.relations[(self.relations.anchors >= first) & (self.relations.anchors < stop)]
        outside = (relations.weights > 0) & ((relations.members < first) | (relations.members >= stop))
        relations = replace(
            relations,
            anchors=relations.anchors - first,
            connectives=relations.connectives.clip(start, end) - start,
            members=relations.members.clip(first, stop - 1) - first,
            senses=relations.senses * (outside.sum(axis=(1, 2)) == 0)[:, None],
        )
        return TrainingExample(
            self.text[start:end],
            self.edus[first:stop] - start,
            np.append(PARAGRAPH, self.kinds[first + 1 : stop]),
            self.unsure[first:stop],
            self.nodes[inside] - first,
            self.splits[inside.repeat(self.nodes[:, 2] - self.nodes[:, 0] - 1)],
            self.labels[inside],
            None if self.links is None else self.links[first:stop],
            relations,
            self.teaches_edus,
            self.teaches_connectives,
            None if self.lines is None else self.lines[(self.lines > start) & (self.lines < end)] - start,
            self.causes and self.causes.part(start, end),
        )

    @cached_property
    def excerpts(self) -> np.ndarray:
        """The ranges of short subtrees made of whole sentences, which teach the model short texts."""
        first, _, stop = self.nodes.T
        opens = np.append(self.kinds >= SENTENCE, True)
        return self.nodes[opens[first] & opens[stop] & (stop - first <= LONGEST_EXCERPT)][:, ::2]

    def blocks(self) -> list[TrainingExample]:
        """The example, or if it is far longer than a block of the decoder's, subtrees that are not."""
        longest = 3 * LONGEST_BLOCK // 2
        if len(self.edus) <= longest:
            return [self]
        middles = {(first, stop): middle for first, middle, stop in self.nodes.tolist()}
        blocks, pending = [], [(0, len(self.edus))]
        while pending:
            first, stop = pending.pop()
            if stop - first <= longest:
                blocks.append(self.part(first, stop))
            else:
                middle = middles.get((first, stop), (first + stop) // 2)
                pending += [(middle, stop), (first, middle)]
        return blocks


def make_example(document: Document, view: View, config: Config) -> TrainingExample:
    """The targets of a document with EDUs. Labels that the model lacks teach nothing."""
    edus, untaught = view_spans(view, document.edus), document.meta.get(UNTAUGHT, ())
    if document.sentences:
        sentence_starts, unsure = view_spans(view, document.sentences)[:, 0], np.zeros(len(edus), bool)
    else:
        sentence_starts, unsure = _guess_sentences(view.text, edus[:, 0])
    splits = document.tree.splits() if document.tree else []
    nodes = np.array([split[:3] for split in splits], np.int64).reshape(-1, 3)
    sizes = nodes[:, 2] - nodes[:, 0] - 1
    chosen = np.zeros(sizes.sum(), np.float32)
    chosen[sizes.cumsum() - (nodes[:, 2] - nodes[:, 1])] = 1
    relations, links = _relation_targets(document, view, edus, config), None
    if document.relations and config.senses:
        links = np.zeros(len(edus), np.float32)
        links[relations.anchors[~relations.explicit]] = 1
        if "implicit" in untaught:
            links[:] = -1
    labels = _distributions([labels_of(split) for split in splits], config.labels) > 0
    kinds = edu_kinds(edus[:, 0], sentence_starts, view.paragraph_starts)
    unsure &= kinds != PARAGRAPH
    return TrainingExample(
        view.text,
        edus,
        kinds,
        unsure,
        nodes,
        chosen,
        labels.astype(np.float32),
        links,
        relations,
        "edus" not in untaught,
        links is not None and "explicit" not in untaught,
        view.line_starts if config.line_breaks else None,
        cause_targets(document, view) if config.causes and teaches_causes(document) else None,
    )


def _guess_sentences(text: str, starts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The EDU starts that probably start sentences, and for each EDU whether punctuation leaves that open."""
    before = [text[max(start - 8, 0) : start] for start in starts.tolist()]
    first = [text[start : start + 1] for start in starts.tolist()]
    after_end = np.array([bool(_SENTENCE_END.search(ending)) for ending in before])
    after_word = np.array([ending.rstrip()[-1:].isalnum() for ending in before])
    lower, upper = (np.array(list(map(test, first))) for test in (str.islower, str.isupper))
    if after_end.mean() < _PUNCTUATED_SHARE:
        return starts[after_end & ~lower], ~after_end
    # A capital after a bare word mostly follows a heading, but may be a name.
    return starts[after_end & ~lower | after_word & upper], np.where(after_end, lower, upper)


def _distributions(rows: list[list[str]], names: list[str]) -> np.ndarray:
    columns = {name: column for column, name in enumerate(names)}
    table = np.zeros((len(rows), len(names)), np.float32)
    for row, own in enumerate(rows):
        for name in own:
            if name in columns:
                table[row, columns[name]] += 1 / len(own)
    return table


def _relation_targets(document: Document, view: View, edus: np.ndarray, config: Config) -> RelationTargets:
    relations = [relation for relation in document.relations if config.senses and is_learnable(relation)]
    located = iter(
        view_spans(view, [s for r in relations for s in (*r.connective, *r.arg1, *r.arg2)]).tolist()
    )
    starts, ends = edus.T.tolist()
    anchors, arguments = [], []
    connectives = np.zeros((len(relations), 2, 2), np.int64)
    roles = np.zeros((len(relations), len(OFFSETS)), np.int8)
    for row, relation in enumerate(relations):
        marker, *sides = (
            [next(located) for _ in part] for part in (relation.connective, relation.arg1, relation.arg2)
        )
        arguments.append(pair := argument_edus(starts, ends, sides))
        if marker:
            connectives[row, : len(marker[:2])] = marker[:2]
        anchors.append(
            anchor := max(bisect_right(starts, marker[0][0]) - 1, 0)
            if marker
            else max(pair[0][0], pair[1][0])
        )
        for role, side in zip((ARG1, ARG2), pair, strict=True):
            for edu in side:
                if 0 <= (place := edu - anchor + BEFORE) < len(OFFSETS):
                    roles[row, place] = role
    member_edus, weights = members(arguments, MOST_MEMBERS)
    senses = _distributions([[str(r.sense), *r.other_senses] for r in relations], config.senses)
    columns = {word: column for column, word in enumerate(config.inserted)}
    words = np.array([columns.get(word_of(relation), IGNORED) for relation in relations], np.int64)
    return RelationTargets(
        np.array(anchors, np.int64), connectives, roles, member_edus, weights, senses, words
    )
