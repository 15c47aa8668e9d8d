import numpy as np
import pytest

from recipes.english.everyday import MOST_SENTENCES, documents
from rhetora.text.given import layout_of
from rhetora.text.view import View


@pytest.fixture(scope="module")
def written():
    return list(documents(np.random.default_rng(0), 1000))


def test_sentences_hold_all_of_the_text_and_no_template_marks(written):
    for document in written:
        assert 1 <= len(document.sentences) <= MOST_SENTENCES
        assert "".join("".join(each.text for each in document.sentences).split()) == "".join(
            document.text.split()
        )
        assert not set("{}|‖") & set(document.text)


def test_a_view_allows_every_sentence_and_cuts_none(written):
    for document in written:
        view = View(document.text, layout_of(document))
        starts = view.locate([sentence.start for sentence in document.sentences])
        assert view.can_start[starts].all(), document.text
        assert np.isin([*view.paragraph_starts, *view.line_starts], starts).all(), document.text


def test_a_seed_gives_the_same_documents(written):
    assert list(documents(np.random.default_rng(0), 20)) == written[:20]
