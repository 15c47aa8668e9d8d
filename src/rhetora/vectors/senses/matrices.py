"""Feature matrices, one row for each pair of arguments, that can be multiplied without being written out."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator

from rhetora.vectors.space.word_vectors import Matrix


class Kronecker(LinearOperator):
    """Row `i` is the Kronecker product of `left[i]` and `right[i]`."""

    def __init__(self, left: np.ndarray, right: np.ndarray) -> None:
        super().__init__(np.float32, (len(left), left.shape[1] * right.shape[1]))
        self.left, self.right = left, right

    def _matmat(self, weights: np.ndarray) -> np.ndarray:
        classes, width = weights.shape[1], self.left.shape[1]
        by_class = weights.reshape(width, -1, classes).transpose(0, 2, 1).reshape(width, -1)
        return np.einsum(
            "ncr,nr->nc", (self.left @ by_class).reshape(-1, classes, self.right.shape[1]), self.right
        )

    def _rmatmat(self, errors: np.ndarray) -> np.ndarray:
        columns = [(self.left.T @ (self.right * error[:, None])).ravel() for error in errors.T]
        return np.stack(columns, axis=1)

    def toarray(self) -> np.ndarray:
        return (self.left[:, :, None] * self.right[:, None, :]).reshape(self.shape)


type FeatureBlock = Matrix | Kronecker


class SideBySide(LinearOperator):
    """The columns of several blocks."""

    def __init__(self, blocks: Sequence[FeatureBlock]) -> None:
        self.blocks = blocks
        self._transposed = [block.T for block in blocks]
        self._edges = np.cumsum([block.shape[1] for block in blocks])
        super().__init__(np.float32, (blocks[0].shape[0], int(self._edges[-1])))

    def _matmat(self, weights: np.ndarray) -> np.ndarray:
        parts = np.split(weights, self._edges[:-1])
        return np.sum([block @ part for block, part in zip(self.blocks, parts, strict=True)], axis=0)

    def _rmatmat(self, errors: np.ndarray) -> np.ndarray:
        return np.concatenate([block @ errors for block in self._transposed])

    def is_zero(self) -> bool:
        parts = [
            block.left * block.right.any() if isinstance(block, Kronecker) else block for block in self.blocks
        ]
        return not any(abs(part).sum() for part in parts)

    def written_out(self) -> Matrix:
        """Sparse if any block is."""
        blocks = [block.toarray() if isinstance(block, Kronecker) else block for block in self.blocks]
        if any(sparse.issparse(block) for block in blocks):
            return sparse.hstack([sparse.csr_array(block) for block in blocks], format="csr")
        return np.hstack(blocks)


def concatenate(left: Matrix, right: Matrix) -> Matrix:
    return np.hstack([left, right]) if isinstance(left, np.ndarray) else sparse.hstack([left, right], "csr")


def sparse_kronecker(left: sparse.csr_array, right: sparse.csr_array) -> sparse.csr_array:
    """Row-wise, with every one of the product's columns, however many: only `keep_columns` may follow."""
    left_sizes, right_sizes = np.diff(left.indptr).astype(np.int64), np.diff(right.indptr)
    repeats = right_sizes.repeat(left_sizes)
    from_left = np.arange(left.nnz).repeat(repeats)
    shifts = right.indptr[:-1].repeat(left_sizes) - (np.cumsum(repeats) - repeats)
    from_right = np.arange(len(from_left)) + shifts[from_left]
    columns = left.indices[from_left].astype(np.int64) * right.shape[1] + right.indices[from_right]
    pointers = np.concatenate([[0], np.cumsum(left_sizes * right_sizes)])
    return sparse.csr_array(
        (left.data[from_left] * right.data[from_right], columns, pointers),
        shape=(left.shape[0], left.shape[1] * right.shape[1]),
    )


def frequent_columns(matrix: sparse.csr_array, cutoff: int) -> np.ndarray:
    """The columns, in order, that are used in at least `cutoff` rows."""
    columns, rows = np.unique(matrix.indices, return_counts=True)
    return columns[rows >= cutoff]


def keep_columns(matrix: sparse.csr_array, columns: np.ndarray) -> sparse.csr_array:
    """`matrix[:, columns]` for sorted columns, in memory that does not depend on the matrix's width."""
    places = np.searchsorted(columns, matrix.indices)
    kept = places < len(columns)
    kept[kept] = columns[places[kept]] == matrix.indices[kept]
    pointers = np.concatenate([[0], np.cumsum(kept)])[matrix.indptr].astype(np.int32)
    return sparse.csr_array(
        (matrix.data[kept], places[kept].astype(np.int32), pointers), shape=(matrix.shape[0], len(columns))
    )
