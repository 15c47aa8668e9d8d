import textwrap

import pytest

from rhetora.core.files import read_text
from rhetora.text.view import View

PROSE = [
    "The ferry to Skye was late again on Friday. Nobody at the pier seemed to mind, because the weather was "
    "fine and Mrs MacLeod had opened the kiosk. We bought tea. Then the well-known horn sounded twice.",
    "It was Anna Berg who saw the seals first.",
    "They lay on the rocks below Armadale Castle. The children counted nine, and I believed them.",
]
WRAPS = {
    "plain": lambda text, width: textwrap.fill(text, width),
    "indented": lambda text, width: textwrap.fill(
        text, width + 2, initial_indent="    ", subsequent_indent="  "
    ),
    "windows": lambda text, width: textwrap.fill(text, width).replace("\n", "\r\n"),
    "quoted": lambda text, width: textwrap.indent(textwrap.fill(text, width), "> "),
}


def opened(text):
    """The first word after each break that the view keeps, as a line's or as a paragraph's."""
    view = View(text)
    return [view.text[at:].split()[0] for at in sorted([*view.line_starts, *view.paragraph_starts[1:]])]


@pytest.mark.parametrize("wrap", WRAPS)
def test_a_hard_wrap_starts_no_line(wrap):
    texts = ["\n\n".join(WRAPS[wrap](each, width) for each in PROSE) for width in range(20, 130)]
    assert [text for text in texts if len(View(text).line_starts)] == []


@pytest.mark.parametrize("name", ["en_hard_wrapped", "en_crlf", "th_hard_wrapped", "en_plain"])
def test_wrapped_files_start_no_line(cases, name):
    assert len(View(read_text(cases / f"{name}.txt")).line_starts) == 0


@pytest.mark.parametrize(
    "text",
    [
        "Hull colour: dark green\nMast height: nine metres\nYear of build: 1974",
        "Sweep the yard\nOil the gate hinges\nTake the glass back\nPhone the vet",
        "rice\nred lentils\ntwo onions",
        "The gate was open.\nNobody had seen the goat since noon.\nWe took torches.",
        "The tide runs over the sand,\nThe gulls go out to sea,\nAnd all the boats along the strand\n"
        "Are waiting there for me.",
        "are you there yet\nno the bus broke down outside town\nok",
        "Best wishes,\nTomas",
        "Ines Duarte\n14 Harbour Road\nWhitby",
    ],
)
def test_lines_that_the_writer_started(text):
    assert opened(text) == [line.split()[0] for line in text.splitlines()[1:]]


def test_a_sign_off_under_wrapped_prose():
    assert opened(textwrap.fill(PROSE[0], 60) + "\nThanks,\nTomas") == ["Thanks,", "Tomas"]
