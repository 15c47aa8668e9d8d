"""The paper's additional features (section 5.2), after Pitler et al. (2009). They are for English."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, product
from statistics import fmean

from rhetora.core.files import StrPath
from rhetora.vectors.mining.arguments import VERB_TAGS
from rhetora.vectors.mining.logistic_miner import shipped_model
from rhetora.vectors.mining.tagger import Tagged
from rhetora.vectors.senses.lexicons import Lexicon, read_polarity, read_tags, read_verb_classes
from rhetora.vectors.senses.pair import ArgumentPair
from rhetora.vectors.words import english_words, prose

_NEGATIONS = frozenset({"not", "n't", "no", "never", "neither", "nor", "without", "hardly"})
_NEGATION_REACH = 3
_VERB_PHRASE_TAGS = VERB_TAGS | {"RB", "TO", "RP"}
_ENDINGS = (
    ("ies", "y"),
    ("ied", "y"),
    ("s", ""),
    ("es", ""),
    ("ed", "e"),
    ("ed", ""),
    ("ing", "e"),
    ("ing", ""),
)
_NUMBER = re.compile(r"\d")

Traits = dict[str, set[str]]

# The families for which each value in Arg1 is also paired with each value in Arg2.
_CROSSED = ("first", "last", "modal", "number", "polarity", "inquirer verb", "phrase length")


@dataclass(repr=False)
class AdditionalFeatures:
    """Numbers, modals, verb-phrase length, and first, last and first three words; production rules where
    pairs have them; and verb classes, polarity and General Inquirer tags where there is a lexicon."""

    verb_classes: Lexicon = field(default_factory=dict)
    polarity: Lexicon = field(default_factory=dict)
    inquirer: Lexicon = field(default_factory=dict)

    @classmethod
    def from_files(
        cls,
        *,
        verb_classes: StrPath | None = None,
        polarity: StrPath | None = None,
        inquirer: StrPath | None = None,
    ) -> AdditionalFeatures:
        return cls(
            read_verb_classes(verb_classes) if verb_classes else {},
            read_polarity(polarity) if polarity else {},
            read_tags(inquirer) if inquirer else {},
        )

    def describe(self, pairs: Sequence[ArgumentPair]) -> list[set[str]]:
        """The names of each pair's features, all of which are binary."""
        tagged = shipped_model().tagger.tag(
            [english_words(prose(text)) for pair in pairs for text in pair[:2]]
        )
        return [
            set(_combine(self._traits(arg1, pair.rules1), self._traits(arg2, pair.rules2)))
            for pair, arg1, arg2 in zip(pairs, tagged[::2], tagged[1::2], strict=True)
        ]

    def _traits(self, argument: Tagged, rules: frozenset[str]) -> Traits:
        tokens = list(zip(argument.words, argument.tags, strict=True))
        words = [word for word in argument.words if word[0].isalnum()]
        verbs = [word for word, tag in tokens if tag in VERB_TAGS]
        return {
            "first": set(words[:1]),
            "last": set(words[-1:]),
            "first three": {" ".join(words[:3])} - {""},
            "modal": {name for word, tag in tokens if tag == "MD" for name in (word, "any")},
            "number": {kind for word, tag in tokens if (kind := _number_kind(word, tag))},
            "phrase length": _verb_phrase_length(argument.tags),
            "rule": set(rules),
            "verb class": {tag for verb in verbs for tag in _look_up(verb, self.verb_classes)},
            "polarity": set(self._polarities(argument.words)),
            "inquirer": {tag for word in words for tag in _look_up(word, self.inquirer)},
            "inquirer verb": {tag for verb in verbs for tag in _look_up(verb, self.inquirer)},
        }

    def _polarities(self, words: list[str]) -> Iterator[str]:
        for index, word in enumerate(words):
            for polarity in _look_up(word, self.polarity):
                negated = not _NEGATIONS.isdisjoint(words[max(0, index - _NEGATION_REACH) : index])
                yield f"negated {polarity}" if negated else polarity


def _combine(arg1: Traits, arg2: Traits) -> Iterator[str]:
    for family in arg1:
        yield from (f"arg1 {family}: {value}" for value in arg1[family])
        yield from (f"arg2 {family}: {value}" for value in arg2[family])
    for family in _CROSSED:
        yield from (f"{family}: {left} | {right}" for left, right in product(arg1[family], arg2[family]))
    yield from (f"both rule: {rule}" for rule in arg1["rule"] & arg2["rule"])
    if shared := arg1["verb class"] & arg2["verb class"]:
        yield f"shared verb classes: {min(len(shared), 5)}"


def _look_up(word: str, lexicon: Lexicon) -> list[str]:
    """The tags of the word itself, or else of its base form."""
    if word in lexicon or not lexicon:
        return lexicon.get(word, [])
    bases = [word.removesuffix(ending) + rest for ending, rest in _ENDINGS if word.endswith(ending)]
    bases = [base for base in (shipped_model().tagger.lemmas.get(word, ""), *bases) if len(base) > 1]
    return next((lexicon[base] for base in bases if base in lexicon), [])


def _number_kind(word: str, tag: str) -> str | None:
    if word in ("%", "percent"):
        return "percentage"
    if word in ("$", "£", "€", "dollars"):
        return "money"
    return "number" if tag == "CD" or _NUMBER.match(word) else None


def _verb_phrase_length(tags: list[str]) -> set[str]:
    """The mean length, to the nearest word, of the verb chunks: `has not been seen` has four."""
    runs = (list(run) for inside, run in groupby(tags, _VERB_PHRASE_TAGS.__contains__) if inside)
    lengths = [len(run) for run in runs if not VERB_TAGS.isdisjoint(run)]
    return {str(min(round(fmean(lengths)), 6)) if lengths else "0"}
