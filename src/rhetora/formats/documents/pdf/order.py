"""The order in which a page is read: its columns one after another, and its tables row by row."""

from dataclasses import replace
from itertools import groupby, pairwise
from statistics import median

from rhetora.formats.documents.pdf.lines import Column, PageLine, rows

NARROWEST_GUTTER = 0.6  # ems
NARROWEST_COLUMN = 7  # ems
DEEPEST = 6  # columns within columns

Stretch = tuple[float, float]


def reading_order(lines: list[PageLine], em: float) -> list[PageLine]:
    """A page's lines in order, each with its column. Those that stand level in one column become one."""
    aside = [line for line in lines if line.kind]
    return _ordered([line for line in lines if not line.kind], em, 0) + aside


def _ordered(lines: list[PageLine], em: float, depth: int) -> list[PageLine]:
    if not lines:
        return []
    column = Column(min(line.left for line in lines), max(line.right for line in lines))
    ordered: list[PageLine] = []
    for band, gutters in _bands(rows(lines), em):
        members = [line for row in band for line in row]
        parts = gutters and (_columns(members, gutters, em) or _around_strays(band, gutters, em))
        if parts and depth < DEEPEST:
            ordered += [line for part in parts for line in _ordered(part, em, depth + 1)]
            continue
        joined = [line for row in band for line in _joined(row, column)]
        celled = [index for index, line in enumerate(joined) if "\t" in line.text]
        if _is_table([joined[index] for index in celled], members, gutters, em):
            for line in joined[celled[0] : celled[-1] + 1]:
                line.kind = "table"
        else:
            for line in joined:
                line.text = line.text.replace("\t", " ")
        ordered += joined
    return ordered


def _bands(found: list[list[PageLine]], em: float) -> list[tuple[list[list[PageLine]], list[Stretch]]]:
    """The rows in runs, each with the gutters that go all the way down it."""
    runs: list[tuple[int, int]] = []
    index = 0
    while index < len(found):
        first, stop = _run(found, index, em)
        if runs and first < runs[-1][1]:  # the longer of two has the rows that would suit both
            if stop - index > runs[-1][1] - runs[-1][0]:
                earlier = runs.pop()[0]
                first = max(first, earlier)
                runs.append((earlier, first))
            else:
                first = runs[-1][1]
        if stop > first:
            runs.append((first, stop))
        index = max(stop, index + 1)
    edges = sorted({0, len(found), *(edge for run in runs for edge in run)})
    return [(found[first:stop], _gutters(found[first:stop], em)) for first, stop in pairwise(edges)]


def _run(found: list[list[PageLine]], index: int, em: float) -> tuple[int, int]:
    """The rows around one that share a gutter with it; none if it has no gap."""
    first = index
    stop = index + (1 if len(found[index]) > 1 else 2)  # the lines of two columns need not be level
    ink = _inked([], [line for row in found[first:stop] for line in row], em)
    if len(ink) < 2 or stop > len(found):
        return index, index
    while stop < len(found) and _keeps_gutter(ink, wider := _inked(ink, found[stop], em)):
        ink, stop = wider, stop + 1
    while first > 0 and _keeps_gutter(ink, wider := _inked(ink, found[first - 1], em)):
        if not _belongs_above(found[first - 1], found[first], ink, em):
            break
        ink, first = wider, first - 1
    return first, stop


def _gutters(band: list[list[PageLine]], em: float) -> list[Stretch]:
    return [(a[1], b[0]) for a, b in pairwise(_inked([], [line for row in band for line in row], em))]


def _inked(ink: list[Stretch], row: list[PageLine], em: float) -> list[Stretch]:
    """The stretches of the page's width that are written on, with one more row."""
    merged: list[Stretch] = []
    for left, right in sorted([*ink, *((line.left, line.right) for line in row)]):
        if merged and left - merged[-1][1] < NARROWEST_GUTTER * em:
            merged[-1] = (merged[-1][0], max(right, merged[-1][1]))
        else:
            merged.append((left, right))
    return merged


def _keeps_gutter(ink: list[Stretch], wider: list[Stretch]) -> bool:
    """Whether some gutter is still open. A new one, beside all that went before, does not count."""
    return any(ink[0][1] <= a[1] and b[0] <= ink[-1][0] for a, b in pairwise(wider))


def _belongs_above(row: list[PageLine], below: list[PageLine], ink: list[Stretch], em: float) -> bool:
    """Whether a row over some columns is the top of one, and not a title or the end of a wider paragraph."""
    if len(_inked([], row, em)) == len(ink):
        return True
    return all(any(left - em < line.left < left + 4 * em for left, _ in ink) for line in row) or (
        below[0].top - row[0].bottom < 2 * em and row[0].left < ink[0][1]
    )


def _strips(lines: list[PageLine], gutters: list[Stretch]) -> list[list[PageLine]]:
    strips: list[list[PageLine]] = [[] for _ in range(len(gutters) + 1)]
    for line in lines:
        strips[sum(line.left >= right for _, right in gutters)].append(line)
    return strips


