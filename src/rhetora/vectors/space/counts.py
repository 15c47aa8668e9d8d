"""How often each word stands in the arguments of each connective (section 3.1)."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

import numpy as np
from scipy import sparse

from rhetora.core.errors import InputError
from rhetora.core.files import StrPath
from rhetora.store.catalogue import find_vectors
from rhetora.store.manifest import read_manifest, reading
from rhetora.vectors import storage
from rhetora.vectors.mining.miner import Example
from rhetora.vectors.words import first_word

# An argument's first word is counted both in the argument and on its own.
PLACES = ("arg1", "arg2", "first1", "first2")


@dataclass(eq=False, repr=False)
class Counts:
    """`matrix[i, 4 * j + k]` counts word `i` with connective `j` in `PLACES[k]`. Counts add up with `+`.

    `examples` has the number of relations of each connective, and `corpus_words` the size of the corpus.
    """

    words: list[str]
    connectives: list[str]
    matrix: sparse.csr_array
    examples: np.ndarray
    tokeniser: str = "en"
    corpus_words: int = 0

    def frequencies(self, *places: str) -> sparse.csr_array:
        """(words, connectives), summed over `places`. The default, both arguments, is the paper's F."""
        wanted = np.array([[place in (places or ("arg1", "arg2"))] for place in PLACES], dtype=np.int64)
        chooser = sparse.kron(sparse.eye_array(len(self.connectives), dtype=np.int64), wanted, format="csr")
        return sparse.csr_array(self.matrix @ chooser).sorted_indices()

    def __add__(self, other: Counts) -> Counts:
        total = RunningCounts(self.tokeniser)
        total.add(self)
        total.add(other)
        return total.counts()

    def __repr__(self) -> str:
        return (
            f"Counts({len(self.words):,} words, {len(self.connectives):,} connectives, "
            f"{self.examples.sum():,} examples)"
        )

    def write(self, path: Path, *, compress: bool = True) -> None:
        header = {name: getattr(self, name) for name in ("words", "connectives", "tokeniser", "corpus_words")}
        matrix = self.matrix
        with path.open("wb") as file:
            (np.savez_compressed if compress else np.savez)(
                file,
                header=storage.pack(header),
                examples=self.examples,
                counts=_narrow(matrix.data),
                columns=_narrow(matrix.indices),
                row_lengths=_narrow(np.diff(matrix.indptr)),
            )

    @classmethod
    def read(cls, path: Path) -> Counts:
        with np.load(path) as arrays:
            header = storage.unpack(arrays["header"])
            pointers = np.concatenate([[0], np.cumsum(arrays["row_lengths"], dtype=np.int64)])
            matrix = sparse.csr_array(
                (arrays["counts"].astype(np.int64), arrays["columns"].astype(np.int32), pointers),
                shape=(len(header["words"]), len(PLACES) * len(header["connectives"])),
            )
            matrix.check_format()
            return cls(matrix=matrix, examples=arrays["examples"], **header)

    @classmethod
    def load(cls, folder: StrPath | None = None) -> Counts:
        """The counts in a folder of saved vectors; by default those of the shipped ones."""
        path = find_vectors(folder)
        read_manifest(path, "vectors")
        with reading(path):
            return cls.read(path / "counts.npz")


def _narrow(numbers: np.ndarray) -> np.ndarray:
    return numbers.astype(np.min_scalar_type(int(numbers.max(initial=0))))


def _numbering() -> defaultdict[str, int]:
    return defaultdict(count().__next__)


def _number(names: Iterable[str], numbering: defaultdict[str, int]) -> np.ndarray:
    return np.fromiter(map(numbering.__getitem__, names), dtype=np.int32)


def count_batch(examples: Sequence[Example], tokeniser: str) -> Counts:
    words, connectives = _numbering(), _numbering()
    columns = _number((example.connective for example in examples), connectives)
    bags = [bag for _, arg1, arg2 in examples for bag in (arg1, arg2, first_word(arg1), first_word(arg2))]
    rows = _number(chain.from_iterable(bags), words)
    bag_columns = (len(PLACES) * columns[:, None] + np.arange(len(PLACES), dtype=np.int32)).ravel()
    matrix = sparse.csr_array(
        (np.ones(len(rows), dtype=np.int64), (rows, bag_columns.repeat(list(map(len, bags))))),
        shape=(len(words), len(PLACES) * len(connectives)),
    )
    return Counts(list(words), list(connectives), matrix, np.bincount(columns), tokeniser)


class RunningCounts:
    """A running sum of counts. What waits to be merged never outgrows the sum itself by much."""

    def __init__(self, tokeniser: str) -> None:
        self._tokeniser = tokeniser
        self._words, self._connectives = _numbering(), _numbering()
        self._examples: defaultdict[str, int] = defaultdict(int)
        self._corpus_words = 0
        self._matrix = sparse.csr_array((0, 0), dtype=np.int64)
        self._waiting: list[tuple[np.ndarray, np.ndarray, np.ndarray]] = []
        self._waiting_size = 0

    def add(self, counts: Counts) -> None:
        if counts.tokeniser != self._tokeniser:
            raise InputError(
                f"counts with the tokenisers {self._tokeniser!r} and {counts.tokeniser!r} cannot be added"
            )
        matrix = counts.matrix
        rows = _number(counts.words, self._words).repeat(np.diff(matrix.indptr))
        connective, place = np.divmod(matrix.indices.astype(np.int32), len(PLACES))
        columns = len(PLACES) * _number(counts.connectives, self._connectives)[connective] + place
        self._waiting.append((matrix.data, rows, columns))
        self._waiting_size += len(rows) + 100
        for name, number in zip(counts.connectives, counts.examples.tolist(), strict=True):
            self._examples[name] += number
        self._corpus_words += counts.corpus_words
        if self._waiting_size > max(1_000_000, self._matrix.nnz // 2):
            self._merge()

    def counts(self, *, ordered: bool = True) -> Counts:
        """The sum so far. `ordered`, it has the commonest words first, however it was reached."""
        self._merge()
        words, matrix = list(self._words), self._matrix
        connectives = sorted(self._connectives) if ordered else list(self._connectives)
        if ordered:
            alphabetical = np.array(sorted(range(len(words)), key=words.__getitem__), dtype=int)
            rows = alphabetical[np.argsort(-matrix.sum(axis=1)[alphabetical], kind="stable")]
            columns = len(PLACES) * _number(connectives, self._connectives)[:, None] + np.arange(len(PLACES))
            words, matrix = [words[row] for row in rows.tolist()], matrix[rows][:, columns.ravel()]
            matrix.sort_indices()
        examples = np.array([self._examples[name] for name in connectives], dtype=np.int64)
        return Counts(words, connectives, matrix, examples, self._tokeniser, self._corpus_words)

    def _merge(self) -> None:
        if self._waiting:
            numbers, rows, columns = map(np.concatenate, zip(*self._waiting, strict=True))
            self._waiting, self._waiting_size = [], 0
            shape = (len(self._words), len(PLACES) * len(self._connectives))
            earlier = self._matrix.copy()
            earlier.resize(shape)
            self._matrix = earlier + sparse.csr_array((numbers, (rows, columns)), shape=shape)
