import pytest

import rhetora
from rhetora.text.layout import find_layout
from rhetora.text.outline import find_lists, find_sections, heading_paths

GUIDE = "# Guide\n\n## Use\n\nA guessed one\n- Go.\n  - Run.\n- Stop.\n\n## Care\n\nOil it.\n"


def paths(text):
    headings = [each for each in find_layout(text).paragraphs if each.kind == "heading"]
    return [[heading.text.split("\n")[0] for heading in path] for path in heading_paths(headings)]


def test_a_guessed_heading_never_outranks_a_marked_one():
    text = "# Guide\n\n## Use\n\nFirst Steps\nThe lid opens at the back.\n\n## Care\n\nOil it."
    assert paths(text)[2:] == [["# Guide", "## Use", "First Steps"], ["# Guide", "## Care"]]


def test_sections_and_lists_are_ranges_of_paragraphs():
    paragraphs = find_layout(GUIDE).paragraphs
    assert find_sections(paragraphs) == [(0, 8), (1, 6), (6, 8)]
    assert list(find_lists(paragraphs)) == [[3, 5, 6], [4, 5]]


@pytest.mark.parametrize("ending", ["", "\n```\nx\n```\n"])
def test_underlined_headings_may_be_numbered(cases, ending):
    text = (cases / "numbered_setext.txt").read_text("utf-8") + ending
    deposit = [] if ending else [["1. Payment", "1.1. Deposit"]]  # markdown marks its own headings
    assert [path[1:] for path in paths(text)[1:]] == [
        ["1. Payment"],
        *deposit,
        ["2. Termination"],
        ["3. Disputes"],
    ]


def test_numbered_headings_in_wrapped_text(cases):
    text = (cases / "paper_from_pdf.txt").read_text("utf-8")
    assert paths(text) == [["1 Introduction"], ["2 Measuring the decks"], ["3 What went wrong?"]]


def test_a_headings_number_gives_its_rank():
    text = (
        "1. Terms\n\n1.1 Rent\n\nIt is due in May.\n\n1.2 Keys\n\nThere are two.\n\n2. Notice\n\nWrite to us."
    )
    assert paths(text) == [["1. Terms"], ["1. Terms", "1.1 Rent"], ["1. Terms", "1.2 Keys"], ["2. Notice"]]


def test_a_marked_heading_is_one_sentence():
    heading = "## By T. MORENO  June 9, 1932"
    assert rhetora.parse(f"{heading}\n\nThe tide turned at six.").sentences[0].text == heading
