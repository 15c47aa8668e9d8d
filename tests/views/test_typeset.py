from hypothesis import given
from hypothesis import strategies as st

from rhetora import Span
from rhetora.core.spans import Spans
from rhetora.text.typeset import excerpt, one_line, wrap
from rhetora.views.palette import family


@given(st.text("ab (.กน้ำเๆ雨😀\n"), st.integers(1, 20))
def test_wrapping_loses_nothing_but_spaces(text, width):
    line = one_line(text)
    lines = wrap(line, width, len)
    assert "".join(lines).replace(" ", "") == line.replace(" ", "")


def test_a_long_word_breaks_between_graphemes():
    assert wrap("e\u0301" * 5, 5, len) == ["e\u0301" * 2, "e\u0301" * 2, "e\u0301"]


def test_an_excerpt_keeps_whole_words_from_both_ends():
    text = "alpha bravo charlie delta echo foxtrot golf hotel india"
    assert excerpt(Spans([Span(0, len(text), text)]), 30) == "alpha bravo … india"
    assert excerpt(Spans([Span(0, 5, text), Span(12, 19, text)]), 30) == "alpha … charlie"


def test_related_labels_of_both_formalisms_share_a_colour():
    assert family("causal-result") == family("Contingency.Cause.Result") == family("Volitional_Cause")
    assert family("adversative-contrast") == family("Comparison.Contrast") != family("causal-result")
    assert family(None) == family("same-unit")


def test_a_colour_code_that_opens_a_span_is_not_shown():
    assert one_line("[32mstop it\x1b[0m now") == "stop it now"
    assert one_line("[32mStop it") == "Stop it"
    assert one_line("[5m deep] and [5mm]") == "[5m deep] and [5mm]"
