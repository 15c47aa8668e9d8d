"""Markdown's blocks and inline markup, located in the source."""

import re
from functools import cache
from itertools import accumulate

from markdown_it import MarkdownIt
from markdown_it.token import Token

from rhetora.core.spans import NonProse, Paragraph, Range
from rhetora.text.characters import is_blank, trim
from rhetora.text.layout.fences import ADMONITION, for_commonmark, reads_as_code
from rhetora.text.layout.markdown_inline import find_inline
from rhetora.text.layout.plain import plain_blocks
from rhetora.text.ranges import blanked

_LEAVES = (
    "table_open",
    "hr",
    "fence",
    "code_block",
    "definition",
    "paragraph_open",
    "heading_open",
    "html_block",
)
_QUOTE_MARKS = re.compile(r"(?:[ \t]*+(?:(?:[-*+]|\d{1,9}[.)])[ \t]++)?>)++")
_HEADING_MARKS = re.compile(r"#{1,6}(?=\s|$)")
_TASK_BOX = re.compile(r"\s*+\S++[ \t]++(\[[ xX]\])\s")
_RAW_HTML = re.compile(r"\s*<(!--|(?:script|style|pre|table)\b)", re.I)
_DATA = r"data:[\w/+.;=-]{0,99};base64,[\w+/=%-]++"
_EMBEDDED = re.compile(
    rf"!\[[^\]\n]{{0,999}}\]\(<?{_DATA}[^)\n]{{0,999}}\)|<img [^<>]{{0,999}}?{_DATA}[^<>]*+>|{_DATA}"
)
_TABLE_ROWS = re.compile(r"(?:[^\n|]*+\|[^\n]*+\n?)*+")
_INLINE_SIGN = re.compile(r"[*_`\[<\\~]")
# markdown-it takes quadratic time within a paragraph, so an enormous one is read in pieces.
_PIECE = re.compile(r".{1,20000}+\Z|.{10000,20000}\.\s|.{1,20000}", re.DOTALL)


@cache
def _block_parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"inline_definitions": True}).enable("table").disable("inline")


