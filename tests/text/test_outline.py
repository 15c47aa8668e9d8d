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
