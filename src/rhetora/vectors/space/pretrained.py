"""Reading other people's word representations: embeddings as text, and Brown clusters.

Our tokens are lower-cased, so a word's entry in lower case is used or, failing that, its first in any case.
"""

import gzip
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy import sparse

from rhetora.core.errors import InputError
from rhetora.core.files import StrPath
from rhetora.vectors.space.word_vectors import WordVectors

MAX_LINE = 1_000_000


def read_embeddings(path: StrPath, *, tokeniser: str = "en") -> WordVectors:
    """A word and its numbers on each line, as GloVe writes them or, after a header line, word2vec."""
    names: list[str] = []
    rows: list[np.ndarray] = []
    promised = width = None
    for number, line in _lines(path):
        cells = line.replace("\t", " ").split(" ")
        cells = [cell for cell in cells if cell] if "" in cells else cells
        if width is None and len(cells) == 2 and all(map(str.isdecimal, cells)):
            promised, width = map(int, cells)
            continue
        width = width or len(cells) - 1
        rows.append(_vector(cells, width, f"{path}, line {number}"))
        names.append(" ".join(cells[:-width]))
    if not rows:
        raise InputError(f"{path}: holds no vectors")
    if promised not in (None, len(rows)):
        raise InputError(f"{path}: the header promises {promised:,} words, but there are {len(rows):,}")
    chosen = _lower_cased(names)
    return WordVectors(list(chosen), np.stack([rows[row] for row in chosen.values()]), tokeniser=tokeniser)


def _vector(cells: list[str], width: int, place: str) -> np.ndarray:
    """A few of GloVe's words have spaces in them, so the numbers are counted from the end of the line."""
    if not 0 < width < len(cells) or (len(cells) > width + 1 and _is_number(cells[-width - 1])):
        raise InputError(f"{place}: expected a word and {width or 'its'} numbers, not {len(cells) - 1}")
    try:
        with np.errstate(over="ignore"):
            vector = np.array(cells[-width:], dtype=np.float32)
    except ValueError as error:
        raise InputError(f"{place}: expected a word and {width} numbers ({error!s:.80})") from error
    if not np.isfinite(vector).all():
        raise InputError(f"{place}: has a number that is not finite")
    return vector


def _is_number(cell: str) -> bool:
    return cell.lstrip("+-").replace(".", "", 1)[:1].isdigit() and "@" not in cell and cell[-1].isdigit()


def read_brown(path: StrPath, *, depths: Sequence[int | None] = (None,)) -> list[WordVectors]:
    """One-hot vectors of each word's cluster, with the cluster tree cut at each depth; None cuts nothing.

    A line has a cluster, a word and perhaps a count. A cluster is a path of 0s and 1s, as `wcluster`
    writes it, or spaCy's number, which holds the path from its lowest bit up.
    """
    clusters, names = [], []
    for number, line in _lines(path):
        cells = [cell.strip(" ") for cell in line.split("\t")] if "\t" in line else line.split()
        if len(cells) not in (2, 3) or not cells[0].isdecimal() or len(cells[0]) > 200 or not cells[1]:
            raise InputError(f"{path}, line {number}: expected a cluster and a word, not {line[:60]!r}")
        clusters.append(cells[0])
        names.append(cells[1])
    if not names:
        raise InputError(f"{path}: holds no clusters")
    paths = {cluster: cluster for cluster in clusters}
    if any(cluster.strip("01") for cluster in paths):
        paths = {cluster: f"{int(cluster):064b}"[::-1] for cluster in paths}
    chosen = _lower_cased(names)
    tables = []
    for depth in depths:
        _, columns = np.unique([paths[clusters[row]][:depth] for row in chosen.values()], return_inverse=True)
        matrix = sparse.csr_array((np.ones(len(columns)), (np.arange(len(columns)), columns)))
        tables.append(WordVectors(list(chosen), matrix))
    return tables


def _lower_cased(names: list[str]) -> dict[str, int]:
    rows: dict[str, int] = {}
    for row, name in enumerate(names):
        lower = name.lower()
        if lower not in rows or (name == lower and names[rows[lower]] != lower):
            rows[lower] = row
    return rows


def _lines(path: StrPath) -> Iterator[tuple[int, str]]:
    """Streamed, because these files run to gigabytes."""
    opener = gzip.open if Path(path).suffix == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE), ""), 1):
                if "\0" in line or len(line) == MAX_LINE:
                    raise UnicodeError
                if line := line.strip(" \t\n"):
                    yield number, line
    except UnicodeError as error:
        raise InputError(f"{path}: not lines of UTF-8 text; word2vec's binary format is not read") from error
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from error
