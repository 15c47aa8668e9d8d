"""Running heads, page numbers and line numbers, which belong to the page and not to the text."""

import re
from collections import Counter, defaultdict
from itertools import pairwise, takewhile
from statistics import median

from rhetora.formats.documents.pdf.lines import Font, Page, PageLine, rows

MOST_ROWS = 3  # of furniture at the top or the bottom of a page
NEAR = 2  # pages; a head is repeated on the next one, or on the next that faces the same way

_TAILS = re.compile(r"[gjpqyJQ,;()\[\] ]+")
_NUMBER = re.compile(r"\d+|\b[ivxl]{1,6}\b")
_PAGE_NUMBER = re.compile(
    r"\W*(?:(?:page|p|seite|página|pagina|strana|sayfa|стр|หน้า|第)\W*)?#(?:\W*\w{0,3}\W*#)?[\W页]*"
)


def strip_furniture(pages: list[Page], body: Font) -> None:
    """Drop page numbers and what repeats from page to page. What only looks like a head becomes `margin`."""
    for page in pages:
        _strip_line_numbers(page)
        _mark_spilt_letters(page)
    by_row = [rows([line for line in page.lines if line.kind is None]) for page in pages]
    steps = [b[0].baseline - a[0].baseline for found in by_row for a, b in pairwise(found)]
    pitch = min(median(steps), 2.5 * body.size) if steps else 1.2 * body.size
    edges = [
        (page, _edge(found[::step], page, pitch, at_top=step == 1))
        for page, found in zip(pages, by_row, strict=True)
        for step in (1, -1)
    ]
    seen: defaultdict[tuple[int, str], list[PageLine]] = defaultdict(list)
    for line in (line for _, edge in edges for row in edge for line in row):
        seen[line.page, _wording(line)].append(line)
    furniture = {line for alike in seen.values() for line in alike if _repeats(line, seen, body)}
    for _, edge in edges:
        if edge and len(edge[0]) == 1 and _is_page_number(edge[0][0], body):
            furniture.add(edge[0][0])
    heights = Counter(round(line.baseline) for line in furniture)
    for page, edge in edges:
        outermost = edge[0] if edge and len(page.lines) > 2 else []
        has_company = any(line in furniture or _is_page_number(line, body) for line in outermost)
        for line in outermost:
            is_in_place = has_company or heights[round(line.baseline)] > 0.3 * len(pages)
            if _looks_like_a_head(line, page, body, is_in_place=is_in_place):
                line.kind = "margin"
    if any(line not in furniture for page in pages for line in page.lines):
        for page in pages:
            page.lines = [line for line in page.lines if line not in furniture]


def _edge(ordered: list[list[PageLine]], page: Page, pitch: float, *, at_top: bool) -> list[list[PageLine]]:
    """The rows that a gap sets apart at one end of a page, the outermost first."""
    count = 0
    for index, row in enumerate(ordered[:MOST_ROWS]):
        distance = row[0].baseline if at_top else page.height - row[0].baseline
        is_number = all(_PAGE_NUMBER.fullmatch(_wording(line)) for line in row)
        if distance > (0.25 if is_number else 0.17) * page.height or len(row) > 4:
            break
        inner = ordered[index + 1] if index + 1 < len(ordered) else []
        gap = min((abs(a.baseline - b.baseline) for a in row for b in inner), default=page.height)
        if gap > (1.05 if is_number or distance < 0.06 * page.height else 1.3) * pitch:
            count = index + 1
    return ordered[:count]


def _wording(line: PageLine) -> str:
    return _NUMBER.sub("#", line.text.lower())


def _repeats(line: PageLine, seen: dict[tuple[int, str], list[PageLine]], body: Font) -> bool:
    """Whether a page nearby has the same words at the same height. Large type must repeat to the digit."""
    is_large = line.font.size > (1.05 if line.font.bold else 1.4) * body.size
    return any(
        abs(other.baseline - line.baseline) < 2
        and other.font.is_sized_like(line.font)
        and (not is_large or other.text == line.text)
        for page in range(line.page - NEAR, line.page + NEAR + 1)
        if page != line.page
        for other in seen.get((page, _wording(line)), ())
    )


def _is_page_number(line: PageLine, body: Font) -> bool:
    return line.font.size < 1.5 * body.size and _PAGE_NUMBER.fullmatch(_wording(line)) is not None


def _looks_like_a_head(line: PageLine, page: Page, body: Font, *, is_in_place: bool) -> bool:
    is_small, at_top = line.font.size < 0.95 * body.size, line.baseline < page.height / 2
    if line.font.size > 1.05 * body.size or (line.is_finished and not is_small):
        return False
    distance = min(line.baseline, page.height - line.baseline) / page.height
    if is_small:
        is_note = not at_top and line.text[0].isdigit() and line.is_finished
        return not is_note and (is_in_place or distance < 0.08 or (at_top and len(line.text) < 100))
    return is_in_place or (distance < 0.065 and not line.font.bold and len(line.text) < 60)


def _mark_spilt_letters(page: Page) -> None:
    """A browser draws again, out of sight, the letters whose tails reach over from the page before."""
    for line in takewhile(lambda line: _TAILS.fullmatch(line.text), page.lines):
        line.kind = "figure"


def _strip_line_numbers(page: Page) -> None:
    """Manuscripts and court papers number their lines in the margin."""
    numbers = [line for line in page.lines if line.text.isdecimal() and len(line.text) < 6]
    words = [line for line in page.lines if not line.text.isdecimal()]
    if len(numbers) < 8 or not words:
        return
    left, right = min(line.left for line in words), max(line.right for line in words)
    outside = {line for line in numbers if line.right < left or line.left > right}
    values = sorted(int(line.text) for line in outside)
    if sum(b - a == 1 for a, b in pairwise(values)) >= max(7, 0.6 * len(words)):
        page.lines = [line for line in page.lines if line not in outside]
