"""The vocabulary's word list, and each word's usual tag."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

import numpy as np
from pythainlp.corpus import thai_orst_words, thai_words
from pythainlp.tag import pos_tag

from recipes.thai.treebank import TreebankWord, text_of
from rhetora.text.thai_dictionary import Dictionary
from rhetora.thai.markers import MARKERS
from rhetora.thai.tags import GROUPS, TAGS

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
_FEWEST_MISCUTS = 5
_NOUN_PREFIXES = ("คำ", "ผู้", "นัก", "ข้อ")


def word_list(sentences: Sequence[list[TreebankWord]], lists: Mapping[str, list[str]]) -> list[str]:
    """The tokeniser's words. `lists` has those to `split`, those to keep `whole`, and those of some tags."""
    in_treebank = Counter(token.form for sentence in sentences for token in sentence)
    words = _published_words(in_treebank, set(lists["split"])) | _derived_nouns()
    words |= {word for name in ("whole", *TAGS) for word in lists.get(name, ())}
    return sorted(words - _misleading_words(words, sentences))


def word_tags(
    sentences: Sequence[list[TreebankWord]],
    texts: Iterable[list[str]],
    words: Iterable[str],
    lists: Mapping[str, list[str]],
) -> dict[str, str]:
    """The tag of each word that has one usual tag. `texts` are raw texts, cut into words."""
    known = dict.fromkeys(sorted(_derived_nouns()), "NCMN") | _treebank_tags(sentences)
    tags = _tags_from_context(texts, known, set(words)) | known
    tags = {word: tag for word, tag in tags.items() if word not in MARKERS}
    tags |= {word: "JSBR" for word, marker in MARKERS.items() if not marker.ambiguous}
    return tags | {word: tag for tag in TAGS for word in lists.get(tag, ())}


def _derived_nouns() -> set[str]:
    """Nouns such as ผู้เช่า and คำสั่ง. Cut in two, they look like a subject and its verb."""
    stems = {word for word in thai_orst_words() if len(word) > 1} - MARKERS.keys()
    return {prefix + stem for prefix in _NOUN_PREFIXES for stem in stems} & thai_words()


def _misleading_words(words: set[str], sentences: Sequence[list[TreebankWord]]) -> set[str]:
    """Rare words that the treebanks' text matches only by chance, as วจะ does in แล้วจะ."""
    dictionary = Dictionary([*words, *MARKERS])
    right, wrong = set(), Counter[str]()
    for sentence in sentences:
        edges = {edge for token in sentence for edge in (token.start, token.end)}
        forms, _, starts = dictionary.split(text_of(sentence))
        right.update(token.form for token in sentence)
        for form, start in zip(forms, starts, strict=True):
            end = start + len(form)
            if start in edges and end in edges:
                right.add(form)
            elif not edges.isdisjoint(range(start + 1, end)):
                wrong[form] += 1
    return {form for form, count in wrong.items() if count >= _FEWEST_MISCUTS} - right


def _published_words(in_treebank: Counter[str], split: set[str]) -> set[str]:
    """PyThaiNLP's list, less the phrases in it: they hide markers, and the tagger has not seen them."""
    standard = {word for word in thai_orst_words() if len(word) > 1} - split
    simple = Dictionary(standard)
    kept = {
        word
        for word in thai_words()
        if word in standard or in_treebank[word] > 2 or not standard.issuperset(simple.split(word)[0])
    }
    return {word for word in kept - split if len(word) > 1 and " " not in word and "ๆ" not in word}


def _treebank_tags(sentences: Sequence[list[TreebankWord]]) -> dict[str, str]:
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
