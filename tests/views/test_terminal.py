import re
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from strategies import documents

from rhetora.text.typeset import printable
from rhetora.views.terminal import draw

STORY = """\
story  en · 4 EDUs · 2 relations

━┳━┯━━ N joint-sequence         1 😀 We stayed in
 ┃ ╰── S causal-cause           2 because it rained.
 ┃ ╭── S contingency-condition  3 If it clears,
 ┗━┷━━ N joint-sequence         4 we will walk.

because  Contingency.Cause.Reason  explicit
  Arg1  We stayed in
  Arg2  it rained
If  Contingency.Condition.Arg2-as-cond  explicit
  Arg1  we will walk
  Arg2  it clears
"""

FOREST = """\
7 EDUs

━━━━ N root             1 Title
 ╭── S circumstance     2 At dawn
━╈━━ N list             3 we left,
 ┣━━ N list             4 they stayed
 ┡━━ N list             5 and he slept
 ├── S background       6 as agreed
 ╰── S purpose (added)  7 to save fuel.

secondary edge  3 → 4 contrast
"""


def test_tree_and_relations(story):
    assert draw(story) == STORY


def test_several_roots_nuclei_and_satellites(odd):
    assert draw(odd["forest"]) == FOREST


def test_colour_changes_nothing_else(story):
    coloured = draw(story, colour=True)
    assert "\x1b[33mS causal-cause\x1b[0m" in coloured
    assert re.sub(r"\x1b\[[\d;]+m", "", coloured) == STORY


@pytest.mark.parametrize("width", [None, 30, 80])
def test_every_kind_of_document_is_drawn_without_control_characters(each_odd, width):
    drawn = draw(each_odd, width=width)
    assert f"{len(each_odd.edus)} EDU" in drawn
    unmarked = re.sub("\u2067(.*?)\u2069", r"\1", drawn)  # each right-to-left stretch closes on its line
    assert not {unicodedata.category(char) for char in unmarked.replace("\n", "")} & {"Cc", "Cs", "Cf"}
    assert all(cell_len(line) <= (width or 1000) for line in drawn.splitlines())


def test_what_stands_in_for_a_tree(odd):
    assert draw(odd["empty"]) == "0 EDUs\n"
    assert draw(odd["text only"]) == "0  0 EDUs\n\nNobody has parsed this.\n"
    assert "\n4 four\n5 and five.\n" in draw(odd["EDUs only"])
    assert "so  explicit\n  Arg1  It rained\n" in draw(odd["relations only"])
    assert draw(odd["non-prose"]).endswith(" [code] ``` if a < b ```\n")


def test_thai_wraps_by_cells_and_between_words(build):
    drawn = draw(build("ชาวสวนรดน้ำต้นลำไยทุกเช้า" * 4), width=30)
    lines = [line[2:] for line in drawn.splitlines()[2:]]
    assert "".join(lines) == "ชาวสวนรดน้ำต้นลำไยทุกเช้า" * 4
    assert all(line.startswith(("ชาวสวน", "รดน้ำ", "ต้น", "ลำไย", "ทุก", "เช้า")) for line in lines)
    assert all(22 < cell_len(line) <= 28 < len(line) + 1 for line in lines[:-1])


def test_a_hard_wrap_in_thai_is_not_a_space(thai):
    assert "ลำไยทุกเช้า" in draw(thai)


def test_a_deep_tree_has_short_lines_and_names_the_links_that_it_cannot_draw(chain):
    lines = draw(chain(5000)).splitlines()
    assert len(lines) == 5002
    assert max(map(len, lines)) < 120
    assert re.match(r"┄─+ S elaboration-additional → 99 +100 Clause", lines[101])


@given(documents(forests=True, erst=True, max_edus=25), st.integers(30, 120))
def test_lines_fit_and_keep_every_character(doc, width):
    drawn = draw(doc, width=width)
    assert all(cell_len(line) <= width for line in drawn.splitlines())
    remaining = iter(drawn)
    assert all(char in remaining for char in "".join(doc.text.split()))


def test_printable():
    assert printable("a\x1b[31m\tb\r\n\u202ec\x9b") == "a b  c\ufffd"
    assert printable("می\u200cروم 👩\u200d🔬") == "می\u200cروم 👩\u200d🔬"


def test_import_is_light():
    code = (
        "import sys, rhetora.views.terminal; print({'numpy', 'rich', 'regex', 'pythainlp'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
