import re

import pytest

from rhetora import Document, Origin, Place, Relation, Span, Tree
from rhetora.cli.main import main
from rhetora.core.document import Relations
from rhetora.core.spans import Spans
from rhetora.core.tree import Split
from rhetora.text.layout import find_layout


def _build(marked, *splits, **fields):
    """A document from text in which `[...]` is an EDU and `{...}` an EDU that continues a sentence."""
    text, ranges, sentences = "", [], []
    for gap, bracket, unit in re.findall(r"([^\[{]*)(?:([\[{])([^\]}]*)[\]}]|$)", marked):
        text += gap
        if bracket:
            ranges.append((len(text), len(text := text + unit)))
            start = ranges[-1][0] if bracket == "[" else sentences.pop()[0]
            sentences.append((start, len(text)))
    layout = find_layout(text)
    edus = [Span(*edu, text) for edu in ranges]
    return Document(
        text,
        paragraphs=layout.paragraphs,
        non_prose=layout.non_prose,
        sentences=[Span(*sentence, text) for sentence in sentences],
        edus=edus,
        tree=Tree.from_splits([Split(*split) for split in splits], edus) if edus else None,
        **fields,
    )


@pytest.fixture(scope="session")
def build():
    return _build


@pytest.fixture
def ferry():
    doc = _build(
        "[The ferry was late] {because the river was high.} [Nobody complained.]\n\n"
        "[If it rains again,] {we will take the bridge.}",
        (0, 1, 2, "NS", "causal-cause", 0.9),
        (0, 2, 3, "NS", "evaluation-comment"),
        (3, 4, 5, "SN", "contingency-condition"),
        (0, 3, 5, "NN", "joint-sequence"),
        id="ferry",
        language="en",
        model="by-hand",
    )

    def find(words):
        return Spans([Span(start := doc.text.index(words), start + len(words), doc.text)] if words else [])

    doc.relations = Relations(
        Relation(kind, sense, *map(find, spans), confidence, inserted)
        for kind, sense, confidence, inserted, *spans in (
            (
                "explicit",
                "Contingency.Cause.Reason",
                0.97,
                None,
                "because",
                "The ferry was late",
                "the river was high",
            ),
            (
                "implicit",
                "Comparison.Concession.Arg2-as-denier",
                0.4,
                "but",
                "",
                "The ferry was late",
                "Nobody complained",
            ),
            (
                "explicit",
                "Contingency.Condition.Arg2-as-cond",
                0.9,
                None,
                "If",
                "we will take the bridge",
                "it rains again",
            ),
        )
    )
    return doc


@pytest.fixture
def paged(ferry):
    """The ferry's two paragraphs as two pages of a file."""
    ferry.source = "ferry.pdf"
    ferry.origins = [
        Origin(own.start, own.end, ferry.text, Place(page)) for page, own in enumerate(ferry.paragraphs, 1)
    ]
    return ferry


@pytest.fixture(scope="session")
def flat():
    """`build`, with a tree that is one list of all the EDUs."""

    def build_flat(marked, language="en"):
        count = len(re.findall(r"(?:^|(?<=\s))\[", marked))
        splits = [(index, index + 1, count, "NN", "joint-list") for index in range(count - 1)]
        return _build(marked, *splits, language=language)

    return build_flat


@pytest.fixture
def thai():
    return _build(
        "[ชาวสวนรดน้ำต้นลำไยทุกเช้า]{เพราะอากาศร้อนมาก} [แต่ถ้าฝนตกหนัก] {เขาจะทำงานอยู่ในบ้าน}",
        (0, 1, 2, "NS", "causal-cause"),
        (2, 3, 4, "SN", "contingency-condition"),
        (0, 2, 4, "NN", "adversative-contrast"),
        id="สวน",
        language="th",
    )


@pytest.fixture(scope="session", params=[("NS", "elaboration-additional"), ("SN", "attribution-positive")])
def deep(request):
    """5,000 levels, branching to the right."""
    splits = [(index, index + 1, 5001, *request.param) for index in range(5000)]
    return _build(" ".join(f"[Unit number {index}.]" for index in range(5001)), *splits)


@pytest.fixture
def command(capfd):
    """Run `rhetora` in this process, giving its exit status, output and messages."""

    def run(*arguments):
        with pytest.raises(SystemExit) as exit:
            main([str(argument) for argument in arguments])
        return exit.value.code, *capfd.readouterr()

    return run
