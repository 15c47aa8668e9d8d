import io
from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from rhetora.formats.lines import split_lines


@given(
    st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\n"), max_size=20), max_size=8),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]),
    st.sampled_from(["", "\n"]),
    st.integers(1, 30),
)
def test_lines_are_the_same_in_any_encoding_and_chunks(texts, encoding, ending, chunk):
    written = [f"{{ {text}" for text in texts]
    data = ("\n".join(written) + ending).encode(encoding) if written else b""
    with patch("rhetora.formats.lines.CHUNK_BYTES", chunk):
        assert [line.decode() for line in split_lines(io.BytesIO(data))] == written


@given(st.lists(st.integers(1, 30)), st.integers(1, 30))
def test_an_overlong_line_is_passed_over(lengths, chunk):
    data = b"\n".join(b"x" * length for length in lengths)
    with patch("rhetora.formats.lines.CHUNK_BYTES", chunk):
        found = list(split_lines(io.BytesIO(data), limit=10))
    assert found == [b"x" * length if length <= 10 else None for length in lengths]
