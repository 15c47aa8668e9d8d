"""Connective-based word vectors and the implicit-sense classifier of Braud and Denis (2016)."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rhetora.vectors.mining.logistic_miner import LogisticMiner as LogisticMiner
    from rhetora.vectors.mining.miner import Example as Example
    from rhetora.vectors.mining.miner import Miner as Miner
    from rhetora.vectors.mining.miner import ParserMiner as ParserMiner
    from rhetora.vectors.senses.additional import AdditionalFeatures as AdditionalFeatures
    from rhetora.vectors.senses.classifier import SenseClassifier as SenseClassifier
    from rhetora.vectors.senses.encoder import PairEncoder as PairEncoder
    from rhetora.vectors.space.building import count as count
    from rhetora.vectors.space.connective_vectors import ConnectiveVectors as ConnectiveVectors
    from rhetora.vectors.space.counts import Counts as Counts
    from rhetora.vectors.space.hellinger import hellinger_pca as hellinger_pca
    from rhetora.vectors.space.pretrained import read_brown as read_brown
    from rhetora.vectors.space.pretrained import read_embeddings as read_embeddings
    from rhetora.vectors.space.word_vectors import WordVectors as WordVectors

# Loaded on use, so that a worker that only mines never imports scikit-learn.
_MODULES = {
    "AdditionalFeatures": "senses.additional",
    "ConnectiveVectors": "space.connective_vectors",
    "Counts": "space.counts",
    "Example": "mining.miner",
    "LogisticMiner": "mining.logistic_miner",
    "Miner": "mining.miner",
    "PairEncoder": "senses.encoder",
    "ParserMiner": "mining.miner",
    "SenseClassifier": "senses.classifier",
    "WordVectors": "space.word_vectors",
    "count": "space.building",
    "hellinger_pca": "space.hellinger",
    "read_brown": "space.pretrained",
    "read_embeddings": "space.pretrained",
}

__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
