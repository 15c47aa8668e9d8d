from rhetora.views.terms import terms


def test_a_part_of_one_name_is_always_lit_the_same_way():
    coloured, grey = ({term["parts"][term["coloured"] ^ side] for term in terms([])} for side in (0, 1))
    assert coloured.isdisjoint(grey)
    assert "cause" in coloured


def test_a_corpus_is_offered_its_own_labels(story, odd):
    def offered(doc):
        return {term["name"] for term in terms([doc]) if term["isOffered"] and term["kind"] != "sense"}

    assert len(offered(story)) == 32
    assert offered(odd["forest"]) == {"background", "circumstance", "list"}
