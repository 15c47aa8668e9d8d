"""How fast the HTML page opens and responds in Chromium: python benchmarks/views.py DATA

Joins GUM's documents into one of about 2,000 EDUs and one ten times as long. Needs Playwright, and
Chromium on the PATH.
"""

import argparse
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import print_table
from playwright.sync_api import sync_playwright
from screenshot import launch

from rhetora import Document, Span, Tree
from rhetora.core.spans import Paragraph, Spans
from rhetora.core.tree import Split
from rhetora.formats.gum import read_gum
from rhetora.views import html

ACTIONS = {
    "point at the whole text": "fire('.knot', new PointerEvent('pointermove', { bubbles: true }))",
    "go to the last row": "fire('.tree', new KeyboardEvent('keydown', { key: 'End' }))",
    "fold all": "document.querySelector('button.fold').click()",
    "unfold all": "document.querySelector('button.unfold').click()",
    "shrink": "document.querySelector('input').value = 2; fire('input', new Event('input'))",
    "start editing": "document.querySelector('#edit').click()",
    "join two EDUs": "await editor.run('joinBefore')",
}
UNTIL_PAINTED = """async () => {
    const fire = (selector, event) => document.querySelector(selector).dispatchEvent(event);
    const start = performance.now();
    ACTION;
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
}"""


def join(documents: list[Document], edus: int) -> Document:
    """The first documents, under one multinuclear node, up to at least `edus` EDUs."""
    whole = Document("\n\n".join(doc.text for doc in documents), id="joined", language="en")
    splits, firsts, offset = [], [], 0

    def moved(spans: list[Span] | Spans) -> Spans:
        return Spans(Span(span.start + offset, span.end + offset, whole.text) for span in spans)

    for doc in documents:
        firsts.append(first := len(whole.edus))
        splits += [Split(*(first + edge for edge in split[:3]), *split[3:]) for split in doc.tree.splits()]
        whole.edus += moved(doc.edus)
        whole.paragraphs += [Paragraph(span.start, span.end, whole.text) for span in moved(doc.paragraphs)]
        whole.relations += [
            replace(each, connective=moved(each.connective), arg1=moved(each.arg1), arg2=moved(each.arg2))
            for each in doc.relations
        ]
        offset += len(doc.text) + 2
        if len(whole.edus) >= edus:
            break
    splits += [Split(a, b, len(whole.edus), "NN", "joint-other") for a, b in pairwise(firsts)]
    return replace(whole, text=whole.text[: offset - 2], tree=Tree.from_splits(splits, whole.edus))


def time_page(doc: Document) -> list[str]:
    """The time to open the page, and then of each action."""
    with TemporaryDirectory() as folder, sync_playwright() as driver:
        path = Path(folder, "page.html")
        path.write_text(html.render(doc), encoding="utf-8")
        page = launch(driver).new_page()
        page.goto(path.as_uri())
        page.reload()  # the first load also pays for the browser's start
        opened = page.evaluate("performance.getEntriesByType('navigation')[0].loadEventEnd")
        responses = [page.evaluate(UNTIL_PAINTED.replace("ACTION", action)) for action in ACTIONS.values()]
    return [f"{milliseconds:,.0f} ms" for milliseconds in (opened, *responses)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds gum/")
    documents = read_gum(parser.parse_args().data / "gum", "train")
    joined = (join(documents, size) for size in (2_000, 20_000))
    print_table(["EDUs", "open", *ACTIONS], ([f"{len(doc.edus):,}", *time_page(doc)] for doc in joined))


if __name__ == "__main__":
    main()
