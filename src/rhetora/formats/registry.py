"""The table of formats, and how a file's format is told."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from rhetora.core.errors import InputError
from rhetora.core.files import StrPath
from rhetora.formats.pdtb.raw import PARSES


@dataclass(frozen=True)
class Format:
    """One format. The first extension is the one written.

    `reader`, `writer` and `companions` name functions as `module:function`, imported on first use.
    `many`: one file or stream holds any number of documents, one after another.
    `companions`: each document needs further files, such as its raw text, which a stream cannot carry.
    `holds`: the layers that it keeps, as `losses` names them; None for JSON, which keeps all, and for views.
    """

    name: str
    extensions: tuple[str, ...]
    reader: str | None = None
    writer: str | None = None
    many: bool = False
    companions: str | None = None
    holds: frozenset[str] | None = None


_TREE = frozenset({"EDUs", "tree"})
_ERST = _TREE | {"secondary edges", "signals"}
_SHALLOW = frozenset({"whole text", "connectives", "PDTB-style relations", "inserted connectives"})
_TOK = frozenset({"whole text", "EDUs", "connectives"})
_CONLLU = _TOK | {"sentences", "paragraphs", "token columns"}
_RELS = frozenset({"whole text", "sentences", "token columns", "paragraphs", "headings"})

FORMATS = {
    format.name: format
    for format in (
        Format("text", (".txt", ".md", ".markdown", ".text"), "formats.documents.plain:read"),
        Format(
            "json",
            (".json", ".jsonl", ".ndjson", ".jsonl.gz", ".json.gz"),
            "formats.records:read",
            "formats.json_writer:dumps",
            many=True,
        ),
        Format(
            "rs3", (".rs3",), "formats.rst.rs3_reader:read", "formats.rst.rs3_writer:dumps_rs3", holds=_TREE
        ),
        Format(
            "rs4", (".rs4",), "formats.rst.rs3_reader:read", "formats.rst.rs3_writer:dumps_rs4", holds=_ERST
        ),
        Format(
            "dis", (".dis",), "formats.rst.dis:read", "formats.rst.dis:dumps", holds=_TREE | {"paragraphs"}
        ),
        Format(
            "dis-binary",
            (".dis",),
            "formats.rst.dis:read",
            "formats.rst.dis:dumps_binary",
            holds=_TREE | {"paragraphs"},
        ),
        Format("rsd", (".rsd",), "formats.rst.rsd:read", "formats.rst.rsd:dumps", holds=_ERST),
        Format(
            "pdtb",
            (".pdtb",),
            "formats.pdtb.pdtb3:read",
            "formats.pdtb.pdtb3:dumps",
            companions="formats.pdtb.pdtb3:companions",
            holds=_SHALLOW | {"attribution and other PDTB fields"},
        ),
        Format("pdtb2", (".pipe",), "formats.pdtb.pdtb2:read"),
        Format(
            "conll16",
            (".conll16.json",),
            "formats.pdtb.conll16:read",
            "formats.pdtb.conll16:dumps",
            many=True,
            companions="formats.pdtb.conll16:companions",
            holds=_SHALLOW,
        ),
        Format(
            "conll16-system",
            (".conll16.json",),
            "formats.pdtb.conll16:read",
            "formats.pdtb.conll16:dumps_system",
            many=True,
            holds=_SHALLOW,
        ),
        Format(
            "tok",
            (".tok",),
            "formats.disrpt.conllu:read_tok",
            "formats.disrpt.conllu_writer:dumps_tok",
            many=True,
            holds=_TOK,
        ),
        Format(
            "conllu",
            (".conllu",),
            "formats.disrpt.conllu:read",
            "formats.disrpt.conllu_writer:dumps",
            many=True,
            holds=_CONLLU,
        ),
        Format(
            "rels",
            (".rels",),
            "formats.disrpt.rels:read",
            "formats.disrpt.rels_writer:dumps",
            many=True,
            holds=_RELS | {"PDTB-style relations", "EDUs"},
        ),
        Format(
            "rels-rst",
            (".rels",),
            "formats.disrpt.rels:read",
            "formats.disrpt.rels_writer:dumps_tree",
            many=True,
            holds=_RELS | {"EDUs"},
        ),
        Format("tree", (".tree",), writer="views.terminal:draw", many=True),
        Format("svg", (".svg",), writer="views.svg:render"),
        Format("html", (".html", ".htm"), writer="views.html:render"),
    )
}

STANDOFF = ("pdtb", "pdtb2", "conll16")

_BY_EXTENSION = {extension: f for f in reversed(FORMATS.values()) for extension in f.extensions}
_PIPE_LINE = re.compile(rb"(?:\xef\xbb\xbf)?\s*[A-Za-z]+\|(\d\d\|\d\d\|)?(?:[^|\n]*\|){12}")
_PIPE_TYPES = re.compile(rb"\W*(?:Explicit|Implicit|AltLexC?|EntRel|NoRel|Hypophora|Rejected)\|")
_CONLL16_LINE = re.compile(rb'\W*\{\s*"(?:Arg1|Arg2|Connective|DocID)"\s*:')


def load(function: str) -> Callable[..., Any]:
    module, name = function.split(":")
    return getattr(import_module(f"rhetora.{module}"), name)


def by_extension(path: StrPath) -> Format | None:
    """The format that a file's name implies, in any case."""
    name = Path(path).name.lower()
    if name in PARSES:
        return FORMATS["conll16"]
    suffixes = Path(name).suffixes
    return _BY_EXTENSION.get("".join(suffixes[-2:])) or _BY_EXTENSION.get("".join(suffixes[-1:]))


def detect(path: StrPath) -> Format | None:
    """The format of an existing file. For the PDTB family, which has no extensions, the first line tells."""
    file, format = Path(path), by_extension(path)
    suffix = file.suffix.lower()
    if (format is not None and suffix not in (".txt", ".pipe", ".json")) or not os.path.isfile(file):  # noqa: PTH113
        return format
    try:
        with file.open("rb") as stream:
            opening = stream.read(4096)
    except OSError:
        return format
    if _PIPE_TYPES.match(opening) and (line := _PIPE_LINE.match(opening)):
        return FORMATS["pdtb2" if line[1] else "pdtb"]
    return FORMATS["conll16"] if _CONLL16_LINE.match(opening) else format


def input_format(path: StrPath, name: str | None = None) -> Format:
    """The format called `name`, or else the one that the file has; it can be read."""
    choices = [format.name for format in FORMATS.values() if format.reader]
    return _choose(path, name, None if name else detect(path), choices, "read")


def output_format(path: StrPath, name: str | None = None) -> Format:
    """The format called `name`, or else the one that the extension implies; it can be written."""
    choices = [format.name for format in FORMATS.values() if format.writer]
    return _choose(path, name, by_extension(path), choices, "written")


def _choose(path: StrPath, name: str | None, implied: Format | None, choices: list[str], use: str) -> Format:
    format = (
        FORMATS.get(name.lower()) or _BY_EXTENSION.get(f".{name.lower().lstrip('.')}") if name else implied
    )
    if format and format.name in choices:
        return format
    if format:
        fault = f"the format {format.name} cannot be {use}"
    else:
        fault = f"unknown format {name!r}" if name else "its name does not tell its format"
    raise InputError(f"{f'{path}: ' if path else ''}{fault}; name one of {', '.join(choices)}")
