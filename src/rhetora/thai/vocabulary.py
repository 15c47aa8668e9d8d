"""What a Thai model knows about single words."""

import gzip
import json
from dataclasses import asdict, dataclass, field
from functools import cache, cached_property
from pathlib import Path

from rhetora.store.catalogue import SHIPPED_MODELS
from rhetora.store.manifest import reading
from rhetora.text.thai_dictionary import Dictionary, dictionary_of

SHIPPED = SHIPPED_MODELS / "th"
_FILE = "vocabulary.json.gz"


@dataclass
class Vocabulary:
    """`words` is the tokeniser's word list, and `tags` has the words with one usual tag.

    `transitive` lists the verbs that often take an object, and `ditransitive` those that can take two.
    `objects` is the table of section 7.2: how often a noun, or a verb and a noun with a space between, was
    seen as [direct, indirect] object. `noun_prepositions` usually modify the noun before them, not the verb.
    """

    words: list[str]
    tags: dict[str, str]
    transitive: list[str]
    objects: dict[str, list[int]]
    ditransitive: list[str] = field(default_factory=list)
    noun_prepositions: list[str] = field(default_factory=list)

    @cached_property
    def dictionary(self) -> Dictionary:
        return dictionary_of(tuple(self.words))

    @cached_property
    def transitive_verbs(self) -> frozenset[str]:
        return frozenset(self.transitive)

    @cached_property
    def ditransitive_verbs(self) -> frozenset[str]:
        """A vocabulary of format 1 has no list, and names these verbs only in its table."""
        return frozenset(self.ditransitive or [key.split()[0] for key in self.objects if " " in key])

    def save(self, folder: Path) -> None:
        text = json.dumps(asdict(self), ensure_ascii=False, sort_keys=True)
        (folder / _FILE).write_bytes(gzip.compress(text.encode(), mtime=0))

    @classmethod
    def load(cls, folder: Path) -> Vocabulary:
        with reading(folder / _FILE):
            return cls(**json.loads(gzip.decompress((folder / _FILE).read_bytes())))


@cache
def shipped_vocabulary() -> Vocabulary:
    return Vocabulary.load(SHIPPED)
