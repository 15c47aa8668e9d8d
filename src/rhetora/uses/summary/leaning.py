"""How a sentence leans on others: by a connective, a pronoun or who is being quoted."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from rhetora.core.document import Document, Relation
from rhetora.text.words import word_ranges
from rhetora.uses.cues import Cues, opens_with_pointer
from rhetora.uses.structure import tree_of
from rhetora.uses.summary.sentences import HIDDEN, Sentence

LONGEST_OPENER = 40  # in characters

# A sentence still holds without a connective of these senses. It does not without "otherwise" or "instead".
_DETACHABLE = (
    "Concession",
    "Contrast",
    "Conjunction",
    "Cause",
    "Instantiation",
    "Equivalence",
    "Level-of-detail",
)
_QUALIFIER = re.compile("attribution|condition|contingency|hypothetical|unless", re.IGNORECASE)
_COMMAS = ",，、،"
_AFTER_OPENER = re.compile(rf"[\s{HIDDEN}]*[{_COMMAS}][\s{HIDDEN}]*")
_CLAUSE_BREAK = re.compile(r"[,،]\s|，")
_OPENING_QUOTES = "\"'“‘„«「"


@dataclass(slots=True)
class Leaning:
    """What a sentence needs of the text before it.

    `spoken_start` is past any "well" or "okay". `alone_start` is also past a connective that can be taken
    off. `needs` has the indices of the sentences that it cannot be understood without, and `frames` those of
    them that say who is quoted or under what condition. `previous` is the last one that said anything.
    """

    spoken_start: int
    alone_start: int
    previous: int | None
    lacks_referent: bool = False  # its "he" or "she" is named nowhere before
    needs: list[int] = field(default_factory=list)
    frames: list[int] = field(default_factory=list)


def find_leanings(doc: Document, text: str, sentences: list[Sentence], cues: Cues) -> list[Leaning]:
    """One for each sentence."""
    connectives = _backward_connectives(doc, sentences)
    leanings: list[Leaning] = []
    previous = last_named = None
    for index, sentence in enumerate(sentences):
        spoken_start = _past(cues.fillers, text, sentence.start, sentence.end, only_before_comma=True)
        leaning = Leaning(spoken_start, _past(cues.coordinators, text, spoken_start, sentence.end), previous)
        is_tied = _take_off(connectives.get(index, []), leaning, text, sentence, cues)
        needs_person = _has_unnamed_person(sentence, cues)
        leaning.lacks_referent = needs_person and last_named is None
        if needs_person and last_named is not None:
            leaning.needs.append(last_named)
        is_tied = is_tied or _points_back(doc, text, sentence, leaning.alone_start, cues)
        if is_tied and previous is not None:
            leaning.needs.append(previous)
        if sentence.kind not in ("noise", "heading"):
            previous = index
            if not needs_person and _first_name(sentence, cues) < len(sentence.words):
                last_named = index
        leanings.append(leaning)
    for index, frame in _frames(doc, sentences):
        leanings[index].needs.append(frame)
        leanings[index].frames.append(frame)
    return leanings


@lru_cache(maxsize=256)
def qualifies(relation: str | None) -> bool:
    """Whether leaving out a satellite with this label would misreport its nucleus."""
    return _QUALIFIER.search(relation or "") is not None


def _frames(doc: Document, sentences: list[Sentence]) -> Iterator[tuple[int, int]]:
    """Each sentence with the other one that has the nearest attribution or condition over it.

    That one is paired in turn with the next further out, so that there are few pairs however deep they nest.
    A frame stops at its paragraph: what is attributed further is a byline's article or a signature's letter.
    """
    tree = tree_of(doc)
    sentence_of = [index for index, sentence in enumerate(sentences) for _ in sentence.edus]
    frames: list[int | None] = [None] * len(tree)
    pairs = set()
    for node in tree:
        outer = inner = frames[node.index]
        if node.is_leaf and outer is not None and outer != sentence_of[node.edus[0]]:
            pairs.add((sentence_of[node.edus[0]], outer))
        first, last = (sentences[sentence_of[edu]] for edu in (node.edus[0], node.edus[1] - 1))
        for child in node.children if first is not last and first.paragraph == last.paragraph else ():
            if child.role == "satellite" and qualifies(child.relation):
                frame = sentence_of[tree.heads[child.index]]
                inner = inner if sentences[frame].kind == "noise" else frame
        for child in node.children:
            frames[child.index] = inner if child.role == "nucleus" else outer
    yield from sorted(pairs)


def _backward_connectives(doc: Document, sentences: list[Sentence]) -> dict[int, list[Relation]]:
    """By sentence, the explicit relations whose connective is in it and whose other argument is before it."""
    starts = [sentence.start for sentence in sentences]
    found: dict[int, list[Relation]] = {}
    for relation in doc.relations:
        if relation.type == "explicit" and relation.connective and relation.arg1:
            index = bisect_right(starts, relation.connective[0].start) - 1
            if index >= 0 and relation.arg1[-1].end <= starts[index]:
                found.setdefault(index, []).append(relation)
    return found


def _past(
    openers: frozenset[str], text: str, start: int, end: int, *, only_before_comma: bool = False
) -> int:
    """The offset after any `openers` at `start`. In Chinese, one may be two words with no space between."""
    words = list(word_ranges(text, start, min(end, start + LONGEST_OPENER)))
    at = 0
    while at < len(words):
        for count in (2, 1):
            written = text[words[at][0] : words[min(at + count, len(words)) - 1][1]].strip(HIDDEN)
            bare = written.rstrip(_COMMAS)
            if bare.lower() in openers and not (only_before_comma and bare == written):
                at += count
                break
        else:
            return words[at][0]
    return start


def _take_off(relations: list[Relation], leaning: Leaning, text: str, sentence: Sentence, cues: Cues) -> bool:
    """Move `alone_start` past a connective that a comma sets off. Give whether another one remains.

    Without the comma, the connective may be what the word order hangs on, as in "Deshalb ging er".
    """
    is_tied = False
    for relation in sorted(relations, key=lambda relation: relation.connective[0].start):
        connective = relation.connective[0]
        if connective.end <= leaning.alone_start:
            continue
        opens = not text[leaning.alone_start : connective.start].strip(HIDDEN + _OPENING_QUOTES)
        comma = _AFTER_OPENER.match(text, connective.end, sentence.end)
        if connective.start <= leaning.alone_start and comma and any(map(relation.has_sense, _DETACHABLE)):
            leaning.alone_start = comma.end()
        elif opens:
            is_tied |= not relation.has_sense("Temporal")
        else:
            is_tied |= relation.has_sense("Comparison") or relation.has_sense("Substitution")
    quoted = text[leaning.alone_start : leaning.alone_start + 1] in _OPENING_QUOTES
    return is_tied or (quoted and bool(sentence.words) and sentence.words[0] in cues.coordinators)


def _first_name(sentence: Sentence, cues: Cues) -> int:
    """The index of the first word that may name someone, or the number of words.

    Any topic word may in a script without capitals. The first word's capital proves nothing where the
    pronoun follows at once, as in "Later she left".
    """
    for at, (written, word) in enumerate(zip(sentence.written, sentence.words, strict=True)):
        if word in cues.function_words or written.islower() or not written[0].isalpha():
            continue
        if at > 0 or not any(following in cues.persons for following in sentence.words[1:3]):
            return at
    return len(sentence.words)


def _has_unnamed_person(sentence: Sentence, cues: Cues) -> bool:
    if cues.persons.isdisjoint(sentence.words):
        return False
    return not cues.persons.isdisjoint(sentence.words[: _first_name(sentence, cues)])


def _points_back(doc: Document, text: str, sentence: Sentence, start: int, cues: Cues) -> bool:
    """Whether a pointer comes before the sentence has named anything that it could stand for.

    That is at the very start, or straight after an opening phrase, as in "In 1990, they left".
    """
    if cues.pointers.isdisjoint(sentence.words):
        return False
    first_edu = next((doc.edus[edu] for edu in sentence.edus if doc.edus[edu].end > start), None)
    opening, *rest = _CLAUSE_BREAK.split(text[start : sentence.end].replace(HIDDEN, ""), maxsplit=1)
    if opens_with_pointer(opening, cues):
        return True
    is_phrase = first_edu is not None and first_edu.end > start + len(opening) + 2
    return bool(rest) and is_phrase and opens_with_pointer(rest[0], cues)
