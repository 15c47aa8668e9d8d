from hypothesis import given
from hypothesis import strategies as st

from rhetora import Document, evaluate
from rhetora.formats.align import merge
from rhetora.text.ruler import Ruler, visible


@given(st.text("ab \n\ufeff\xa0ก"))
def test_positions_and_offsets_agree(text):
    ruler = Ruler(text)
    assert all(ruler.position(offset) == len(visible(text[:offset])) for offset in range(len(text) + 1))
    assert "".join(text[ruler.offset(at)] for at in range(len(ruler.characters))) == visible(text)


def test_a_byte_order_mark_stops_neither_merging_nor_scoring():
    gold = Document.from_dict({"edus": ["It rained,", "so we left."]})
    merged = merge(Document("\ufeff" + gold.text), gold)
    assert [edu.text for edu in merged.edus] == ["It rained,", "so we left."]
    assert evaluate(gold, merged).scores["segmentation"] == 100
