"""The table of formats, and how a file's format is told."""

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from rhetora.core.errors import InputError
from rhetora.core.files import StrPath
from rhetora.formats import signatures
from rhetora.formats.source import ReadOptions, Source, without_gz


@dataclass(frozen=True)
class Format:
    """One format. The first extension is the one written.

    `reader`, `writer` and `companions` name functions as `module:function`, imported on first use.
    A reader takes a `Source` and yields documents, or what `formats.items` describes.
    `signature`: a pattern for `Source.opening`, which tells the format where no name does. The first wins.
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
    signature: bytes | None = None

    @property
    def annotated(self) -> bool:
        """Whether its files can be read, and carry more than a text and its layout."""
        return self.reader is not None and not self.reader.startswith("formats.documents.")

    @property
    def is_tree_only(self) -> bool:
        """Whether it writes an RST tree, and the same whatever the PDTB-style relations are."""
        return self.holds is not None and "tree" in self.holds


_TREE = frozenset({"EDUs", "tree"})
_ERST = _TREE | {"secondary edges", "signals"}
_SHALLOW = frozenset({"whole text", "connectives", "PDTB-style relations", "inserted connectives"})
_TOK = frozenset({"whole text", "EDUs", "connectives"})
_CONLLU = _TOK | {"sentences", "paragraphs", "token columns"}
_RELS = frozenset({"whole text", "sentences", "token columns", "paragraphs", "headings"})

_PIPE_TYPE = rb"\s*(?:Explicit|Implicit|AltLexC?|EntRel|NoRel|Hypophora|Rejected)\|"
# PDTB-2 has a section and file number, a span list in field 22, or exactly 48 fields.
_PDTB2 = rb"(?:\d\d\|\d\d\||(?:[^|\n]*\|){21}\d+\.\.|(?:[^|\n]*\|){46}[^|\n]*(?:\n|\Z))"
_PIPE_FIELDS = rb"(?:[^|\n]*\|){12}"
_COMMENTS = rb"(?:#[^\n]*\n|\r?\n)*"
PARSES = {"relations.json": "parses.json", "pdtb-data.json": "pdtb-parses.json"}
_CONLL16_PARSES = rb'"[^"]*"\s*:\s*\{\s*"sentences"\s*:\s*\[\s*\{\s*"(?:words|parsetree|dependencies)"'
_CONLL16_KEY = rb'"(?:Arg1|Arg2|Connective|DocID)"\s*:'

FORMATS = {
    format.name: format
    for format in (
        Format("text", (".txt", ".md", ".markdown", ".text"), "formats.documents.plain:read"),
        Format(
            "json",
            (".json", ".jsonl", ".ndjson"),
            "formats.records:read",
            "formats.json_writer:dumps",
            many=True,
            signature=rb'\s*(?:\[\s*)?\{\s*(?!%s)"' % _CONLL16_KEY,
        ),
        Format(
            "rs3", (".rs3",), "formats.rst.rs3_reader:read", "formats.rst.rs3_writer:dumps_rs3", holds=_TREE
        ),
        Format(
            "rs4",
            (".rs4",),
            "formats.rst.rs3_reader:read",
            "formats.rst.rs3_writer:dumps_rs4",
            holds=_ERST,
            signature=rb"(?is)\s*(?:<\?xml(?!.*<html)|<rst\b)",
        ),
        Format(
            "dis",
            (".dis",),
            "formats.rst.dis:read",
            "formats.rst.dis:dumps",
            holds=_TREE | {"paragraphs"},
            signature=rb"\s*\(\s*Root\s*\((?:span|leaf)",
        ),
        Format(
            "dis-binary",
            (".dis",),
            "formats.rst.dis:read",
            "formats.rst.dis:dumps_binary",
            holds=_TREE | {"paragraphs"},
        ),
        Format(
            "rsd",
            (".rsd",),
            "formats.rst.rsd:read",
            "formats.rst.rsd:dumps",
            holds=_ERST,
            signature=rb"1\t(?:[^\t\n]*\t){5}\d+\t(?:ROOT|\S+_[rm])\t",
        ),
        Format(
            "pdtb",
            (".pdtb",),
            "formats.pdtb.pdtb3:read",
            "formats.pdtb.pdtb3:dumps",
            companions="formats.pdtb.pdtb3:companions",
            holds=_SHALLOW | {"attribution and other PDTB fields"},
            signature=_PIPE_TYPE + b"(?!%s)" % _PDTB2 + _PIPE_FIELDS,
        ),
        Format(
            "pdtb2",
            (".pipe",),
            "formats.pdtb.pdtb2:read",
            signature=_PIPE_TYPE + _PDTB2,
        ),
        Format(
            "conll16",
            (".conll16.json",),
            "formats.pdtb.conll16:read",
            "formats.pdtb.conll16:dumps",
            many=True,
            companions="formats.pdtb.conll16:companions",
            holds=_SHALLOW,
            signature=rb"\W*\{\s*(?:%s|%s)" % (_CONLL16_KEY, _CONLL16_PARSES),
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
            signature=_COMMENTS + rb"1(?:-\d+)?\t[^\t\n]+(?:\t_){7}\t",
        ),
        Format(
            "conllu",
            (".conllu",),
            "formats.disrpt.conllu:read",
            "formats.disrpt.conllu_writer:dumps",
            many=True,
            holds=_CONLLU,
            signature=_COMMENTS + rb"1(?:-\d+)?(?:\t[^\t\n]+){9}\n",
        ),
        Format(
            "rels",
            (".rels",),
            "formats.disrpt.rels:read",
            "formats.disrpt.rels_writer:dumps",
            many=True,
            holds=_RELS | {"PDTB-style relations", "EDUs"},
            signature=rb"doc\tunit1_toks\t",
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
        Format(
            "html",
            (".html", ".htm", ".xhtml"),
            "formats.documents.web:read",
            "views.html:render",
            signature=signatures.HTML,
        ),
        Format("pdf", (".pdf",), "formats.documents.pdf:read", signature=signatures.PDF),
        Format("docx", (".docx", ".docm"), "formats.documents.docx:read"),
        Format("odt", (".odt",), "formats.documents.odt:read"),
        Format("epub", (".epub",), "formats.documents.epub:read"),
        Format("eml", (".eml",), "formats.documents.mail:read", signature=signatures.MAIL),
        Format("vtt", (".vtt",), "formats.documents.subtitles:read", signature=signatures.VTT),
        Format("srt", (".srt",), "formats.documents.subtitles:read", signature=signatures.SRT),
        Format("csv", (".csv",), "formats.documents.delimited:read", many=True, signature=signatures.CSV),
        Format("tsv", (".tsv",), "formats.documents.delimited:read", many=True, signature=signatures.TSV),
        Format("xlsx", (".xlsx", ".xlsm"), "formats.documents.xlsx:read", many=True),
        Format(
            "parquet",
            (".parquet",),
            "formats.documents.parquet:read",
            many=True,
            signature=signatures.PARQUET,
        ),
        Format("zipped", (), "formats.documents.zipped:read", many=True, signature=signatures.ZIP),
    )
}

READ = [format.name for format in FORMATS.values() if format.reader]
WRITTEN = [format.name for format in FORMATS.values() if format.writer]
STANDOFF = ("pdtb", "pdtb2", "conll16")

_BY_EXTENSION = {extension: f for f in reversed(FORMATS.values()) for extension in f.extensions}


@cache
def load(function: str) -> Callable[..., Any]:
    """The function that a `Format` names as `module:function`."""
    module, name = function.split(":")
    return getattr(import_module(f"rhetora.{module}"), name)


def by_extension(path: StrPath) -> Format | None:
    """The format that a file's name implies, in any case and with or without `.gz`."""
    name = without_gz(os.path.basename(path).lower())  # noqa: PTH119 (a Path is slow, for thousands of files)
    if name in PARSES:
        return FORMATS["conll16"]
    stem, last = os.path.splitext(name)  # noqa: PTH122
    return _BY_EXTENSION.get(os.path.splitext(stem)[1] + last) or _BY_EXTENSION.get(last)  # noqa: PTH122


