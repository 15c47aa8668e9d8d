"""AltLex relations, whose arguments are not EDUs and whose signal may be missing or inside an argument."""

from dataclasses import replace

import pytest
import spacy
from stated import RELATIONS, TEXT, StatingPipeline, described, stating_parser

from rhetora import Corrections, Parser
from rhetora.core.document import Relations
from rhetora.integrations.spacy import store
from rhetora.parser.combined import CombinedPipeline
from rhetora.thai.pipeline import ThaiPipeline
from rhetora.uses.concordance import listing, record
from rhetora.views import svg, terminal

THAI = "ถนนลื่นมาก เพราะฝนตกหนักทั้งคืน"


@pytest.fixture(scope="module")
def doc():
    return stating_parser().parse(TEXT)


@pytest.fixture(scope="module")
def without(doc):
    return replace(doc, relations=Relations(each for each in doc.relations if each.type != "altlex"))


def test_pictures_and_listings_give_the_signal_and_whole_arguments(doc):
    drawn = terminal.draw(doc)
    assert "so  Contingency.Cause.Result  altlex 0.90\n  Arg1  The wind was so strong\n" in drawn
    assert "(altlex)  Contingency.Cause.Result  0.80\n  Arg1  Rain\n  Arg2  flooding the road\n" in drawn
    assert "2 less certain relations hidden" in terminal.draw(doc, min_confidence=0.85)
    assert "(altlex): Contingency.Cause.Result" in svg.render(replace(doc, tree=None))
    assert listing(doc, doc.relations[1:2]).split()[:2] == [":54", "(altlex)"]
    row = record(doc, doc.relations[0])
    assert (row["connective"], row["source"]) == ("so", "The wind was so strong")


def test_features_count_them_by_sense_only(doc, without):
    [row], [other] = doc.features(), without.features()
    changed = {name.removesuffix("_rate") for name in row if row[name] != other[name]}
    assert changed == {"pdtb_contingency", "pdtb_contingency_cause"}
    assert (row["pdtb_explicit"], row["pdtb_implicit"], row["distinct_connectives"]) == (1, 1, 1)
    assert [each["pdtb_contingency_cause"] for each in doc.features(per="sentence")] == [1, 1, 1]


def test_summaries_and_chunks_do_not_change(doc, without):
    for words in None, 8, 16:
        assert doc.summary(words=words) == without.summary(words=words) != ""
    assert doc.chunks(8, context=True) == without.chunks(8, context=True)


def test_a_saved_spacy_doc_keeps_them(doc):
    nlp = spacy.blank("en")
    store(tokens := nlp(TEXT), doc)
    assert described(nlp("").from_bytes(tokens.to_bytes())._.rhetora) == RELATIONS


def test_they_keep_their_words_after_a_paragraph_in_another_language():
    mixed = stating_parser().parse(f"{THAI}\n\n{TEXT}")
    assert described(mixed)[0][2] == "เพราะ"
    assert described(mixed)[1:] == RELATIONS


def test_thai_s_default_keeps_those_of_its_network():
    combined = Parser(CombinedPipeline(ThaiPipeline(), StatingPipeline(), "both"), lang="th")
    assert [each for each in described(combined.parse(TEXT)) if each[0] == "altlex"] == RELATIONS[:2]


@pytest.mark.parametrize("index", range(len(RELATIONS)))
def test_a_correction_to_one_relation_leaves_the_others(doc, index):
    relation, others = doc.relations[index], {*RELATIONS} - {RELATIONS[index]}
    removed = stating_parser().parse(TEXT, corrections=Corrections(removed=[relation]))
    assert set(described(removed)) == others
    mine = replace(relation, sense="Contingency.Purpose.Arg2-as-goal", confidence=None)
    changed = stating_parser().parse(TEXT, corrections=Corrections(relations=[mine]))
    assert mine in changed.relations
    assert len(changed.relations) == len(RELATIONS) and others < set(described(changed))
