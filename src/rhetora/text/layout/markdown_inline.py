"""Offsets for markdown-it's inline rules, which keep none."""

from collections.abc import Callable
from functools import cache
from typing import Any

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline

from rhetora.core.spans import Range

_InlineRule = Callable[[StateInline, bool], bool]

_RULES: dict[str, _InlineRule] = {
    "escape": rules_inline.escape,
    "backticks": rules_inline.backtick,
    "strikethrough": rules_inline.strikethrough.tokenize,
    "emphasis": rules_inline.emphasis.tokenize,
    "link": rules_inline.link,
    "image": rules_inline.image,
    "autolink": rules_inline.autolink,
    "html_inline": rules_inline.html_inline,
}
_PAIRED = {"em": 1, "strong": 2, "s": 2}  # the length of each tag's delimiter


def find_inline(source: str, environment: dict[str, Any], *, tags: bool) -> tuple[list[Range], list[Range]]:
    """The ranges of markup and of code in one paragraph. HTML comments are markup, and `tags` may be."""
    markup: list[Range] = []
    code: list[Range] = []
    parser = _inline_parser()
    for token in parser.inline.parse(source, parser, environment, []):
        if "range" not in token.meta:
            continue
        start, end = token.meta["range"]
        if token.tag in _PAIRED:
            if not _is_arithmetic(source, start):
                if token.type == "strong_open":  # its token is the second star
                    start -= 1
                markup.append((start, start + _PAIRED[token.tag]))
        elif token.type == "code_inline" and not _is_quotation(source, start, end):
            ticks = len(token.markup)
            markup += [(start, start + ticks), (end - ticks, end)]
            code.append((start + ticks, end - ticks))
        elif token.type == "link_open":
            markup += [(start, start + 1), (token.meta["label_end"], end)]
        elif token.type == "text_special" and token.content != token.markup:
            markup.append((start, start + 1))
        elif token.type == "image" or (
            token.type == "html_inline" and (tags or source.startswith("<!--", start))
        ):
            markup.append((start, end))
    return markup, code


def _is_arithmetic(source: str, at: int) -> bool:
    """The stars of `2*3*4` and `a*b*c` are emphasis to markdown, but never meant so."""
    around = source[max(at - 1, 0) : at + 2]
    return len(around) == 3 and around.isascii() and around[0].isalnum() and around[2].isalnum()


def _is_quotation(source: str, start: int, end: int) -> bool:
    """Old texts open quotations with backticks, as in `this' and `that', and two of them look like code."""
    return source[start:end].rstrip("`")[-1].isspace() and source[end : end + 1].isalnum()


@cache
def _inline_parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("strikethrough").disable(["fragments_join", "entity", "newline"])
    for name, rule in _RULES.items():
        parser.inline.ruler.at(name, _locating(name, rule))
    return parser


def _locating(name: str, rule: _InlineRule) -> _InlineRule:
    """`rule`, made to note on its tokens where it matched."""

    def located(state: StateInline, silent: bool) -> bool:
        start = state.pos
        first = len(state.tokens) + (1 if state.pending else 0)  # pending text becomes a token first
        if not rule(state, silent):
            return False
        if silent or first >= len(state.tokens):
            return True
        if name in ("emphasis", "strikethrough"):
            for token in state.tokens[first:]:
                token.meta["range"] = (start, start + len(token.content))
                start += len(token.content)
            return True
        meta = state.tokens[first].meta
        meta["range"] = (start, state.pos)
        if name == "link":
            meta["label_end"] = state.md.helpers.parseLinkLabel(state, start, True)
        elif name == "autolink":
            meta["label_end"] = state.pos - 1
        return True

    return located
