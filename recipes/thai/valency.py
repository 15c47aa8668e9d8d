"""What verbs take as objects, and which prepositions go with nouns, counted in treebanks and raw text."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from recipes.thai.treebank import TreebankWord
from rhetora.thai.constituents import DATIVES

_VERB_TAGS = ("VACT", "VSTA")
_NOUN_TAGS = ("NCMN", "NPRP", "PPRS", "FIXN", "NTTL")
_NOMINALISERS = ("การ", "ความ", "ผู้")
_LONGEST_OBJECT = 4  # words
_FEWEST = 3  # sightings that show anything
_FEWEST_RAW_USES = 10
_TREEBANK_OBJECT_SHARE = 1 / 3  # Thai often leaves out the object of a transitive verb
_RAW_OBJECT_SHARE = 0.5  # higher, since not every noun after a verb is its object
_SECOND_OBJECT_SHARE = 0.05


@dataclass
class Frames:
    """For each verb: its `uses`, those `with_object`, its different `objects`, and those `with_second`.

    A second object is a recipient, or the clause after the person who is asked or told. Different objects
    are counted, not uses, because news repeats its formulas.
    `pairs` counts each verb and noun, as direct object (0) and as recipient (1), where there are both.
    """

    uses: Counter[str] = field(default_factory=Counter)
    with_object: Counter[str] = field(default_factory=Counter)
    objects: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    with_second: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    pairs: Counter[tuple[str, str, int]] = field(default_factory=Counter)

    def add_object(self, verb: str, noun: str) -> None:
        self.with_object[verb] += 1
        self.objects[verb].add(noun)

    def add_pair(self, verb: str, thing: str, recipient: str) -> None:
        self.with_second[verb].add(thing)
        self.pairs.update([(verb, thing, 0), (verb, recipient, 1)])


def treebank_frames(sentences: Sequence[list[TreebankWord]]) -> Frames:
    """The frames that the gold dependencies show."""
    frames = Frames()
    for verb in (token for sentence in sentences for token in sentence if token.upos == "VERB"):
        frames.uses[verb.form] += 1
        direct = next((child for child in verb.children if child.relation == "obj"), None)
        if direct is None:
            continue
        frames.add_object(verb.form, direct.form)
        recipient = next(filter(_is_recipient, verb.children), None)
        if recipient:
            frames.add_pair(verb.form, direct.form, recipient.form)
        elif direct.upos == "PRON" and direct.index > verb.index and verb.has("ccomp"):
            frames.with_second[verb.form].add(direct.form)
    return frames


def _is_recipient(token: TreebankWord) -> bool:
    """The treebanks also call scores, durations and "each other" indirect objects."""
    if token.relation == "iobj":
        return token.upos != "NUM" and not token.has("nummod") and token.form != "กัน"
    return any(child.relation == "case" and child.form in DATIVES for child in token.children)


def raw_frames(texts: Iterable[list[str]], tags: Mapping[str, str]) -> Frames:
    """A verb and a few nouns, then "to" and a noun, or ว่า. A bare ให้ is too often "let" to count as "to"."""
    verbs = {word for word, tag in tags.items() if tag in _VERB_TAGS} | {"ให้"}
    verbs = {word for word in verbs if not word.startswith(_NOMINALISERS)}
    nouns = {word for word, tag in tags.items() if tag in _NOUN_TAGS}
    frames = Frames()
    for text in texts:
        for at in range(1, len(text) - _LONGEST_OBJECT - 2):
            verb = text[at]
            if verb not in verbs or text[at - 1] in _NOMINALISERS:
                continue
            frames.uses[verb] += 1
            end = at + 1
            while end <= at + _LONGEST_OBJECT and (text[end] in nouns or text[end - 1] in _NOMINALISERS):
                end += 1
            if end > at + 1:
                frames.add_object(verb, text[at + 1])
                if text[end] in DATIVES and text[end] != "ให้" and text[end + 1] in nouns:
                    frames.add_pair(verb, text[at + 1], text[end + 1])
                elif text[end] == "ว่า" and tags.get(text[at + 1]) in ("PPRS", "NTTL"):
                    frames.with_second[verb].add(text[at + 1])
    return frames


def transitive_verbs(treebank: Frames, raw: Frames) -> list[str]:
    """The treebanks decide, and raw text where they have too little to go by."""
    verbs = []
    for verb in sorted(treebank.uses.keys() | raw.uses.keys()):
        if treebank.uses[verb] < _FEWEST and raw.uses[verb] >= _FEWEST_RAW_USES:
            is_transitive = raw.with_object[verb] >= _RAW_OBJECT_SHARE * raw.uses[verb]
        else:
            is_transitive = treebank.with_object[verb] > _TREEBANK_OBJECT_SHARE * treebank.uses[verb]
        if is_transitive:
            verbs.append(verb)
    return verbs


def ditransitive_verbs(treebank: Frames, raw: Frames) -> set[str]:
    """The verbs of whose different objects enough come with a second one, in the treebanks or in all."""

    def holds(objects: set[str], with_second: set[str]) -> bool:
        return len(with_second) >= max(_FEWEST, _SECOND_OBJECT_SHARE * len(objects))

    verbs = set()
    for verb in treebank.objects.keys() | raw.objects.keys():
        objects, with_second = treebank.objects[verb], treebank.with_second[verb]
        if holds(objects, with_second) or holds(
            objects | raw.objects[verb], with_second | raw.with_second[verb]
        ):
            verbs.add(verb)
    return verbs


def object_table(verbs: Iterable[str], *sources: Frames) -> dict[str, list[int]]:
    """The table of section 7.2, as `Vocabulary.objects` describes it. `verbs` get rows of their own."""
    ditransitive = set(verbs)
    table: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    for frames in sources:
        for (verb, noun, column), count in frames.pairs.items():
            table[noun][column] += count
            if verb in ditransitive:
                table[f"{verb} {noun}"][column] += count
    return {key: counts for key, counts in table.items() if sum(counts) >= _FEWEST}


def noun_prepositions(sentences: Sequence[list[TreebankWord]]) -> list[str]:
    """The prepositions that, straight after an object, more often modify a noun than the verb."""
    lead: Counter[str] = Counter()
    for sentence in sentences:
        for token in sentence[1:]:
            after_object = sentence[token.index - 1].role == "O" and not token.spaced
            modified = token.head.head if token.head else None
            if token.relation == "case" and after_object and modified:
                lead[token.form] += 1 if modified.upos in ("NOUN", "PROPN", "PRON") else -1
    return sorted(word for word, count in lead.items() if count >= _FEWEST)
