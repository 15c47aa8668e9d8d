import pickle

import pytest
from llama_index.core import Document
from llama_index.core.ingestion import IngestionPipeline
from llama_index.core.schema import MetadataMode

from rhetora import RhetoraWarning
from rhetora.integrations.llamaindex import RhetoraNodeParser

TEXT = "# Ferries\n\n" + "The ferry was late because the river was high. " * 4
KOREAN = "강물이 불어나서 배가 늦게 도착했습니다. 아무도 불평하지 않았습니다. 다리도 닫혀 있었습니다. " * 2


def test_nodes_are_linked_slices_that_fit_with_their_metadata():
    source = Document(text=TEXT, metadata={"title": "On the river"})
    parser = RhetoraNodeParser(chunk_size=27, context=True, tokenizer=str.split)
    first, second = IngestionPipeline(transformations=[parser]).run(documents=[source])
    assert (first.next_node.node_id, second.ref_doc_id) == (second.node_id, source.doc_id)
    assert first.end_char_idx < second.start_char_idx
    for node in first, second:
        assert node.text == TEXT[node.start_char_idx : node.end_char_idx]
        embedded = node.get_content(MetadataMode.EMBED)
        assert "# Ferries" in embedded and "On the river" in embedded and "parsed" not in embedded
        assert len(embedded.split()) <= 27
    assert source.excluded_embed_metadata_keys == []


def test_it_is_stored_and_sent_as_other_node_parsers_are():
    parser = RhetoraNodeParser(chunk_size=30, chunk_overlap=12)
    assert pickle.loads(pickle.dumps(parser)).split_text(TEXT) == parser.split_text(TEXT)
    assert parser.to_dict().items() >= {"class_name": "RhetoraNodeParser", "chunk_overlap": 12}.items()
    assert "".join(parser.split_text(TEXT)).count("The ferry") > 4


def test_a_text_that_cannot_be_parsed_is_still_cut():
    parser = RhetoraNodeParser(chunk_size=12, tokenizer=str.split)
    with pytest.warns(RhetoraWarning, match="text 1 of the batch"):
        nodes = parser.get_nodes_from_documents([Document(text=KOREAN), Document(text=TEXT)])
    assert " ".join(node.text for node in nodes).split() == (KOREAN + TEXT).split()
    assert (nodes[0].metadata["parsed"], nodes[-1].metadata["parsed"]) == (False, True)
