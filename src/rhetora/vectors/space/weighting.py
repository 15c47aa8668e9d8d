"""From counts to weights (section 3.1): TF or PPMI, times IDF. Logarithms are natural."""

import numpy as np
from scipy import sparse

from rhetora.vectors.settings import check_settings


def weigh(
    frequencies: sparse.csr_array | np.ndarray,
    weighting: str = "ppmi-idf",
    *,
    rows: np.ndarray | None = None,
    smoothing: float = 0.0,
    smooth_idf: bool = False,
) -> np.ndarray:
    """The weights of a (words, connectives) matrix, or of only some `rows` of it.

    For the PMI measures, `smoothing` gives every word that many more occurrences, shared among the
    connectives as all words' are, which draws a rare word's vector towards zero.
    """
    check_settings({"weighting": weighting, "smoothing": smoothing})
    everything = sparse.csr_array(frequencies)
    totals = np.maximum(everything.sum(axis=0), 1).astype(np.float32)
    weights = (everything if rows is None else everything[rows]).astype(np.float32).toarray()
    idf = inverse_document_frequency(weights, smooth=smooth_idf) if weighting.endswith("-idf") else None
    if weighting.startswith("tf"):
        weights /= totals
    else:
        word_totals = np.maximum(weights.sum(axis=1, keepdims=True), 1)
        weights /= totals / totals.sum()
        weights += smoothing
        weights /= word_totals + smoothing
        if weighting.startswith("ppmi"):
            np.maximum(weights, 1, out=weights)
        np.log(weights, out=weights)
    if idf is not None:
        weights *= idf[:, None]
    return weights


def inverse_document_frequency(frequencies: np.ndarray, *, smooth: bool = False) -> np.ndarray:
    """ln(m / the number of connectives that the word occurs with); with `smooth`, ln(1 + that ratio).

    The paper's equation 3 divides by the summed frequency instead, which contradicts its Table 1.
    """
    ratio = frequencies.shape[1] / np.maximum(np.count_nonzero(frequencies, axis=1), 1)
    return np.log(1 + ratio if smooth else ratio).astype(np.float32)
