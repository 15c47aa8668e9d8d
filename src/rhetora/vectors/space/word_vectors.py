"""A table of word vectors: looking words up, summing them, neighbours, and the word2vec text format."""

import gzip
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy import sparse

from rhetora.core.errors import InputError
from rhetora.core.files import StrPath, atomic
from rhetora.store.manifest import Manifest, read_manifest, reading, writing
from rhetora.vectors import storage

type Matrix = np.ndarray | sparse.csr_array


def unit_rows(matrix: Matrix, length: float = 1.0) -> Matrix:
    """Each row scaled to an L2 norm of `length`. A zero row stays zero."""
    norms = np.sqrt((matrix * matrix).sum(axis=1))
    scaled = matrix * (length / np.where(norms > 0, norms, 1)).astype(np.float32)[:, None]
    return scaled if isinstance(scaled, np.ndarray) else scaled.tocsr()


class WordVectors:
    """Row `i` of `matrix` is the vector of `words[i]`. One-hot and cluster vectors are sparse."""

    def __init__(self, words: Sequence[str], matrix: Matrix, *, tokeniser: str = "en") -> None:
        if matrix.ndim != 2 or matrix.shape[0] != len(words):
            raise InputError(f"{len(words):,} words do not fit a matrix of shape {matrix.shape}")
        self.words = words
        self.matrix = matrix.astype(np.float32, copy=False)
        self.tokeniser = tokeniser

    @classmethod
    def one_hot(cls, words: Sequence[str], *, tokeniser: str = "en") -> WordVectors:
        return cls(words, sparse.eye_array(len(words), format="csr"), tokeniser=tokeniser)

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    @property
    def width(self) -> int:
        return self.matrix.shape[1]

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return word in self.index

    def __getitem__(self, word: str) -> np.ndarray:
        if word not in self.index:
            raise InputError(f"{word!r} has no vector: it is not among the {len(self):,} words")
        row = self.matrix[[self.index[word]]]
        return (row if isinstance(row, np.ndarray) else row.toarray())[0]

    def __repr__(self) -> str:
        return f"WordVectors({len(self):,} words, {self.width:,} dimensions)"

    def at(self, place: str | None) -> WordVectors:
        """The vectors for words in one of `counts.PLACES`: the same for all."""
        return self

    def sums(self, bags: Sequence[Sequence[str]]) -> Matrix:
        """The summed vectors of each bag of words. An unknown word adds nothing."""
        index = self.index
        known = [[index[word] for word in bag if word in index] for bag in bags]
        rows = np.array([row for bag in known for row in bag], dtype=np.int32)
        pointers = np.cumsum([0, *map(len, known)], dtype=np.int32)
        ones = np.ones(len(rows), dtype=np.float32)
        return sparse.csr_array((ones, rows, pointers), shape=(len(bags), len(self))) @ self.matrix

    def reduced(self, dimensions: int) -> WordVectors:
        """The first principal components of the words' rows."""
        from sklearn.decomposition import PCA

        if not 0 < dimensions <= self.width:
            raise InputError(f"dimensions must be from 1 to {self.width}, not {dimensions}")
        rows = np.zeros((len(self), dimensions), dtype=np.float32)
        possible = min(dimensions, len(self) - 1)
        if possible > 0:
            rows[:, :possible] = PCA(possible, random_state=0).fit_transform(self.matrix)
        return WordVectors(self.words, rows, tokeniser=self.tokeniser)

    def neighbours(self, word: str, count: int = 10, *, among: int | None = None) -> list[tuple[str, float]]:
        """The other words with the largest cosines, from the first `among` rows. A zero vector has none."""
        vector, rows = self[word], self.matrix[:among]
        lengths = np.sqrt((rows * rows).sum(axis=1)) * np.linalg.norm(vector)
        cosines = rows @ vector / np.maximum(lengths, 1e-30)
        nearest = np.argsort(-cosines, kind="stable")[: count + 1]
        found = [(self.words[row], float(cosines[row])) for row in nearest if cosines[row] > 0]
        return [pair for pair in found if pair[0] != word][:count]

    def export(self, path: StrPath) -> None:
        """Write word2vec's text format in UTF-8, through gzip if the name ends in `.gz`."""
        if Path(path).is_dir():
            raise InputError(f"{path}: is a folder; name a file")
        layout = "%s" + " %.5g" * self.width + "\n"
        opener = gzip.open if Path(path).suffix == ".gz" else open
        with atomic(path) as scratch, opener(scratch, "wt", encoding="utf-8", newline="\n") as file:
            file.write(f"{len(self)} {self.width}\n")
            dense = isinstance(self.matrix, np.ndarray)
            for row, word in enumerate(self.words):
                vector = self.matrix[row] if dense else self[word]
                file.write(layout % ("_".join(word.split()), *vector.tolist()))

    def save(self, folder: StrPath) -> None:
        with writing(folder, Manifest("table", "vectors", [self.tokeniser])) as scratch:
            words = storage.pack(list(self.words))
            if isinstance(self.matrix, np.ndarray):
                np.savez(scratch / "table.npz", words=words, matrix=self.matrix)
            else:
                np.savez(scratch / "table.npz", words=words)
                sparse.save_npz(scratch / "matrix.npz", self.matrix)

    @classmethod
    def load(cls, folder: StrPath) -> WordVectors:
        path = Path(folder)
        (language,) = read_manifest(folder, "table").languages
        with reading(folder), np.load(path / "table.npz") as arrays:
            matrix = arrays["matrix"] if "matrix" in arrays else sparse.load_npz(path / "matrix.npz")
            return cls(storage.unpack(arrays["words"]), matrix, tokeniser=language)
