"""Connective-based word vectors and the implicit-sense classifier of Braud and Denis (2016)."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rhetora.vectors.additional import AdditionalFeatures as AdditionalFeatures
    from rhetora.vectors.building import count as count
    from rhetora.vectors.classifier import SenseClassifier as SenseClassifier
    from rhetora.vectors.counts import Counts as Counts
    from rhetora.vectors.hellinger import hellinger_pca as hellinger_pca
    from rhetora.vectors.logistic_miner import LogisticMiner as LogisticMiner
    from rhetora.vectors.mining import Example as Example
    from rhetora.vectors.mining import Miner as Miner
    from rhetora.vectors.mining import ParserMiner as ParserMiner
    from rhetora.vectors.pairs import PairEncoder as PairEncoder
    from rhetora.vectors.pretrained import read_brown as read_brown
    from rhetora.vectors.pretrained import read_embeddings as read_embeddings
    from rhetora.vectors.space import ConnectiveVectors as ConnectiveVectors
    from rhetora.vectors.table import WordVectors as WordVectors

# Loaded on use, so that a worker that only mines never imports scikit-learn.
_MODULES = {
    "AdditionalFeatures": "additional",
    "ConnectiveVectors": "space",
    "Counts": "counts",
    "Example": "mining",
    "LogisticMiner": "logistic_miner",
    "Miner": "mining",
    "PairEncoder": "pairs",
    "ParserMiner": "mining",
    "SenseClassifier": "classifier",
    "WordVectors": "table",
    "count": "building",
    "hellinger_pca": "hellinger",
    "read_brown": "pretrained",
    "read_embeddings": "pretrained",
}

__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
