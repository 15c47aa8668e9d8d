from dataclasses import replace

import pytest
from rich.cells import cell_len

from rhetora import InputError, Relation
from rhetora.core.senses import SENSES, is_source, roles
from rhetora.core.spans import Spans
from rhetora.uses.concordance import COLUMNS, Query, arguments, listing, row


@pytest.mark.parametrize(
    ("options", "found"),
    [
        ({}, [0, 1, 2]),
        ({"senses": ["Contingency"]}, [0, 2]),
        ({"senses": ["cause"]}, [0]),
        ({"senses": ["contingency.cause.reason", "Concession"]}, [0, 1]),
        ({"senses": ["Cause.Result"]}, []),
        ({"types": ["Implicit"]}, [1]),
        ({"min_confidence": 0.5}, [0, 2]),
    ],
)
def test_filters(ferry, options, found):
    assert Query(**options).find(ferry) == [ferry.relations[index] for index in found]


def test_a_second_sense_matches_and_decides_the_roles(ferry):
    ferry.relations[0].other_senses = ("Temporal.Asynchronous.Succession",)
    [match] = Query(senses=["temporal"]).find(ferry)
    assert [(role, spans.text) for role, spans in arguments(match)] == [
        ("earlier", "the river was high"),
        ("later", "The ferry was late"),
    ]
    assert match.other_senses == ("Contingency.Cause.Reason",)


def test_a_cause_comes_before_its_effect_whichever_is_written_first(ferry):
    reason = row(ferry, ferry.relations[0])
    result = row(ferry, replace(ferry.relations[0], sense="Contingency.Cause.Result"))
    assert tuple(reason) == COLUMNS
    assert (reason["source_role"], reason["source"]) == ("cause", "the river was high")
    assert (result["source_role"], result["source"]) == ("cause", "The ferry was late")
    assert (reason["target_role"], reason["arg1_spans"]) == ("effect", "0..18")


def test_each_directed_sense_has_one_source():
    assert all(sum(map(is_source, pair)) == 1 for pair in filter(None, map(roles, SENSES)))
    assert roles("Contingency.Negative-condition.Arg2-as-negCond") == ("outcome", "negative condition")
    assert roles("Expansion.Conjunction") is roles(None) is None


def test_listing(ferry):
    assert listing(ferry, ferry.relations[:2]) == (
        "ferry:19  because  Contingency.Cause.Reason  0.97\n"
        "  cause        the river was high\n"
        "  effect       The ferry was late\n"
        "\n"
        "ferry:47  (but)  Comparison.Concession.Arg2-as-denier  0.40\n"
        "  expectation  The ferry was late\n"
        "  denial       Nobody complained\n"
    )


def test_listing_wraps_thai_and_shows_no_control_characters(thai):
    thai.id = "a\x1b[2J"
    relation = Relation("implicit", "Comparison.Contrast", Spans(), *(Spans([s]) for s in thai.sentences))
    first, *lines = listing(thai, [relation], width=36).splitlines()
    assert first.isprintable()
    assert len(lines) > 2
    assert max(map(cell_len, lines)) <= 36


def test_misspellings_show_the_choices():
    with pytest.raises(InputError, match=r"did you mean Cause\?.*Temporal \(Asynchronous, Synchronous\)"):
        Query(senses=["caus"])
    with pytest.raises(InputError, match=r"did you mean explicit\?.*explicit, implicit"):
        Query(types=["explict"])
