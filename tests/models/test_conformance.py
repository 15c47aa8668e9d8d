"""What every engine promises, whatever its weights predict."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from languages import SENTENCES

from rhetora import Parser, formats
from rhetora.store.catalogue import DEFAULT_MODELS

# A model, a language that it reads, and two sentences in that language.
ENGLISH = "The road was flooded, so we turned back.", "Nobody complained, although it was late."
THAI = "ถนนลื่นมาก เพราะฝนตกหนักทั้งคืน", "แต่ถ้าพรุ่งนี้แดดออก เราจะไปตลาด"
ENGINES = [
    ("en-small", "en", ENGLISH),
    ("en-accurate", "en", ENGLISH),
    ("th+multi", "th", THAI),
    ("th", "th", THAI),
    ("th-paper", "th", THAI),
    *(("multi", language, sentences[:2]) for language, sentences in SENTENCES.items()),
]
ODDITIES = [
    *(" ", " ", ". ", "\n", "\n\n", "\r\n", "\n- ", "\n# ", "**", "`", "\n```\n", "(", ")", '"', " , "),
    *("https://a.org/so", "e\u0301", "👩‍👩‍👧", "\u00ad", "\ufb01", "\u200b", "\ufffd", "[SEP]", "雨", "3.5"),
]


@pytest.fixture(scope="module", params=ENGINES, ids=lambda engine: f"{engine[0]}:{engine[1]}")
def engine(request):
    return request.param


@pytest.fixture(scope="module")
def parser(engine, parser_for):
    return parser_for(*engine[:2])


@pytest.fixture(scope="module")
def sentences(engine):
    return engine[2]


@pytest.fixture(scope="module")
def text(sentences):
    return " ".join(sentences)


def check(document):
    """The general rules. Reading a record back also checks that its tree is well formed."""
    assert list(formats.loads(formats.dumps(document, "json"), "json")) == [document]
    units = sorted([*document.edus, *document.non_prose], key=lambda span: span.start)
    assert all(before.end <= after.start for before, after in pairwise(units))
    gaps = zip([0, *(unit.end for unit in units)], [*(unit.start for unit in units), None], strict=True)
    assert not "".join(document.text[a:b] for a, b in gaps).strip(" \r\n\u00ad\u200b")
    assert (document.tree is None) == (not document.edus)
    if document.tree:
        assert len(document.tree.roots) == 1
        assert all(0 <= node.confidence <= 1 for node in document.tree.nodes[1:])
    assert {sentence.start for sentence in document.sentences} <= {edu.start for edu in document.edus}
    for relation in document.relations:
        pieces = sorted([*relation.connective, *relation.arg1, *relation.arg2], key=lambda span: span.start)
        assert all(before.end <= after.start for before, after in pairwise(pieces))
        assert bool(relation.connective) == (relation.type == "explicit")
        assert relation.sense and 0 <= relation.confidence <= 1


def test_every_default_model_is_listed():
    assert {model for model, _, _ in ENGINES} >= set(DEFAULT_MODELS.values())


def test_a_parse_has_every_layer_and_says_what_made_it(engine, parser, text):
    document = parser.parse(text)
    check(document)
    assert len(document.edus) > 1 and document.relations
    assert document.language == engine[1]
    assert Parser(document.model, lang=document.language).parse(text) == document


@settings(max_examples=30)
@given(data=st.data())
def test_any_text_gets_a_well_formed_analysis(parser, text, data):
    pieces = st.sampled_from([*text.split(), *ODDITIES])
    document = parser.parse("".join(data.draw(st.lists(pieces, max_size=40))))
    check(document)
    segmented = parser.segment(document.text)
    assert (segmented.edus, segmented.sentences) == (document.edus, document.sentences)
    assert segmented.tree is None and not segmented.relations


@pytest.mark.parametrize("blank", ["", " \n\n", "```\ncode\n```"])
def test_no_prose_gives_no_analysis(parser, blank):
    document = parser.parse(blank)
    assert (document.edus, document.tree, document.relations) == ([], None, [])


@settings(max_examples=20)
@given(data=st.data())
def test_any_given_edus_are_kept(parser, text, data):
    edges = sorted({0, len(text), *data.draw(st.sets(st.integers(0, len(text)), max_size=6))})
    document = parser.parse(text, edus=pairwise(edges))
    assert [(edu.start, edu.end) for edu in document.edus] == list(pairwise(edges))
    assert len(document.tree.leaves) == len(document.edus)


def test_given_sentences_are_kept(parser, sentences):
    document = parser.parse(sentences=sentences)
    assert tuple(sentence.text for sentence in document.sentences) == sentences
    check(document)


def test_given_relations_get_only_their_missing_senses(parser, sentences, text):
    cut = len(sentences[0])
    relation = {"type": "implicit", "arg1": [[0, cut]], "arg2": [[cut + 1, len(text)]]}
    record = {"id": 7, "text": text, "relations": [relation, relation | {"sense": "Mine"}], "author": "Ann"}
    document = parser.parse(record)
    assert [(each.arg1.text, each.arg2.text) for each in document.relations] == [sentences] * 2
    assert document.relations[0].sense and document.relations[1].sense == "Mine"
    assert (document.id, document.meta) == (7, {"author": "Ann"})


def test_classify_gives_a_distribution_likeliest_first(parser, sentences):
    chances = list(parser.classify(*sentences).values())
    assert sum(chances) == pytest.approx(1, abs=1e-4)
    assert chances == sorted(chances, reverse=True)


def test_a_long_text_has_one_tree(parser, text):
    document = parser.parse("\n\n".join([text] * 90))
    check(document)
    assert len(document.edus) >= 180


def test_threads_that_share_a_new_parser_get_the_results_of_one(parser, sentences):
    texts = [" ".join(sentences[start:] * times) for start in (0, 1) for times in range(1, 5)]
    shared = pickle.loads(pickle.dumps(parser))  # it has loaded nothing yet
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(shared.parse, texts)) == list(map(parser.parse, texts))
