from hypothesis import given
from strategies import documents

from rhetora import formats


@given(documents(min_edus=0, forests=True, erst=True))
def test_reads_back_exactly(document):
    assert list(formats.loads(formats.dumps(document, "json"), "json")) == [document]
