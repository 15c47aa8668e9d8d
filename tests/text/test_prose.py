"""Prose is never taken for code, and code, formulas and images are not taken for prose."""

import base64
import random
import textwrap
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rhetora
from rhetora.text.layout import find_layout
from rhetora.text.view import View

EXAMPLES = Path(__file__).parents[2] / "examples"
PROSE = [
    *(EXAMPLES / "ferry.txt").read_text("utf-8").strip().split("\n\n"),
    (EXAMPLES / "thai.txt").read_text("utf-8").strip(),
    "Nobody complained because it cost $5.",
    "“It was 50/50,” she said [sic], and/or worse--nobody knew.",
    "The firm (ranked #1 in 2019) earns > 4% a year; see www.example.org/a_b for its report(s).",
    "She wrote that E = mc2 on the board, and the class_list went round.",
    "Why not?",
    "The lamps go out along the quay\nAnd no one waits for me",
    "雨が降ったので家に帰った。",
]
MARKS = ["~~~", "~~~~~~~~", "~~~ Part Two ~~~", "* * *", "---", "# Title", "> Quoted", "$$", "<pre>", "<!--"]


def blocks(text, markdown=None):
    return [(each.kind, each.text) for each in find_layout(text, markdown).paragraphs]


def non_prose(text, markdown=None):
    return [(each.kind, each.text) for each in find_layout(text, markdown).non_prose]


@settings(max_examples=300, derandomize=True)
@given(
    st.lists(st.tuples(st.sampled_from(PROSE), st.sampled_from([None, *MARKS])), min_size=1, max_size=6),
    st.sampled_from(["", "\t", "    ", "        "]),
    st.sampled_from(["\n", "\n\n", "\r\n\r\n"]),
    st.sampled_from([None, True]),
)
def test_no_mark_or_indent_loses_prose(parts, indent, gap, markdown):
    lines = [line for prose, mark in parts for line in (mark, indent + prose) if line]
    lost = [text for _, text in non_prose(gap.join(lines), markdown)]
    assert not [text for text in lost if any(map(str.isalpha, text.replace("<pre>", "")))]


@pytest.mark.parametrize(
    "text",
    [
        "It rained, so we left.\n~~~\nNobody complained because it cost $5.\n\nWe sailed.",
        "# Log\n\nIt rained.\n```\nNobody complained.\n\nWe sailed.",
        "# Log\n\n| a | b |\n|---|---|\n| 1 | 2 |\nWe sailed.",
        "---\nAnn: It rained, so we left.\n\nNobody complained. We sailed.\n\n---\n\nThe end.",
        "# Log\n\n```py\nx = f(1)\n\ny = f(2)\n\nWe sailed.",
        "# Log\n\n<script>\n\nWe sailed.",
    ],
)
def test_a_stray_mark_swallows_nothing(text):
    assert any("We sailed." in own for _, own in blocks(text))


def test_a_scene_break_or_one_quoted_line_does_not_make_a_text_markdown():
    for mark in "~~~\nWe left.", "> Sent from my phone":
        assert blocks(f"Chapter One\n\n\tIt rained.\n\n{mark}")[0] == ("heading", "Chapter One")


@pytest.mark.parametrize(
    ("kind", "block"),
    [
        ("code", "~~~\necho Copying the files\ncp a b\n~~~"),
        ("code", "~~~\n\n# set up\nx = load(y)\n~~~"),
        ("code", '~~~\ngit commit -m "Fix the header"\ngit push\n~~~'),
        ("code", "```python\nprint(1)\nreturn x[0]"),
        ("code", "    for name in names:\n        print(name)  # Say it."),
        ("code", "    pip install rhetora"),
        ("formula", "$$\nC = a x^2\n+ b x y\n- m g\n$$"),
        ("formula", "$$\n\\sum_i a_i\n=\nn \\bar a\n$$"),
        ("formula", "$$ a^2 + b^2 = c^2 $$"),
    ],
)
def test_code_and_formulas_are_one_block(kind, block):
    assert non_prose(f"# Build\n\nIt rained.\n\n~~~\n\nWe left.\n\n{block}")[1:] == [(kind, block.strip())]


def test_a_formula_may_interrupt_a_sentence():
    assert [text for _, text in blocks("The force is\n$$\nF = m a\n- m g\n$$\nwhere m is mass.")] == [
        "The force is",
        "where m is mass.",
    ]


def test_an_embedded_image_of_any_size_is_hidden():
    address = "data:image/png;base64," + base64.b64encode(random.Random(0).randbytes(60_000)).decode()
    image = f"![chart]({address})"
    assert non_prose(f"# Report\n\n{image}\n\nThey fell.") == [("image", image)]
    assert View(f"Sales {image} rose.").text == "Sales rose."
    assert View(f'# A\n\nSales <img src="{address}"> rose.').text == "A\nSales rose."
    assert View(f"Sales ![][1] rose.\n\n[1]: <{address}>").text == "Sales rose."


def test_an_admonition_is_prose_under_no_heading_of_its_own():
    body = textwrap.indent("Clear some space first.\n\n```\nrm -r old\n```", "    ")
    text = f'# Guide\n\n!!! warning\n{body}\n\n??? note "Why it is big"\n    It holds a model.'
    text += "\n\n:::tip\nWait.\n:::"
    assert View(text).text == "Guide\nClear some space first.\nWhy it is big\nIt holds a model.\nWait."
    assert [kind for kind, _ in blocks(text)].count("heading") == 1


@pytest.mark.parametrize(("name", "kinds"), [("a.md", ["code"]), ("a.txt", [])])
def test_a_markdown_name_settles_that_a_file_is_markdown(tmp_path, name, kinds):
    (tmp_path / name).write_text("Run this:\n\n    x = load(y)\n\nIt is quick.")
    assert [block.kind for block in rhetora.parse(rhetora.read(tmp_path / name)).non_prose] == kinds
