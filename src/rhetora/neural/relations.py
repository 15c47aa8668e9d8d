"""PDTB-style relations: which there are, their arguments and their senses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from rhetora.core.document import Relation, Relations
from rhetora.core.errors import InputError
from rhetora.core.senses import connective_key, sense_at
from rhetora.core.spans import Spans
from rhetora.neural.anchors import ARG1, BEFORE, Arguments, argument_edus, members, neighbourhoods
from rhetora.neural.arguments import ArgumentSpans, choose_roles
from rhetora.neural.arrays import logistic
from rhetora.neural.connectives import Connective
from rhetora.neural.encoding import Reading, view_spans
from rhetora.neural.network import Array, Network, chunks
from rhetora.neural.outline import Outline
from rhetora.neural.senses import Sense, SenseInventory

LINK_THRESHOLD = 0.3  # an implicit relation is proposed where the probability of there being one is above it
LEAST_CHANCE = 0.2  # the raw probability of a whole relation, with arguments and sense, for it to be kept


@dataclass(slots=True)
class _Candidate:
    edu: int
    connective: Connective | None
    row: int  # of the connective's vector, from 1; 0 stands for no connective
    probability: float
    arguments: Arguments


class RelationFinder:
    """The relation layer of some documents, whose EDUs are numbered straight through."""

    def __init__(
        self,
        network: Network,
        inventory: SenseInventory,
        readings: Sequence[Reading],
        vectors: Array,
        states: Array,
        outline: Outline,
    ) -> None:
        self.network, self.readings, self.outline = network, readings, outline
        self.inventory, self.edus = inventory, (vectors, states)
        self.documents = np.cumsum([0, *(len(reading.edus) for reading in readings)])
        self.rows = np.cumsum([1, *(len(reading.connectives) for reading in readings)]).tolist()
        self.connectives = network.join([vectors[:1] * 0, *(r.connective_vectors for r in readings)])
        self.words = [
            "",
            *(
                connective_key(" … ".join(reading.view.text[start:end] for start, end in connective.pieces))
                for reading in readings
                for connective in reading.connectives
            ),
        ]

    def relations(self) -> list[Relations]:
        """Each document's given relations with their senses filled in or, if it gives none, those found."""
        links = self._links()
        proposed = [self._proposals(number, links) for number in range(len(self.readings))]
        self._find_arguments([candidate for own in proposed for candidate in own])
        groups = [
            self._given(number) if reading.given.relations else [c for c in own if c.probability]
            for number, (reading, own) in enumerate(zip(self.readings, proposed, strict=True))
        ]
        candidates = [candidate for own in groups for candidate in own]
        senses = iter(self.inventory.choose(*self._senses(candidates)) if candidates else ())
        return [
            self._fill(reading, senses) if reading.given.relations else self._build(number, own, senses)
            for number, (reading, own) in enumerate(zip(self.readings, groups, strict=True))
        ]

    def given_sense_probabilities(self) -> np.ndarray:
        """`[relations, senses]` for the first document's given relations."""
        return self._senses(self._given(0))[0]

    def _links(self) -> np.ndarray:
        """For each EDU, the probability that an implicit relation's later argument starts there."""
        edus = np.arange(1, self.documents[-1])
        logits = [
            self.network.run("links", *self.edus, edus[chunk])[0] for chunk in chunks(self.network, len(edus))
        ]
        links = logistic(np.concatenate([[0], *map(self.network.numpy, logits)]))
        links[self.documents[:-1]] = 0
        return links

    def _proposals(self, number: int, links: np.ndarray) -> list[_Candidate]:
        reading, (first, stop) = self.readings[number], self.documents[number : number + 2].tolist()
        if reading.given.relations or stop - first == 1:
            return []
        places = [connective.pieces[0][0] for connective in reading.connectives]
        edus = first + np.maximum(reading.edus[:, 0].searchsorted(places, "right") - 1, 0)
        candidates = [
            _Candidate(edu, connective, row, connective.probability, ([], []))
            for row, (edu, connective) in enumerate(
                zip(edus.tolist(), reading.connectives, strict=True), self.rows[number]
            )
        ]
        linked = first + np.flatnonzero(links[first:stop] > LINK_THRESHOLD)
        candidates += [_Candidate(edu, None, 0, links[edu], ([], [])) for edu in linked.tolist()]
        return sorted(candidates, key=lambda candidate: candidate.edu)

    def _find_arguments(self, candidates: list[_Candidate]) -> None:
        for chunk in chunks(self.network, len(candidates)):
            batch = candidates[chunk]
            anchors, rows = np.array([(candidate.edu, candidate.row) for candidate in batch]).T
            edus, places = neighbourhoods(anchors, self.documents, self.outline)
            (logits,) = self.network.run("arguments", *self.edus, self.connectives, rows.copy(), edus, places)
            roles, certainties = choose_roles(self.network.numpy(logits), places)
            for candidate, own, certainty in zip(batch, roles.tolist(), certainties.tolist(), strict=True):
                candidate.probability *= certainty
                for edu, role in enumerate(own, candidate.edu - BEFORE):
                    if role:
                        candidate.arguments[role - ARG1].append(edu)

    def _given(self, number: int) -> list[_Candidate]:
        reading, first, row = self.readings[number], int(self.documents[number]), self.rows[number] - 1
        starts, ends = reading.edus.T.tolist()
        candidates = []
        for position, relation in enumerate(reading.given.relations, 1):
            row += bool(relation.connective)
            if not _lacks_sense(relation):
                continue
            if not (relation.arg1 and relation.arg2):
                raise InputError(f"relation {position} needs both arguments to be given a sense")
            pieces = [view_spans(reading.view, side).tolist() for side in (relation.arg1, relation.arg2)]
            one, two = ([first + edu for edu in side] for side in argument_edus(starts, ends, pieces))
            candidates.append(_Candidate(two[0], None, row if relation.connective else 0, 1.0, (one, two)))
        return candidates

    def _senses(self, candidates: list[_Candidate]) -> tuple[np.ndarray, np.ndarray]:
        """Probabilities of the senses, and logits of the connectives that could be inserted."""
        outputs = []
        for chunk in chunks(self.network, len(candidates)):
            rows = np.array([candidate.row for candidate in candidates[chunk]])
            arguments = members([candidate.arguments for candidate in candidates[chunk]])
            outputs.append(self.network.run("senses", *self.edus, self.connectives, rows, *arguments))
        senses, inserted = (
            self.network.numpy(self.network.join(parts)) for parts in zip(*outputs, strict=True)
        )
        return self.inventory.probabilities(senses, [self.words[each.row] for each in candidates]), inserted

    def _offers_words(self, reading: Reading, arg2: Spans) -> bool:
        """A model of several languages knows only English connectives to insert."""
        language = reading.view.layout.language_at(arg2[0].start) or reading.given.language
        return language in ("en", None) or len(self.network.config.languages) == 1

    def _fill(self, reading: Reading, senses: Iterator[Sense]) -> Relations:
        relations = Relations(reading.given.relations)
        for index, relation in enumerate(relations):
            if _lacks_sense(relation):
                sense, chance, word = next(senses)
                offered = relation.type == "implicit" and self._offers_words(reading, relation.arg2)
                word = relation.inserted_connective or (word if offered else None)
                relations[index] = replace(
                    relation, sense=sense, confidence=round(chance, 3), inserted_connective=word
                )
        return relations

    def _build(self, number: int, candidates: list[_Candidate], senses: Iterator[Sense]) -> Relations:
        if not candidates:
            return Relations()
        reading, first = self.readings[number], int(self.documents[number])
        spans = ArgumentSpans(reading)
        relations, chances = Relations(), []
        named = list(zip(candidates, senses, strict=False))
        stated = {_claim(candidate, sense) for candidate, sense in named if candidate.connective}
        for candidate, sense in named:
            marker = candidate.connective.pieces if candidate.connective else []
            chance = candidate.probability * sense.probability
            if chance < LEAST_CHANCE or (not marker and _claim(candidate, sense) in stated):
                continue
            arg1, arg2 = (spans.of([edu - first for edu in side], marker) for side in candidate.arguments)
            if arg1 and arg2:
                connective = Spans(reading.view.span(*piece) for piece in marker)
                kind = "explicit" if marker else "implicit"
                word = sense.inserted_connective if not marker and self._offers_words(reading, arg2) else None
                relations.append(Relation(kind, sense.name, connective, arg1, arg2, inserted_connective=word))
                chances.append(chance)
        calibrated = {
            kind: self.network.config.calibrate(kind, np.array(chances)) for kind in ("explicit", "implicit")
        }
        for index, relation in enumerate(relations):
            relation.confidence = calibrated[relation.type][index]
        return relations


def _claim(candidate: _Candidate, sense: Sense) -> tuple[int, int, str]:
    """What two relations share if one only repeats the other."""
    arg1, arg2 = candidate.arguments
    return arg1[-1], arg2[0], sense_at(sense.name, 2)


def _lacks_sense(relation: Relation) -> bool:
    return relation.sense is None and relation.type not in ("entrel", "norel", "hypophora")
