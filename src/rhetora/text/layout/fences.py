"""Marks that would make markdown swallow prose, and blocks that CommonMark does not know."""

import re
from bisect import bisect_right

ADMONITION = re.compile(r"[ \t]*+(?:(?:!!!|\?\?\?\+?)[ ]++[A-Za-z][\w -]*+(?=\"|\s*+$)|:::++[ ]?[\w{}.-]*+)")
"""The marks of a note's first or last line. A title may follow them."""

_FENCE = re.compile(r"([ \t>]*+(?:(?:[-*+]|\d{1,9}[.)])[ \t]++)?)(`{3,}+(?!.*`)|~{3,}+)(.*)")
_LANGUAGE = re.compile(r"[a-z{.][^~]*+|[\w+#-]++")
_HINT = re.compile(r"```|~~~|\$\$|!!!|\?\?\?|:::|----|====")
_TEX_COMMAND = re.compile(r"\\[A-Za-z]{2}")
_WORDS = re.compile(r"[A-Za-z]{2} [a-z]{2,}+ [a-z]{2}|[a-z]{2}[.!?]\s|[^\x00-\x7f\W]{3}")
_NUMBERED = re.compile(r"\d{1,3}[.)][ \t]")
_UNDERLINE = re.compile(r"(?:-{4,}+|={4,}+)\s*+")
_LONGEST_FORMULA = 200  # lines
_SAMPLE = 30  # lines that are judged at once, after a fence that nothing closes

_CODE_SIGN = re.compile(
    r"[={}<>\[\]\\|_]|\$[A-Za-z({]|\w\((?!s\))|(?<!\S)--?[a-z]|/\w++[/.]\w|\);|&&", re.ASCII
)
_CODE_OPENING = re.compile(r"[#$%] |#!|//|/\*|>>>|[@.][a-z/]")
_SENTENCE_END = re.compile(r"""\S\S[.!?…]["'”’)]*+(?:\s|\Z)|[^\x00-\u036f\W]""")  # or another script
_CHARACTERS_A_SIGN = 25
_WORDS_A_COMMAND = 7


def reads_as_code(block: str) -> bool:
    """Whether a block is clearly code: half of it is dense with signs, or it is short lower-case commands."""
    lines = [line for line in map(str.strip, block.splitlines()) if any(map(str.isalnum, line))]
    if not lines:
        return False
    in_code = sum(len(line) for line in lines if is_code_line(line))
    if lines[0].startswith(">>> ") or 2 * in_code >= sum(map(len, lines)):
        return True
    if _SENTENCE_END.search(block) or not lines[0][0].islower():
        return False
    return len(block.split()) <= _WORDS_A_COMMAND * len(lines)


def is_code_line(line: str) -> bool:
    if _CODE_OPENING.match(line):
        return True
    is_sentence = not line[0].islower() and line.rstrip("\"'”’)")[-1:] in ".!?…"
    return not is_sentence and len(_CODE_SIGN.findall(line)) * _CHARACTERS_A_SIGN >= len(line)


def for_commonmark(source: str) -> str:
    """The same number of lines, rewritten so that CommonMark finds the blocks that the writer meant.

    A fence that opens no code, and the marks of an admonition, become a rule. A formula becomes code.
    """
    if not _HINT.search(source):
        return source
    lines = source.split("\n")
    fences = {index: match for index, line in enumerate(lines) if (match := _FENCE.fullmatch(line))}
    bare = [index for index, match in fences.items() if not match[3].strip()]
    closers = {sign: [index for index in bare if fences[index][2][0] == sign] for sign in "`~"}
    index = 0
    in_admonition = False
    while index < len(lines):
        line, last = lines[index], index
        if fence := fences.get(index):
            last = _settle_fence(lines, index, fences, closers[fence[2][0]])
        elif line.lstrip().startswith("$$"):
            last = _settle_formula(lines, index)
        elif ADMONITION.match(line):
            lines[index] = _margin(line) + "***"
        elif _is_numbered_heading(lines, index):
            lines[index] = "heading"
        if line.strip() and not line[0].isspace():
            in_admonition = line[0] in "!?" and ADMONITION.match(line) is not None
        elif in_admonition:
            lines[index : last + 1] = [
                each.expandtabs(4).removeprefix("    ") for each in lines[index : last + 1]
            ]
        index = last + 1
    return "\n".join(lines)


def _settle_fence(lines: list[str], first: int, fences: dict[int, re.Match[str]], closers: list[int]) -> int:
    """The last line of the code that a fence opens. One that opens none becomes a rule."""
    margin, marks, info = fences[first][1], fences[first][2], fences[first][3].strip()
    is_tildes = marks[0] == "~"
    if not (is_tildes and info and not _LANGUAGE.fullmatch(info)):
        later = (closers[at] for at in range(bisect_right(closers, first), len(closers)))
        last = next((index for index in later if len(fences[index][2]) >= len(marks)), None)
        if last is None and not is_tildes:
            last = _close_fence(lines, first, " " * len(margin) + marks)
        if last is not None and (info or not is_tildes or _holds_code(lines[first + 1 : last])):
            return last
    lines[first] = margin + "***"
    return first


def _close_fence(lines: list[str], first: int, closer: str) -> int | None:
    """End an unclosed fence at the blank line where prose resumes. None if no code follows it."""
    last, start = None, first + 1
    while start < len(lines):
        stop = start
        while stop < min(len(lines), start + _SAMPLE) and lines[stop].strip():
            stop += 1
        if stop > start:
            if not reads_as_code("\n".join(lines[start:stop])):
                break
            last = stop
        start = stop + 1
    if last is not None and last < len(lines):
        lines[last] = closer
    return last


def _holds_code(between: list[str]) -> bool:
    """Tildes with a blank line on the inside of both are scene breaks, whatever stands between them."""
    if len(between) > 1 and not between[0].strip() and not between[-1].strip():
        return False
    return reads_as_code("\n".join(between))


def _settle_formula(lines: list[str], first: int) -> int:
    """The last line of the formula that `$$` opens, or else the first."""
    formula = ""
    for last in range(first, min(first + _LONGEST_FORMULA, len(lines))):
        if not lines[last].strip():
            break
        formula += lines[last].strip() + "\n"
        if "$$" in formula[2:]:
            if formula.index("$$", 2) != len(formula) - 3 or not _reads_as_formula(formula):
                break
            margin = _margin(lines[first])
            lines[first : last + 1] = [margin + "x"] * (last + 1 - first)
            lines[first] = lines[last] = margin + ("***" if first == last else "```")
            return last
    return first


def _reads_as_formula(formula: str) -> bool:
    return bool(_TEX_COMMAND.search(formula) or not _WORDS.search(formula))


def _is_numbered_heading(lines: list[str], index: int) -> bool:
    """CommonMark would take `1. Payment` and its underline for a list and a rule."""
    stands_alone = index + 1 < len(lines) and (index == 0 or not lines[index - 1].strip())
    return bool(stands_alone and _NUMBERED.match(lines[index]) and _UNDERLINE.fullmatch(lines[index + 1]))


def _margin(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]
