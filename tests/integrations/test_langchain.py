import pytest
from langchain_core.documents import Document
from langchain_text_splitters import TextSplitter

from rhetora import InputError, ModelError, RhetoraWarning
from rhetora.integrations.langchain import RhetoraTextSplitter

TEXT = "# Ferries\n\nThe ferry was late. The river was high. Nobody complained. The bridge was shut as well."
KOREAN = "강물이 불어나서 배가 늦게 도착했습니다. 아무도 불평하지 않았습니다. 다리도 닫혀 있었습니다. " * 2


def test_documents_keep_their_metadata_and_get_offsets_and_stable_ids():
    splitter = RhetoraTextSplitter(chunk_size=60, add_start_index=True, context=True)
    sources = [Document(TEXT, metadata={"source": name}) for name in "aab"]
    pieces = splitter.transform_documents(sources)
    assert isinstance(splitter, TextSplitter)
    assert len({piece.id for piece in pieces}) == len(pieces) > 3
    assert pieces == splitter.split_documents(iter(sources))
    own = [piece for piece in pieces if piece.metadata["source"] == "b"]
    slices = [TEXT[piece.metadata["start_index"] : piece.metadata["end_index"]] for piece in own]
    assert " ".join(slices).split() == TEXT.split()
    assert [piece.page_content for piece in own] == splitter.split_text(TEXT)
    assert all(piece.page_content.startswith("# Ferries") and len(piece.page_content) <= 60 for piece in own)


def test_overlap_counts_as_the_size_does():
    splitter = RhetoraTextSplitter(10, 4, lambda text: len(text.split()))
    first, second, *_ = splitter.split_text(TEXT)
    assert first.endswith(second.split(". ")[0] + ".")


def test_a_text_that_cannot_be_parsed_is_still_cut():
    with pytest.warns(RhetoraWarning, match="text 2 of the batch was not parsed"):
        pieces = RhetoraTextSplitter(60).create_documents([TEXT, KOREAN, "", TEXT])
    unparsed = [piece.page_content for piece in pieces if not piece.metadata["parsed"]]
    assert " ".join(unparsed).split() == KOREAN.split()
    assert all(text.endswith(".") and len(text) <= 60 for text in unparsed)
    assert pieces[0].metadata["parsed"] and pieces[-1].metadata["parsed"]


def test_bad_options_are_errors_and_not_unparsed_texts(tmp_path):
    with pytest.raises(InputError, match="overlap"):
        RhetoraTextSplitter(10, 20)
    with pytest.raises(ModelError):
        RhetoraTextSplitter(model=tmp_path).split_text(TEXT)
