import shutil
from itertools import count

import pytest

from rhetora import Document, Node, Relation, Span, Tree
from rhetora.core.document import Relations
from rhetora.core.spans import NonProse, Paragraph, Spans
from rhetora.core.tree import SecondaryEdge, Signal, Split

OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def _build(marked, splits=None, relations=(), **fields):
    """A document from text with `|` between EDUs. Relations name their parts by their text."""
    text, edus = marked.replace("|", ""), []
    for piece in map(str.strip, marked.split("|")):
        start = text.index(piece, edus[-1].end if edus else 0)
        edus.append(Span(start, start + len(piece), text))

    def find(part):
        return Spans([Span(text.index(part), text.index(part) + len(part), text)] if part else [])

    tree = None if splits is None else Tree.from_splits([Split(*split) for split in splits], edus)
    found = Relations(
        Relation("explicit" if parts[0] else "implicit", sense, *map(find, parts))
        for sense, *parts in relations
    )
    return Document(text, edus=edus, tree=tree, relations=found, **fields)


@pytest.fixture(scope="session")
def build():
    return _build


@pytest.fixture
def story():
    return _build(
        "😀 We stayed in |because it rained. |If it clears, |we will walk.",
        [
            (0, 2, 4, "NN", "joint-sequence"),
            (0, 1, 2, "NS", "causal-cause"),
            (2, 3, 4, "SN", "contingency-condition"),
        ],
        [
            ("Contingency.Cause.Reason", "because", "We stayed in", "it rained"),
            ("Contingency.Condition.Arg2-as-cond", "If", "we will walk", "it clears"),
        ],
        id="story",
        language="en",
    )


@pytest.fixture
def thai():
    return _build(
        "ชาวสวนรดน้ำต้นลำไย\nทุกเช้า|เพราะอากาศร้อนมาก",
        [(0, 1, 2, "NS", "causal-cause")],
        [("Contingency.Cause.Reason", "เพราะ", "ชาวสวนรดน้ำต้นลำไย\nทุกเช้า", "อากาศร้อนมาก")],
        language="th",
    )


@pytest.fixture(scope="session")
def chain():
    """Builds a tree as deep as it is long."""

    def make(length):
        text = "|".join(f"Clause number {index} is here. " for index in range(length))
        return _build(
            text, [(index, index + 1, length, "NS", "elaboration-additional") for index in range(length - 1)]
        )

    return make


def _with_nodes(marked, *nodes):
    doc = _build(marked)
    doc.tree = Tree([Node(*node) for node in nodes], doc.edus)
    return doc


def _odd_documents():
    hostile = "</script><script>document.title='run'</script> <!-- &amp; $title ]]> "
    hostile += "\x1b[2J\x00\x9b\u202e\ud800\uffff"
    code = _build("Run it. |Then rest.", [(0, 1, 2, "NN", "joint-sequence")])
    code.text += "\n\n```\nif a < b\n```"
    code.paragraphs, code.non_prose = (
        [Paragraph(0, 18, code.text)],
        [NonProse(20, len(code.text), code.text, "code")],
    )
    crowded = _with_nodes(
        "Title |At dawn |we left, |they stayed |and he slept |as agreed |to save fuel.",
        ((0, 1), None, "root", None),
        ((1, 7), None, "root", None),
        ((1, 2), 1, "satellite", "circumstance"),
        *(((index, index + 1), 1, "nucleus", "list") for index in (2, 3, 4)),
        ((5, 6), 1, "satellite", "background"),
        ((6, 7), 1, "satellite", "purpose", None, True),
    )
    crowded.tree.secondary_edges.append(SecondaryEdge(3, 4, "contrast"))
    crowded.tree.signals.append(Signal("dm", "dm", Spans([Span(35, 38, crowded.text)]), node=5))
    crowded.tree.signals.append(Signal("dm", "dm", Spans([Span(23, 27, crowded.text)]), edge=0))
    return {
        "empty": Document(""),
        "blank": Document(" \n"),
        "text only": Document("Nobody has parsed this.", id=0),
        "one EDU": _build("Overview", []),
        "EDUs only": _build("One, |two, |three, |four |and five."),
        "relations only": Document(
            "It rained, so we left.",
            relations=_build("It rained, so we left.", None, [(None, "so", "It rained", "")]).relations,
        ),
        "non-prose": code,
        "forest": crowded,
        "one child": _with_nodes("Alone", ((0, 1), None, "root", None), ((0, 1), 0, "nucleus", "span")),
        "right to left": _build("باران آمد |و ما ماندیم.", [(0, 1, 2, "NS", "result")], language="fa"),
        "hostile": _build(
            f"{hostile} |and <b>bold</b>",
            [(0, 1, 2, "NS", hostile)],
            [(hostile, "<b>", hostile, "bold")],
            id=hostile,
            language=f'"{hostile}',
        ),
    }


@pytest.fixture(scope="session")
def odd():
    return _odd_documents()


@pytest.fixture(params=list(_odd_documents()))
def each_odd(request, odd):
    return odd[request.param]


@pytest.fixture(scope="module")
def tab():
    """One browser for each module: while Playwright runs, no other test could start an event loop."""
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("no chromium on PATH")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=OFFLINE)
        page = browser.new_page(offline=True)
        page.on("dialog", lambda dialog: dialog.accept())  # leaving a page with unsaved edits
        yield page
        browser.close()


@pytest.fixture
def show(tab, tmp_path):
    """Opens a page from a file. The test fails if a page logs an error or asks for anything but itself."""
    faults, numbers = [], count()
    listeners = {
        "pageerror": lambda error: faults.append(str(error)),
        "console": lambda message: faults.append(message.text),
        "request": lambda request: request.is_navigation_request() or faults.append(request.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)

    def open_page(content, extension="html", width=1280):
        path = tmp_path / f"{next(numbers)}.{extension}"
        path.write_text(content, encoding="utf-8")
        tab.set_viewport_size({"width": width, "height": 720})
        tab.mouse.move(0, 0)
        tab.goto(path.as_uri())
        tab.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        return tab

    yield open_page
    # Drop the drafts, and stop the last page from writing its own again as it closes.
    tab.evaluate("if (typeof editor === 'object') { editor.saver.draft.write = () => true }")
    tab.evaluate("try { localStorage.clear() } catch {}")
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not faults
