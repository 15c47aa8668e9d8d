import pytest

from rhetora import InputError, Relation, Relations, Spans


def relations(*senses, confidence=None):
    return Relations(Relation("implicit", sense, Spans(), Spans(), Spans(), confidence) for sense in senses)


@pytest.mark.parametrize("own", [relations(), relations("Temporal"), relations("Temporal", confidence=0.5)])
def test_a_misspelt_sense_or_type_is_refused(own):
    for options in (
        {"sense": "Contigency"},
        {"sense": "causal"},
        {"sense": "Cause.Reson"},
        {"type": "explict"},
    ):
        with pytest.raises(InputError, match="did you mean"):
            own.filter(**options)
    assert own.filter(sense="cause", type="AltLex") == []


def test_a_parse_has_only_the_known_senses():
    with pytest.raises(InputError, match="unknown sense 'why'"):
        relations("Temporal", confidence=0.5).filter(sense="why")


def test_a_corpus_keeps_its_own_senses_even_in_a_document_without_them():
    own = relations("Causation", "Interrupted", "Temporal")
    assert [relation.sense for relation in own.filter(sense="causation")] == ["Causation"]
    assert relations("Temporal").filter(sense="Interrupted") == []
