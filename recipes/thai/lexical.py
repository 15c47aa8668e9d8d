"""Building the vocabulary: the word list, each word's usual tag, and what verbs take as objects."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

import numpy as np
from pythainlp.corpus import thai_orst_words, thai_words
from pythainlp.tag import pos_tag

from recipes.thai.treebank import Token
from rhetora.text.thai_dictionary import Dictionary
from rhetora.thai.constituents import DITRANSITIVE
from rhetora.thai.markers import MARKERS
from rhetora.thai.tags import GROUPS, TAGS
from rhetora.thai.vocabulary import Vocabulary

_TAGS_OF_UPOS = {
    "VERB": GROUPS["verb"],
    "NOUN": ("NCMN", *GROUPS["classifier"], "NTTL", "FIXN"),
    "PROPN": ("NPRP", "NCMN"),
    "ADJ": ("VATT",),
    "ADV": ("ADVN", "XVBM", "XVAE", "ADVI", "ADVP", "ADVS", "FIXV"),
    "ADP": ("RPRE",),
    "DET": GROUPS["determiner"],
    "NUM": ("DCNM",),
    "PRON": GROUPS["pronoun"],
}
_DOMINANT = 0.85
_CONTEXT_WORDS = 150
_FEWEST_USES = 4


def build_vocabulary(
    sentences: Sequence[list[Token]], raw_texts: Iterable[str], lists: Mapping[str, list[str]]
) -> Vocabulary:
    """`lists` has the words to `split`, the set phrases to keep `whole`, and the words of some tags."""
    written = {word: tag for tag in TAGS for word in lists.get(tag, ())}
    in_treebank = Counter(token.form for sentence in sentences for token in sentence)
    words = sorted({*_word_list(in_treebank, set(lists["split"])), *lists["whole"], *written})
    dictionary = Dictionary([*words, *MARKERS])
    tags = _treebank_tags(sentences)
    tags = _tags_from_context((dictionary.split(text)[1] for text in raw_texts), tags, set(words)) | tags
    tags = {word: tag for word, tag in tags.items() if word not in MARKERS}
    tags |= {word: "JSBR" for word, marker in MARKERS.items() if not marker.ambiguous}
    return Vocabulary(words, tags | written, _transitive(sentences), _objects(sentences))


def _word_list(in_treebank: Counter[str], split: set[str]) -> set[str]:
    """PyThaiNLP's list, less the phrases in it: they hide markers, and the tagger has not seen them."""
    standard = {word for word in thai_orst_words() if len(word) > 1} - split
    simple = Dictionary(standard)
    kept = {
        word
        for word in thai_words()
        if word in standard or in_treebank[word] > 2 or not standard.issuperset(simple.split(word)[0])
    }
    return {word for word in kept - split if len(word) > 1 and " " not in word and "ๆ" not in word}


def _treebank_tags(sentences: Sequence[list[Token]]) -> dict[str, str]:
    """For a word with one usual UD class, the ORCHID tag of that class which the tagger gives it most."""
    classes: dict[str, Counter[str]] = defaultdict(Counter)
    given: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        for token, (_, tag) in zip(
            sentence, pos_tag([token.form for token in sentence], corpus="orchid"), strict=True
        ):
            classes[token.form][token.upos] += 1
            given[token.form][tag] += 1
    tags = {}
    for word, counts in classes.items():
        upos, count = counts.most_common(1)[0]
        if upos in _TAGS_OF_UPOS and count >= _DOMINANT * counts.total() and "ก" <= word[0] <= "ไ":
            tags[word] = max(_TAGS_OF_UPOS[upos], key=given[word].__getitem__)
    return tags


def _tags_from_context(texts: Iterable[list[str]], known: dict[str, str], listed: set[str]) -> dict[str, str]:
    """Nouns and verbs that the treebanks lack, told apart by their neighbours in raw text."""
    from scipy import sparse
    from sklearn.linear_model import LogisticRegression
    from sklearn.preprocessing import normalize

    pairs: Counter[tuple[str, str]] = Counter()
    uses: Counter[str] = Counter()
    for text in texts:
        pairs.update(pairwise(text))
        uses.update(text)
    rows = {word: row for row, word in enumerate(w for w in sorted(listed) if uses[w] >= _FEWEST_USES)}
    columns = {word: column for column, (word, _) in enumerate(uses.most_common(_CONTEXT_WORDS))}
    contexts = sparse.dok_array((len(rows), 2 * len(columns)))
    for pair, count in pairs.items():
        for side in (0, 1):
            if pair[side] in rows and pair[1 - side] in columns:
                contexts[rows[pair[side]], 2 * columns[pair[1 - side]] + side] = np.log1p(count)
    matrix = normalize(contexts.toarray())
    taught = [word for word in rows if word in known]
    usual = {"NCMN": "NCMN", "NPRP": "NCMN", "VACT": "VACT", "VSTA": "VACT", "VATT": "VATT"}
    learner = LogisticRegression(C=10, max_iter=500)
    learner.fit(matrix[[rows[word] for word in taught]], [usual.get(known[word], "") for word in taught])
    return {
        word: str(learner.classes_[chances.argmax()])
        for word, chances in zip(rows, learner.predict_proba(matrix), strict=True)
        if chances.max() >= 0.7 and learner.classes_[chances.argmax()]
    }


def _transitive(sentences: Sequence[list[Token]]) -> list[str]:
    balance: Counter[str] = Counter()
    for token in (token for sentence in sentences for token in sentence if token.upos == "VERB"):
        balance[token.form] += 1 if token.has("obj") else -1
    return sorted(word for word, lead in balance.items() if lead > 0)


def _objects(sentences: Sequence[list[Token]]) -> dict[str, list[int]]:
    """Bare indirect objects are rare, so pronouns, and recipients with a preposition, count as such too."""
    table: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    for token in (token for sentence in sentences for token in sentence):
        verb = token.head.form if token.head else ""
        recipient = any(
            child.form in ("แก่", "แด่", "ให้") and child.relation == "case" for child in token.children
        )
        if token.relation == "iobj" or recipient or (token.relation == "obj" and verb in DITRANSITIVE):
            for key in [token.form, f"{verb} {token.form}"][: 1 + (verb in DITRANSITIVE)]:
                table[key][token.relation != "obj" or token.upos == "PRON"] += 1
    return dict(table)