class Markdown:
    """Reads one text, collecting the ranges of its `markup` and inline `code`.

    `shown` is the text with line feeds for line ends. Markup is blanked out of it as it is found.
    """

    def __init__(self, text: str, shown: str) -> None:
        self.text = text
        self.shown = shown
        self.markup: list[Range] = []
        self.code: list[Range] = []
        self._environment: dict[str, object] = {}

    def blocks(self, start: int) -> list[Paragraph | NonProse]:
        """The blocks from `start` on. What markdown takes for one paragraph may hold a plain-text list."""
        if self.text.startswith("\ufeff", start):
            start += 1
        source = self.shown[start:]
        tokens = _block_parser().parse(for_commonmark(source), self._environment)
        offsets = list(accumulate((len(line) + 1 for line in source.split("\n")), initial=start))
        offsets[-1] -= 1
        leaves = _leaves(tokens)
        self._hide_quote_marks(tokens, offsets)
        blocks: list[Paragraph | NonProse] = []
        done = start
        for token, depth, opens_item in leaves:
            assert token.map is not None
            first, stop = offsets[token.map[0]], offsets[token.map[1]]
            blocks += self._leftovers(done, first)
            blocks += self._leaf(token, first, stop, depth if opens_item else 0)
            done = stop
        return blocks + self._leftovers(done, len(self.text))

    def read_inline(
        self, blocks: list[Paragraph | NonProse], hint: re.Pattern[str] | None
    ) -> list[Paragraph | NonProse]:
        """Find the inline markup of each paragraph with a `hint` of it. One with nothing else is not prose.

        Without a hint the text is known to be markdown, and HTML tags count as markup.
        """
        for paragraph in (block for block in blocks if isinstance(block, Paragraph)):
            embedded = _EMBEDDED.finditer(self.shown, paragraph.start, paragraph.end)
            self.markup += [match.span() for match in embedded]
        self._blank_markup()
        for paragraph in (block for block in blocks if isinstance(block, Paragraph)):
            for piece in _PIECE.finditer(self.shown, paragraph.start, paragraph.end):
                if (hint or _INLINE_SIGN).search(piece[0]):
                    markup, code = find_inline(piece[0], self._environment, tags=hint is None)
                    self.markup += [(piece.start() + start, piece.start() + end) for start, end in markup]
                    self.code += [(piece.start() + start, piece.start() + end) for start, end in code]
        self._blank_markup()
        return [
            NonProse(block.start, block.end, self.text, "image" if "![" in block.text else "markup")
            if isinstance(block, Paragraph) and is_blank(self.shown[block.start : block.end])
            else block
            for block in blocks
        ]

    def _hide_quote_marks(self, tokens: list[Token], offsets: list[int]) -> None:
        done = 0
        for token in tokens:
            if token.type == "blockquote_open" and token.map and token.map[0] >= done:
                first, done = token.map
                for offset in offsets[first:done]:
                    if marks := _QUOTE_MARKS.match(self.shown, offset):
                        self.markup += [(at, at + 1) for at in range(*marks.span()) if self.shown[at] == ">"]
        self._blank_markup()

    def _blank_markup(self) -> None:
        self.markup.sort()
        self.shown = blanked(self.shown, self.markup)

    def _leftovers(self, start: int, end: int) -> list[Paragraph | NonProse]:
        """What lies between leaves: the marks of empty items and quote lines, or text nested too deep."""
        start, end = trim(self.text, start, end)
        if any(map(str.isalpha, self.text[start:end])):
            return self._prose(start, end)
        return [] if is_blank(self.text[start:end]) else [NonProse(start, end, self.text, "markup")]

    def _leaf(self, token: Token, first: int, stop: int, item_level: int) -> list[Paragraph | NonProse]:
        start, end = trim(self.text, first, stop)
        if is_blank(self.text[start:end]):
            return []
        if token.type == "heading_open":
            self._hide_heading_marks(token, start, end)
            return [Paragraph(start, end, self.text, "heading", int(token.tag[1]))]
        if token.type == "hr" and (marks := ADMONITION.match(self.shown[start:end])):
            title = self.shown[start + marks.end() : end]
            quotes = 1 if len(title) > 1 and title[0] == title[-1] == '"' else 0
            self.markup += [(start, start + marks.end() + quotes), (end - quotes, end)]
            return [Paragraph(start, end, self.text)]
        if token.type == "table_open" and (rows := _TABLE_ROWS.match(self.shown, start, end)):
            table = NonProse(*trim(self.text, start, rows.end()), self.text, "table")
            return [table, *self._leftovers(rows.end(), end)]  # markdown would make rows of what follows
        if kind := _non_prose_kind(token, self.shown[start:end].strip()):
            return [NonProse(start, end, self.text, kind)]
        if item_level:
            if box := _TASK_BOX.match(self.shown, start):
                self.markup.append(box.span(1))
            return [Paragraph(start, end, self.text, "item", item_level)]
        return self._prose(first, stop)

    def _prose(self, start: int, end: int) -> list[Paragraph | NonProse]:
        """Plain-text blocks, widened to take in the quote marks around them."""
        blocks = plain_blocks(self.text, self.shown, start, end)
        start, end = trim(self.text, start, end)
        if not blocks:
            return [NonProse(start, end, self.text, "markup")]
        for block in blocks:
            block.start = trim(self.text, start, block.end)[0]
            start = block.end + 1
        blocks[-1].end = end
        return blocks

    def _hide_heading_marks(self, token: Token, start: int, end: int) -> None:
        if token.markup[0] != "#":
            self.markup.append((self.shown.rfind("\n", start, end) + 1 or end, end))
        elif opening := _HEADING_MARKS.search(self.shown, start, end):
            self.markup.append(opening.span())
            title = self.shown[opening.end() : end].rstrip("#")
            if title.endswith((" ", "\t")):
                self.markup.append((opening.end() + len(title), end))


def _leaves(tokens: list[Token]) -> list[tuple[Token, int, bool]]:
    """Each block that holds no other, the depth of the lists around it, and whether it opens an item."""
    leaves: list[tuple[Token, int, bool]] = []
    depth, item_line = 0, -1
    for token in tokens:
        if token.type in ("list_item_open", "list_item_close"):
            depth += token.nesting
            item_line = token.map[0] if token.map else -1
        elif token.map and token.type in _LEAVES:
            before = leaves[-1][0] if leaves else None
            runs_on = token.type == "paragraph_open" and token.map[0] != item_line
            if runs_on and before and before.map and before.map[1] == token.map[0] and _is_prose(before):
                before.map[1] = token.map[1]  # a paragraph with only its first line indented
            else:
                leaves.append((token, depth, token.map[0] == item_line))
    return leaves


def _is_prose(token: Token) -> bool:
    """Whether what markdown takes for code is only indented."""
    return token.type == "code_block" and not reads_as_code(token.content)


def _non_prose_kind(token: Token, shown: str) -> str | None:
    """What a leaf is, unless it is prose. `shown` is its text as written, not as `for_commonmark` put it."""
    if token.type in ("hr", "fence") and shown.startswith("$$"):
        return "formula"
    if token.type == "hr":
        return None if any(map(str.isalpha, shown)) else "rule"
    if token.type == "html_block" and (raw := _RAW_HTML.match(token.content)):
        tag = raw[1].lower()
        if tag == "!--":
            return "comment" if shown.endswith("-->") else None
        if tag == "table":
            return "table"
        is_closed = f"</{tag}>" in shown.lower()
        return "code" if is_closed else None
    if token.type in ("fence", "code_block") and not _is_prose(token):
        return "code"
    return "link" if token.type == "definition" else None
