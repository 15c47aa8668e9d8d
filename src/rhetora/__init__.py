"""Rhetora: discourse units, RST trees and PDTB-style relations for English and Thai."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

# Both libraries read these when imported. Otherwise one sends telemetry and both write to the home folder.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("PYTHAINLP_READ_ONLY", "1")

from rhetora.core.document import Document, Relation
from rhetora.core.errors import InputError, LanguageError, ModelError, RhetoraError, RhetoraWarning
from rhetora.core.spans import Span
from rhetora.core.tree import Node, Tree

if TYPE_CHECKING:
    from rhetora.evaluation import evaluate
    from rhetora.formats import read, read_many, write
    from rhetora.parser import Parser, classify, parse, parse_many, segment

__version__ = "0.1.0"

__all__ = [
    "Document",
    "InputError",
    "LanguageError",
    "ModelError",
    "Node",
    "Parser",
    "Relation",
    "RhetoraError",
    "RhetoraWarning",
    "Span",
    "Tree",
    "classify",
    "evaluate",
    "parse",
    "parse_many",
    "read",
    "read_many",
    "segment",
    "write",
]

_LOADED_ON_USE = {
    "evaluate": "evaluation",
    **dict.fromkeys(("read", "read_many", "write"), "formats"),
    **dict.fromkeys(("Parser", "classify", "parse", "parse_many", "segment"), "parser"),
}


def __getattr__(name: str) -> Any:
    if name not in _LOADED_ON_USE:
        raise AttributeError(f"module 'rhetora' has no attribute {name!r}")
    return getattr(import_module(f"rhetora.{_LOADED_ON_USE[name]}"), name)


def __dir__() -> list[str]:
    return __all__
