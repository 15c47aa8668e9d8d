"""A document's sentences as a summary sees them: who says each, and whether it says anything."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from rhetora.core.document import Document
from rhetora.core.spans import Paragraph
from rhetora.text.markers import MARKER
from rhetora.uses.cues import SENTENCE_END, Cues, bare_words, lowered
from rhetora.uses.structure import holders

HIDDEN = "\0"
"""Stands for each character of markup, so that offsets stay as they are."""

LONGEST_COURTESY = 7  # in words that name a topic
LONGEST_FIELD = 12  # in words

_MARKUP_SIGN = re.compile(r"[*_\[<>\\]")
_LABEL = re.compile(
    r"^[ \t\0]*+(?:[\[(]?[\d:.]{4,12}[\])]? )?"  # perhaps after a time
    r"([^\W\d][^\s:：,]{0,24}(?: [^\s:：,]{1,24}){0,3})\0*+(?::(?=[\s\0])|：)[\s\0]*+",
    re.MULTILINE,
)
_QUESTION = re.compile(r"[?？؟]\W*$")
_ADDRESS = re.compile(r"://|\w@\w|www\.")

Kind = Literal["statement", "question", "fragment", "lead-in", "heading", "noise"]


@dataclass(slots=True)
class Sentence:
    """`start` is past any bullet or speaker's name. `words` are in lower case, and `written` as written."""

    start: int
    end: int
    edus: range
    paragraph: int
    speaker: str = ""
    kind: Kind = "statement"
    written: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)


def without_markup(doc: Document) -> str:
    """The text with `HIDDEN` in place of markdown's signs and link targets."""
    if not _MARKUP_SIGN.search(doc.text):
        return doc.text
    from rhetora.text.given import layout_of

    pieces, done = [], 0
    for start, end in sorted(layout_of(doc).markup):
        start = max(start, done)
        pieces += [doc.text[done:start], re.sub(r"[^\n]", HIDDEN, doc.text[start:end])]
        done = max(done, end)
    return "".join(pieces) + doc.text[done:]


def find_sentences(doc: Document, text: str, cues: Cues) -> list[Sentence]:
    """The sentences in order. `text` is what `without_markup` gave."""
    turns = _turns(text)
    turn_starts = [turn.start() for turn in turns]
    firsts = _first_edus(doc, text, turn_starts, cues)
    paragraph_of = holders(doc.paragraphs, (doc.edus[first].start for first in firsts))
    sentences = []
    for (first, stop), index in zip(pairwise([*firsts, len(doc.edus)]), paragraph_of, strict=True):
        sentence = Sentence(doc.edus[first].start, doc.edus[stop - 1].end, range(first, stop), index)
        paragraph = doc.paragraphs[index] if doc.paragraphs else Paragraph(0, len(text), text)
        if paragraph.kind == "item" and sentence.start == paragraph.start:
            marker = MARKER.match(text, sentence.start, sentence.end)
            sentence.start = marker.end() if marker else sentence.start
        if turn := bisect_right(turn_starts, sentence.start):
            sentence.speaker = turns[turn - 1][1].replace(HIDDEN, "")
            sentence.start = min(max(sentence.start, turns[turn - 1].end()), sentence.end)
        own = text[sentence.start : sentence.end].replace(HIDDEN, "").strip()
        sentence.written = bare_words(own)
        sentence.words = lowered(sentence.written)
        sentence.kind = "heading" if paragraph.kind == "heading" else _kind(own, sentence, cues)
        sentences.append(sentence)
    return sentences


def has_open_quote(text: str) -> bool:
    """Languages differ on which mark opens a quotation, so the marks are only counted."""
    return sum(map(text.count, '"“”„«»「」')) % 2 == 1


def _turns(text: str) -> list[re.Match[str]]:
    """The `Name:` that opens each turn, if the text is a transcript: speakers return, and change often."""
    labels = [label for label in _LABEL.finditer(text) if not label[1].islower()]
    counts = Counter(label[1] for label in labels)
    if len(counts) < 2 or 2 * sum(count for count in counts.values() if count > 1) < len(labels):
        return []
    lines = [text[label.end() : label.end() + 2000].partition("\n")[0] for label in labels]
    spoken = sum(len(line) > 80 or bool(SENTENCE_END.search(line)) for line in lines)
    all_lines = sum(1 for line in text.splitlines() if line.strip())
    return labels if 3 * spoken >= len(labels) and 6 * len(labels) >= all_lines else []


def _first_edus(doc: Document, text: str, turn_starts: list[int], cues: Cues) -> list[int]:
    """The EDU that opens each sentence. Where a file marks no sentences, punctuation does."""
    if not doc.edus:
        return []
    starts = [edu.start for edu in doc.edus]
    firsts = {0}
    for blocks in (doc.sentences, doc.paragraphs):
        firsts.update(_changes(holders(blocks, starts)))
    firsts.update(_changes([bisect_right(turn_starts, start) for start in starts]))
    if not doc.sentences:
        ended = (cues.unpunctuated or SENTENCE_END.search(text, edu.start, edu.end) for edu in doc.edus[:-1])
        firsts.update(index for index, has_ended in enumerate(ended, 1) if has_ended)
    return sorted(firsts)


def _changes(values: list[int]) -> Iterator[int]:
    return (index for index, (before, value) in enumerate(pairwise(values), 1) if value != before)


def _kind(text: str, sentence: Sentence, cues: Cues) -> Kind:
    """Noise is what no summary should hold: greetings, grunts, bylines, addresses and fields of a form."""
    topics = sum(word not in cues.function_words and not word.isdigit() for word in sentence.words)
    if not topics:
        return "noise"
    if topics <= LONGEST_COURTESY and any(at < 3 for at in cues.courtesies.starts(sentence.words)):
        return "noise"
    is_short = len(sentence.words) <= LONGEST_FIELD
    if is_short and (_ADDRESS.search(text) or _is_all_names(sentence.written, cues)):
        return "noise"
    if _QUESTION.search(text[-8:]):
        return "question"
    if SENTENCE_END.search(text[-40:]):
        return "statement" if topics > 1 else "fragment"
    if text.endswith((":", "：")):
        return "noise" if is_short else "lead-in"
    if is_short and (topics == 1 or _LABEL.match(text)):
        return "noise"
    return "statement" if cues.unpunctuated else "fragment"


def _is_all_names(written: list[str], cues: Cues) -> bool:
    """Whether there are only names and numbers, as in a byline, a date or a signature."""
    has_case = any(word != word.lower() for word in written)
    is_shouted = len(written) > 4 and all(word == word.upper() for word in written)
    others = (word for word in written if word.islower() and word not in cues.links)
    return has_case and not is_shouted and not any(others)
