"""What a Thai model knows about single words."""

import gzip
import json
from dataclasses import asdict, dataclass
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

    `transitive` lists the verbs that usually take an object. `objects` is the table of section 7.2: how
    often a noun, or a verb and a noun with a space between, was seen as [direct, indirect] object.
    """

    words: list[str]
    tags: dict[str, str]
    transitive: list[str]
    objects: dict[str, list[int]]

    @cached_property
    def dictionary(self) -> Dictionary:
        return dictionary_of(tuple(self.words))

    @cached_property
    def transitive_verbs(self) -> frozenset[str]:
        return frozenset(self.transitive)

    def save(self, folder: Path) -> None:
        text = json.dumps(asdict(self), ensure_ascii=False, sort_keys=True)
        (folder / _FILE).write_bytes(gzip.compress(text.encode(), mtime=0))

    @classmethod
    def load(cls, folder: Path) -> "Vocabulary":
        with reading(folder / _FILE):
            return cls(**json.loads(gzip.decompress((folder / _FILE).read_bytes())))


@cache
def shipped_vocabulary() -> Vocabulary:
    return Vocabulary.load(SHIPPED)
