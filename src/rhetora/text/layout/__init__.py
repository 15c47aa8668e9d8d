"""Where a text's paragraphs are, and which parts of it are not prose."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from rhetora.core.spans import NonProse, Paragraph, Range, Span
from rhetora.text.addresses import find_addresses
from rhetora.text.layout.fences import for_commonmark
from rhetora.text.layout.plain import plain_blocks
from rhetora.text.ranges import merged

_BLOCK_MARKUP = re.compile(
    r"""\n(?:
        \n[ ]{0,3}(?: \#{1,6}[ \t]++\S | <!-- | \[[^\]\n]{1,99}\]:[ ]*+\S++[ ]*+["\n] )
      | \#{2,6}[ ]\S | \#[ ][A-Z\u00c0-\u00de\u0100-\u042f\u0620-\u06ffก-ไ\u4e00-\u9fff]
      | \$\$[^\n\\=^]*+[\\=^][^\n]*+(?<=\$\$)\n
      | (?:!!!|\?\?\?\+?)[ ][a-z]++(?:[ ]"[^\n]*+)?\n++[ \t]
      | [ ]*+(?=[^\n|]{0,99}\|)[|: ]*+-[-|: ]{2,}+\n
      | >[^\n]*+\n>
      | \n[ ]{0,3}>[ ]?[^\s=\d](?s:.{0,5000}?)\n>  # one quoted line is no evidence
    )""",
    re.VERBOSE,
)
_CODE_FENCE = re.compile(r"\n[ \t]*+(?:```[^`\n]*+|~~~[ ]?\w*+)\n")
_FRONT_MATTER = re.compile(
    r"""(---|\+\+\+)[ \t]*+\n
        (?=[\w-]++[ ]*+[:=])
        (?:(?:[\w"'.\ -]{1,40}[:=][^\n]*+ | [-\ \t\#\[\]{}][^\n]*+)?+\n){1,500}?  # keys and their values
        (?:\1|\.\.\.)[ \t]*+(?:\n|\Z)""",
    re.VERBOSE,
)
_INLINE_MARKUP = re.compile(
    r"[*_`\]~<\\](?:(?<=\*)[^\s\d]|(?<=_)(?<!\w_)\w|(?<=`)(?<!``)[^`]|(?<=\])\(|(?<=~~)\w|(?<=<)(?:http|!--)|(?<=\\)[*_])"
)


@dataclass(slots=True)
class Layout:
    """Every visible character lies in one paragraph or one non-prose span. All lists are in order.

    `markup` is the part of the paragraphs that models do not see. `literals` are inline code and addresses.
    `languages` has that of each paragraph, once the parser has told them.
    """

    paragraphs: list[Paragraph] = field(default_factory=list)
    non_prose: list[NonProse] = field(default_factory=list)
    # With corrections: for each given EDU, how many fixed subtrees hold both it and the one before.
    bonds: list[int] = field(default_factory=list, kw_only=True)
    # Where another engine starts EDUs. A network then adds only the starts of sentences.
    clause_starts: list[int] = field(default_factory=list, kw_only=True)
    markup: list[Range] = field(default_factory=list)
    literals: list[Range] = field(default_factory=list)
    languages: list[str] = field(default_factory=list)

    def language_at(self, offset: int) -> str | None:
        """The language of the last paragraph that starts by `offset`, or else of the first."""
        if not self.languages:
            return None
        return self.languages[max(bisect_right(self.paragraphs, offset, key=_start) - 1, 0)]

    def cut(self, start: int, part: str) -> Layout:
        """The layout of `part`, a run of whole blocks that stands at `start`, as a text of its own."""

        def ranges(every: list[Range]) -> list[Range]:
            first, stop = bisect_left(every, (start,)), bisect_left(every, (start + len(part),))
            return [(left - start, right - start) for left, right in every[first:stop]]

        paragraphs, non_prose = (
            cut_spans(self.paragraphs, start, part),
            cut_spans(self.non_prose, start, part),
        )
        first = bisect_left(self.paragraphs, start, key=_start)
        languages = self.languages[first : first + len(paragraphs)]
        return Layout(paragraphs, non_prose, ranges(self.markup), ranges(self.literals), languages)


def _start(span: Span) -> int:
    return span.start


def moved[S: Span](spans: Iterable[S], distance: int, source: str) -> list[S]:
    """Copies of the spans, that much further on in another text."""
    return [
        replace(span, start=span.start + distance, end=span.end + distance, source=source) for span in spans
    ]


def cut_spans[S: Span](spans: list[S], start: int, part: str) -> list[S]:
    """Those of the ordered spans that start in `part`, which stands at `start`, as spans of `part`."""
    first = bisect_left(spans, start, key=_start)
    stop = bisect_left(spans, start + len(part), key=_start)
    return moved(spans[first:stop], -start, part)


def find_layout(text: str, markdown: bool | None = None) -> Layout:
    """Guess the layout of a text. Unless `markdown` says whether it is markdown, its content decides."""
    shown = _with_plain_spaces(text)
    layout = Layout()
    start = 0
    if markdown is not False and (front_matter := _FRONT_MATTER.match(shown, int(text.startswith("\ufeff")))):
        start = front_matter.end()
        end = front_matter.start() + len(front_matter[0].rstrip())
        layout.non_prose.append(NonProse(front_matter.start(), end, text, "front matter"))
    if markdown is None and (start > 0 or _has_block_markup(shown)):
        markdown = True
    if markdown or (markdown is None and _INLINE_MARKUP.search(shown)):
        from rhetora.text.layout.markdown import Markdown

        reader = Markdown(text, shown)
        blocks = reader.blocks(start) if markdown else plain_blocks(text, shown, 0, len(text))
        blocks = reader.read_inline(blocks, None if markdown else _INLINE_MARKUP)
        layout.markup, layout.literals = reader.markup, reader.code
    else:
        blocks = plain_blocks(text, shown, 0, len(text))
    layout.paragraphs = [block for block in blocks if isinstance(block, Paragraph)]
    layout.non_prose += [block for block in blocks if isinstance(block, NonProse)]
    layout.literals = merged([*layout.literals, *find_addresses(text)])
    return layout


def _with_plain_spaces(text: str) -> str:
    """The text at the same offsets, with line feeds for line ends and no no-break spaces."""
    return text.replace("\r\n", " \n").replace("\r", "\n").replace("\xa0", " ")


def _has_block_markup(shown: str) -> bool:
    if not any(sign in shown for sign in ("#", ">", "```", "~~~", "|", "]:", "$$", "!!!", "???")):
        return False
    lines = "\n\n" + shown.removeprefix("\ufeff").replace(" \n", "\n") + "\n"
    return bool(_BLOCK_MARKUP.search(lines) or _CODE_FENCE.search(for_commonmark(lines)))
