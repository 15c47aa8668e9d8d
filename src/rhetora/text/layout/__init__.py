"""Where a text's paragraphs are, and which parts of it are not prose."""

import re
from dataclasses import dataclass, field

from rhetora.core.spans import NonProse, Paragraph
from rhetora.text.addresses import find_addresses
from rhetora.text.layout.plain import plain_blocks

Range = tuple[int, int]

_BLOCK_MARKUP = re.compile(
    r"""\n(?:
        \n[ ]{0,3}(?: \#{1,6}[ \t]++\S | >[ ]?[^\s=\d] | <!-- | \[[^\]\n]{1,99}\]:[ ]*+\S++[ ]*+["\n] )
      | \#{2,6}[ ]\S | \#[ ][A-Zก-ไ]
      | [ \t]*+(?: ```[^`\n]*+\n | ~~~[ ]?\w*+\n )
      | [ ]*+(?=[^\n|]{0,99}\|)[|: ]*+-[-|: ]{2,}+\n
      | >[^\n]*+\n>
    )""",
    re.VERBOSE,
)
_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*+\n[\w-]++[ ]*+[:=](?s:.{0,20000}?)\n(?:\1|\.\.\.)[ \t]*+(?:\n|\Z)"
)
_INLINE_MARKUP = re.compile(
    r"[*_`\]~<\\](?:(?<=\*)[^\s\d]|(?<=_)(?<!\w_)\w|(?<=`)(?<!``)[^`]|(?<=\])\(|(?<=~~)\w|(?<=<)(?:http|!--)|(?<=\\)[*_])"
)


@dataclass(slots=True)
class Layout:
    """Every visible character lies in one paragraph or one non-prose span. All four lists are in order.

    `markup` is the part of the paragraphs that models do not see. `literals` are inline code and addresses.
    """

    paragraphs: list[Paragraph] = field(default_factory=list)
    non_prose: list[NonProse] = field(default_factory=list)
    markup: list[Range] = field(default_factory=list)
    literals: list[Range] = field(default_factory=list)


def find_layout(text: str) -> Layout:
    """The layout of plain text or markdown, whichever `text` turns out to be."""
    shown = _with_plain_spaces(text)
    layout = Layout()
    start = 0
    if front_matter := _FRONT_MATTER.match(shown, int(text.startswith("\ufeff"))):
        start = front_matter.end()
        end = front_matter.start() + len(front_matter[0].rstrip())
        layout.non_prose.append(NonProse(front_matter.start(), end, text, "front matter"))
    is_markdown = start > 0 or _has_block_markup(shown)
    if is_markdown or _INLINE_MARKUP.search(shown):
        from rhetora.text.layout.markdown import Markdown

        markdown = Markdown(text, shown)
        blocks = markdown.blocks(start) if is_markdown else plain_blocks(text, shown, 0, len(text))
        blocks = markdown.read_inline(blocks, None if is_markdown else _INLINE_MARKUP)
        layout.markup, layout.literals = markdown.markup, markdown.code
    else:
        blocks = plain_blocks(text, shown, 0, len(text))
    layout.paragraphs = [block for block in blocks if isinstance(block, Paragraph)]
    layout.non_prose += [block for block in blocks if isinstance(block, NonProse)]
    layout.literals = _merged([*layout.literals, *find_addresses(text)])
    return layout


def _with_plain_spaces(text: str) -> str:
    """The text at the same offsets, with line feeds for line ends and no no-break spaces."""
    return text.replace("\r\n", " \n").replace("\r", "\n").replace("\xa0", " ")


def _has_block_markup(shown: str) -> bool:
    if not any(sign in shown for sign in ("#", ">", "```", "~~~", "|", "]:")):
        return False
    lines = shown.removeprefix("\ufeff").replace(" \n", "\n")
    return _BLOCK_MARKUP.search(f"\n\n{lines}\n") is not None


def _merged(ranges: list[Range]) -> list[Range]:
    merged: list[Range] = []
    for start, end in sorted(ranges):
        if merged and start < merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged
