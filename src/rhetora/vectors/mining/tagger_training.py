"""Training the sentence splitter and tagger on documents with CoNLL-U tokens."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.svm import LinearSVC

from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.formats.disrpt.conllu import word_rows
from rhetora.text.view import View
from rhetora.vectors.mining.arguments import VERB_TAGS
from rhetora.vectors.mining.tagger import (
    FEATURES_USED,
    PADDING,
    REACH,
    Tagged,
    Tagger,
    may_end_sentence,
    word_features,
)
from rhetora.vectors.words import ENGLISH_TOKEN, PARAGRAPH_BREAK

FOLDS = 5
SMALLEST_WEIGHT = 0.02


class Annotated(NamedTuple):
    """A document cut by our tokeniser. `tokens` has the paragraph breaks too; the other fields have not."""

    document: Document
    tokens: list[str]
    gold: Tagged
    lemmas: list[str]
    offsets: np.ndarray  # where each word starts in the document's text


def annotate(document: Document) -> Annotated:
    """Give each of our tokens the tag of the treebank token that it starts in."""
    if not document.tokens or not document.sentences:
        raise InputError(f"{document.id}: training a miner needs tagged tokens and sentences")
    view = View(document.text)
    found = list(ENGLISH_TOKEN.finditer(view.text))
    kept = [match for match in found if match[0] != PARAGRAPH_BREAK]
    offsets = np.array([view.span(*match.span()).start for match in kept], dtype=int)
    rows = [(word_rows(token.lines) or [["_"] * 10])[0] for token in document.tokens]
    owners = np.searchsorted([token.start for token in document.tokens], offsets, side="right") - 1
    starts = np.searchsorted(offsets, [sentence.start for sentence in document.sentences])
    gold = Tagged(
        [match[0].lower() for match in kept],
        [rows[owner][4] for owner in owners],
        sorted({0, *starts.tolist(), len(kept)}),
    )
    lemmas = [rows[owner][2].lower() for owner in owners]
    return Annotated(document, [match[0] for match in found], gold, lemmas, offsets)


def train_tagger(corpus: Sequence[Annotated]) -> Tagger:
    # Each document sees only the tags that its words took in other folds, as new text will.
    usual = [
        _usual_tags([item for i, item in enumerate(corpus) if i % FOLDS != fold]) for fold in range(FOLDS)
    ]
    names = {"": 0}
    described, is_word, starts, candidates = [], [], [], []
    for index, item in enumerate(corpus):
        stream = PADDING + item.tokens + PADDING
        ids = {
            word: [names.setdefault(name, len(names)) for name in word_features(word, usual[index % FOLDS])]
            for word in dict.fromkeys(stream)
        }
        described += [ids[word] for word in stream]
        is_word += [word != PARAGRAPH_BREAK for word in stream]
        candidates += [may_end_sentence(word) for word in [PARAGRAPH_BREAK, *stream[:-1]]]
        starts += np.isin(np.arange(len(item.offsets)), item.gold.bounds).tolist()
    design, features = _design(np.array(described), np.flatnonzero(is_word), list(names))

    tagging = LinearSVC(C=0.1, tol=0.05, dual=True, random_state=0)
    tagging.fit(design, [tag for item in corpus for tag in item.gold.tags])
    asked = np.array(candidates)[is_word]
    splitting = LinearSVC(C=0.1, dual=True, random_state=0).fit(design[asked], np.array(starts)[asked])

    weights = np.vstack([tagging.coef_, splitting.coef_]).T.reshape(len(FEATURES_USED), len(features), -1)
    weights[np.abs(weights) < SMALLEST_WEIGHT] = 0
    bias = np.concatenate([tagging.intercept_, splitting.intercept_])
    return Tagger(features, tagging.classes_.tolist(), weights, bias, _usual_tags(corpus), _lemmas(corpus))


def _design(
    described: np.ndarray, centres: np.ndarray, names: list[str]
) -> tuple[sparse.csr_array, list[str]]:
    """One row for each centre, over the features that occur twice or more, with their names."""
    frequent = np.bincount(described.ravel()) >= 2
    frequent[0] = True
    described = np.where(frequent, np.cumsum(frequent) - 1, 0)[described]
    width = int(frequent.sum())
    columns = np.hstack(
        [
            described[centres + place - REACH, :used] + place * width
            for place, used in enumerate(FEATURES_USED)
        ]
    ).astype(np.int32)
    pointers = np.arange(0, columns.size + 1, columns.shape[1], dtype=np.int32)
    design = sparse.csr_array(
        ((columns.ravel() % width > 0).astype(float), columns.ravel(), pointers),
        shape=(len(centres), width * len(FEATURES_USED)),
    )
    design.eliminate_zeros()
    return design, [name for name, kept in zip(names, frequent, strict=True) if kept]


def _usual_tags(corpus: Sequence[Annotated]) -> dict[str, str]:
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for item in corpus:
        for word, tag in zip(item.gold.words, item.gold.tags, strict=True):
            seen[word][tag] += 1
    return {
        word: "|".join(sorted(tag for tag, count in tags.items() if count >= 0.1 * tags.total()))
        for word, tags in seen.items()
    }


def _lemmas(corpus: Sequence[Annotated]) -> dict[str, str]:
    seen = Counter(
        (word, lemma)
        for item in corpus
        for word, tag, lemma in zip(item.gold.words, item.gold.tags, item.lemmas, strict=True)
        if tag in VERB_TAGS and lemma != "_"
    )
    commonest = dict(pair for pair, _ in reversed(seen.most_common()))
    return {word: lemma for word, lemma in commonest.items() if word != lemma}