def _columns(lines: list[PageLine], gutters: list[Stretch], em: float) -> list[list[PageLine]]:
    """The lines cut into parts that are read one after another, or nothing if they are read across."""
    strips = _strips(lines, gutters)
    prose = [_is_prose(strip, em) for strip in strips]
    drawn = sorted(lines, key=lambda line: line.drawn)
    for index, (_, edge) in enumerate(gutters):
        returns = [at for at, (a, b) in enumerate(pairwise(drawn), 1) if b.left < edge <= a.left]
        before = [line for line in lines if line.left < edge]
        after = [line for line in lines if line.left >= edge]
        is_drawn_across = len(returns) >= max(1, (min(len(before), len(after)) - 1) / 3)
        if is_drawn_across and not (prose[index] and prose[index + 1] and len(returns) > 0.7 * len(after)):
            continue
        goes_back_up = min(line.bottom for line in after) < max(line.top for line in before)
        if not goes_back_up or (returns and not is_drawn_across and not any(prose)):
            continue
        for at in [] if is_drawn_across else returns:  # columns that start afresh under a heading
            if max(line.bottom for line in drawn[:at]) <= min(line.top for line in drawn[at:]):
                return [drawn[:at], drawn[at:]]
        return [before, after]
    return []


def _is_prose(strip: list[PageLine], em: float) -> bool:
    if len(strip) < 3:
        return False
    width = max(line.right for line in strip) - min(line.left for line in strip)
    return width >= NARROWEST_COLUMN * em and median(line.width for line in strip) > 0.7 * width


def _around_strays(band: list[list[PageLine]], gutters: list[Stretch], em: float) -> list[list[PageLine]]:
    """A few words far out in the margin open a gutter down the whole page. This cuts their rows out."""
    strips = _strips([line for row in band for line in row], gutters)
    smallest = min(strips, key=len)
    strays = set(smallest)
    if len(strays) > len(band) / 8 or not any(line.width > 15 * em for line in max(strips, key=len)):
        return []
    return [[line for row in run for line in row] for _, run in groupby(band, key=strays.isdisjoint)]


def _is_table(celled: list[PageLine], pieces: list[PageLine], gutters: list[Stretch], em: float) -> bool:
    """Whether lines with gaps in them are rows. In justified text, wide spaces line up by chance."""
    is_wide = any(right - left > 2 * em for left, right in gutters)
    if not gutters or len(celled) < (2 if is_wide else 3) or _is_list_of_passages(pieces, gutters, em):
        return False
    cells = [cell for line in celled for cell in line.text.split("\t")]
    are_words = sum(" " not in cell and any(map(str.isalpha, cell)) for cell in cells) > 0.6 * len(cells)
    return not (are_words and all(line.column.right - line.right < 0.3 * em for line in celled))


def _is_list_of_passages(lines: list[PageLine], gutters: list[Stretch], em: float) -> bool:
    """Whether what is read across is running text with labels beside it, such as terms, dates or speakers."""
    labels, *others = _strips(lines, gutters)
    if len(others) > 1:
        return False
    passages = others[0]
    sentences = sum(line.is_finished and line.text.count(" ") > 2 for line in passages)
    is_wrapped = len(passages) >= 1.5 * len(labels) or all(len(line.text) < 5 for line in labels)
    return sentences > 0.6 * len(labels) or (is_wrapped and _is_prose(passages, 2.5 * em))


def _joined(row: list[PageLine], column: Column) -> list[PageLine]:
    """One line for each baseline in a row, with tabs between its pieces."""
    groups: list[list[PageLine]] = []
    for line in sorted(row, key=lambda line: line.baseline):
        if groups and line.baseline - groups[-1][0].baseline < 0.6 * max(
            line.font.size, groups[-1][0].font.size
        ):
            groups[-1].append(line)
        else:
            groups.append([line])
    lines = [group[0] if len(group) == 1 else _one_line(group) for group in groups]
    for line in lines:
        line.column = column
    return lines


def _one_line(pieces: list[PageLine]) -> PageLine:
    pieces.sort(key=lambda line: line.left)
    first, longest = pieces[0], max(pieces, key=lambda line: line.width)
    text = first.text
    for before, piece in pairwise(pieces):
        gap = (piece.left - before.right) / longest.font.size
        text += ("\t" if gap > NARROWEST_GUTTER else " " if gap > 0.1 else "") + piece.text
    hang = first.hang if " " in first.text else pieces[1].left
    right = max(piece.right for piece in pieces)
    size = max(piece.font.size for piece in pieces if piece.font.size < 1.5 * longest.font.size)
    return replace(
        longest,
        font=longest.font._replace(size=size),
        text=text,
        left=first.left,
        right=right,
        first_word=first.first_word,
        hang=hang,
    )