def detect(source: Source, *, among_others: bool = False) -> Format | None:
    """The format that a source's name or opening tells. The PDTB family has no extensions of its own.

    `among_others` is for a file that was only found in a folder, whose unknown extension is then believed.
    """
    named, suffix = by_extension(source.name), source.suffix
    if named and suffix not in (".txt", ".pipe", ".json"):
        return named
    if (
        named
        and Path(source.name).name.lower() in PARSES
        and not re.search(_CONLL16_KEY + rb"|\A\s*\Z", source.opening)
    ):
        return FORMATS["json"]
    names: Iterable[str] = FORMATS
    if among_others and suffix and not named:
        names = STANDOFF
    elif named:
        names = (*STANDOFF, "pdf", "zipped")
    signed = (FORMATS[name] for name in names)
    return next((f for f in signed if f.signature and re.match(f.signature, source.opening)), named)


def source_format(source: Source) -> Format:
    """The format to read a source in: the one asked for, its own, or else text. Raises an `InputError`."""
    name = source.options.format
    own = None if name else detect(source)
    if name or own:
        return _choose(source.name, name, own, READ, "read")
    for extensions, signature, advice in signatures.NEVER_PROSE:
        if source.suffix in extensions or re.match(signature, source.opening):
            raise source.error(f"cannot be read: it is {advice}")
    return FORMATS["text"]


def input_format(path: StrPath, name: str | None = None) -> Format:
    """The format called `name`, or else the file's own. Raises `InputError` if it cannot be read."""
    return source_format(Source(os.fspath(path), options=ReadOptions(format=name)))


def output_format(path: StrPath, name: str | None = None) -> Format:
    """The format called `name`, or else the extension's. Raises `InputError` if it cannot be written."""
    return _choose(path, name, None if name else by_extension(path), WRITTEN, "written")


def _choose(path: StrPath, name: str | None, implied: Format | None, choices: list[str], use: str) -> Format:
    format = implied
    if name:
        format = FORMATS.get(name.lower()) or _BY_EXTENSION.get(f".{name.lower().lstrip('.')}")
    if format and format.name in choices:
        return format
    if format:
        fault = f"the format {format.name} cannot be {use}"
    else:
        fault = f"unknown format {name!r}" if name else "its name does not tell its format"
    where = f"{path}: " if path else ""
    raise InputError(f"{where}{fault}; name one of {', '.join(choices)}")
