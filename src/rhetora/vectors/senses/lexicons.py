"""Reading the lexicons behind the additional features. Each gives a word's tags. None is shipped."""

import csv
import io
import re
import sys
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from pathlib import Path

from rhetora.core.errors import InputError
from rhetora.core.files import StrPath, read_bytes, read_text

Lexicon = dict[str, list[str]]

_HEADER_WITHIN = 10  # rows: a title may stand above it
_WORD_COLUMNS = ("word", "entry", "verb")
_TAG_COLUMN = re.compile(r"(?:tags?|class(?:es)?|polarity)[ _]?\d*")
# The columns of the General Inquirer's spreadsheet that hold no tag.
_NOT_TAGS = (*_WORD_COLUMNS, "source", "othtags", "defined")


def read_tags(path: StrPath) -> Lexicon:
    """A table with a word and then its tags on each line, split by tabs, commas, semicolons or spaces.

    The General Inquirer's spreadsheet, saved as text, is one: `ABOUT#2` is a sense of `about`.
    """
    lines = [line for line in read_text(path).splitlines() if line.strip() and not line.startswith("#")]
    delimiter = next((mark for mark in "\t,;" if 2 * sum(mark in line for line in lines) > len(lines)), " ")
    try:
        table = [[cell.strip() for cell in row] for row in csv.reader(lines, delimiter=delimiter)]
    except csv.Error as error:
        raise InputError(f"{path}: not a table of words and tags ({error})") from error
    first, word, tags = _columns(table)
    entries = (
        (re.sub(r"#\d+$", "", row[word]), tag)
        for row in table[first:]
        if word < len(row)
        for column, cell in enumerate(row)
        if column in tags
        for tag in cell.split()
    )
    return _gather(entries, path, "words with tags")


def _columns(table: list[list[str]]) -> tuple[int, int, Container[int]]:
    """The first row of entries, the column of words and those of tags, by the header if there is one."""
    for number, row in enumerate(table[:_HEADER_WITHIN], 1):
        names = [cell.lower() for cell in row]
        word = next((column for column, name in enumerate(names) if name in _WORD_COLUMNS), None)
        tags = [column for column, name in enumerate(names) if _TAG_COLUMN.fullmatch(name)]
        if "source" in names and not tags:
            tags = [column for column, name in enumerate(names) if name not in _NOT_TAGS]
        if word is not None and tags:
            return number, word, tags
    return 0, 0, range(1, sys.maxsize)


def read_polarity(path: StrPath) -> Lexicon:
    """MPQA's clues, a folder with Hu and Liu's two lists, or a table of words and polarities."""
    if Path(path).is_dir() and (clues := sorted(Path(path).glob("*.tff"))):
        path = clues[0]
    if Path(path).is_dir():
        entries = [
            (word.strip(), polarity)
            for polarity in ("positive", "negative")
            for word in read_text(Path(path, f"{polarity}-words.txt")).splitlines()
            if not word.startswith(";")
        ]
    elif not (entries := re.findall(r"\bword1=(\S+)[^\n]{0,200}?\bpriorpolarity=(\w+)", read_text(path))):
        return read_tags(path)
    return _gather(entries, path, "words with polarities")


def read_verb_classes(path: StrPath) -> Lexicon:
    """VerbNet's XML, a file or a folder, whose classes extend Levin's; or a table of verbs and classes."""
    if not Path(path).is_dir() and Path(path).suffix.lower() != ".xml":
        return read_tags(path)
    files = sorted(Path(path).glob("*.xml")) if Path(path).is_dir() else [Path(path)]
    return _gather((entry for file in files for entry in _members(file)), path, "VerbNet classes")


def _members(path: Path) -> Iterator[tuple[str, str]]:
    """Each verb of a class and its subclasses, with the class's Levin number: 13 for `give-13.1`."""
    from lxml import etree

    try:
        parser = etree.XMLParser(resolve_entities=False, no_network=True)
        root = etree.parse(io.BytesIO(read_bytes(path)), parser).getroot()
    except etree.XMLSyntaxError as error:
        raise InputError(f"{path}: not well-formed XML ({error.msg})") from error
    if number := re.search(r"-(\d+)", root.get("ID", "")):
        yield from ((member.get("name", ""), number[1]) for member in root.iter("MEMBER"))


def _gather(entries: Iterable[tuple[str, str]], path: StrPath, what: str) -> Lexicon:
    tags: defaultdict[str, set[str]] = defaultdict(set)
    for word, tag in entries:
        if word:
            tags[word.lower()].add(tag.lower())
    if not tags:
        raise InputError(f"{path}: holds no {what}")
    return {word: sorted(own) for word, own in tags.items()}
