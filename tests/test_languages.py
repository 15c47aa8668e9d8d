"""The whole parser in each language. Nothing here depends on what one set of weights predicts."""

import pytest
from languages import SENTENCES, TEXTS

from rhetora import Document, ModelError, Parser, formats
from rhetora.evaluation.relations import has_thai_rules
from rhetora.store.catalogue import DEFAULT_MODELS, choose_model


@pytest.fixture(scope="module")
def parser():
    return Parser()


def implicit(language):
    first, _, last = SENTENCES[language]
    arguments = {"arg1": [[0, len(first)]], "arg2": [[len(first) + 1, len(first) + 1 + len(last)]]}
    return {"text": f"{first} {last}", "relations": [{"type": "implicit", **arguments}]}


@pytest.mark.parametrize("language", TEXTS)
def test_each_language_goes_to_its_model(parser, language):
    document = parser.parse(TEXTS[language])
    names = [choose_model(part).name for part in DEFAULT_MODELS[language].split("+")]
    assert (document.language, document.model) == (language, "+".join(names))
    assert len(document.edus) > 3 and document.relations.filter(type="explicit")
    assert 0 < document.summary(words=25).words <= 25


def test_one_model_reads_its_run_of_languages_together(parser):
    text = "\n\n".join(TEXTS[language] for language in ("de", "ru", "zh", "de"))
    document = parser.parse(text)
    assert document.language == "de" and document == Parser("multi").parse(text)
    with_english = parser.parse(f"{text}\n\n{TEXTS['en']}")
    assert with_english.model == f"{document.model} en-small-2"
    assert (0, len(document.edus)) in {node.edus for node in with_english.tree}
    assert len(with_english.tree.roots) == 1


def test_a_chosen_model_must_read_the_language():
    with pytest.raises(ModelError, match=r'not de; .* "small multi"'):
        Parser("small").parse(TEXTS["de"])


def test_an_english_connective_is_offered_only_in_english():
    multi = Parser("multi")
    assert multi.parse(implicit("en")).relations[0].inserted_connective
    for language in ("de", "th", "zh"):
        (relation,) = multi.parse(implicit(language)).relations
        assert relation.sense and relation.inserted_connective is None


@pytest.mark.parametrize("language", ["en", "zh", "th"])
def test_given_sentences_may_start_with_the_space_between_them(parser, language):
    first, second, _ = SENTENCES[language]
    text = f"{first} {second}"
    spaced, tight = (
        parser.parse(text, sentences=[(0, len(first)), (len(first) + gap, len(text))]) for gap in (0, 1)
    )
    assert spaced.edus == tight.edus and all(edu.text for edu in spaced.edus)


def test_chinese_sentences_end_at_their_stops_with_their_quotes(parser):
    sentences = ["他说：“我们不去了。”", "大家都很失望。", "《谁来了？》是一本书！", "我读过。"]
    document = parser.parse("".join(sentences))
    assert {each.text for each in document.sentences} >= {sentences[1], sentences[3]}
    assert all(edu.text[0] not in "”》，。" and edu.text[-1] not in "“《" for edu in document.edus)


def test_arguments_lose_the_punctuation_after_their_connective(parser):
    for text in ("他很累。但是，他没有休息。", "او خسته بود. اما، استراحت نکرد."):
        (relation, *_) = parser.parse(text).relations.filter(type="explicit")
        assert relation.arg2.text[0].isalpha()


def test_no_edu_is_only_punctuation(parser):
    for text in ("— Ты придёшь? — спросила она. — Если будет дождь, — нет.", "« Oui ! » « Non ? » dit-il…"):
        assert all(any(map(str.isalpha, edu.text)) for edu in parser.parse(text).edus)


def test_persian_is_drawn_right_to_left(parser):
    document = parser.parse(TEXTS["fa"])
    drawn = formats.dumps(document, "tree")
    assert all(f"\u2067{edu.text}\u2069" in drawn for edu in document.edus)
    assert 'direction="rtl"' in formats.dumps(document, "svg")


def test_thai_scoring_goes_by_the_gold_s_language():
    assert has_thai_rules(Document(TEXTS["th"])) and has_thai_rules(Document("ok", language="th"))
    assert not has_thai_rules(Document("Visit วัดพระศรีรัตนศาสดาราม early. Tickets sell fast."))
    assert not has_thai_rules(Document(TEXTS["th"], language="en"))
