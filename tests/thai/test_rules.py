from math import hypot

import pytest

from rhetora.thai.constituents import Clause, ClausePart
from rhetora.thai.grammar import VERBS
from rhetora.thai.rules import ABSENCE, ADDITION, REPETITION, RULES, comb_sum, find_matches


def clause(description):
    """`role:head+modifier ...`; a constituent without a head is one word long, the others two."""
    parts = []
    for written in description.split():
        role, words = written.split(":")
        head, *modifiers = words.split("+")
        parts.append(ClausePart(role, 0, 1 + bool(head), head, tuple(modifiers)))
    return Clause(0, 0, parts, next((each for each in parts if each.role in VERBS), None))


def names(*descriptions):
    return {match.rule.name for match in find_matches([clause(each) for each in descriptions], {})}


def test_a_score_is_the_product_of_the_magnitudes():
    for match in find_matches([clause("S:a Vt:v O:b Prep:c"), clause("S:a Vt:w Prep:c")], {}):
        earlier, later = (hypot(*vector.values()) for vector in match.vectors())
        assert match.score == pytest.approx(earlier * later)


EXAMPLES = {
    "Repetition(S, S)": ("S:a Vi:v", "S:a Vi:w"),
    "Repetition(O, S)": ("Vt:v O:a", "S:a Vi:w"),
    "Repetition(S, O)": ("S:a Vi:v", "Vt:w O:a"),
    "Repetition(O, O)": ("Vt:v O:a", "Vt:w O:a"),
    "Repetition(S, Prep)": ("S:a Vi:v", "Vi:w Prep:a"),
    "Repetition(O, Prep)": ("Vt:v O:a", "Vi:w Prep:a"),
    "Repetition(Prep, S)": ("Vi:v Prep:a", "S:a Vi:w"),
    "Repetition(Prep, O)": ("Vi:v Prep:a", "Vt:w O:a"),
    "Repetition((S, Prep), (S, Prep))": ("S:a Vi:v Prep:b", "S:a Vi:w Prep:b"),
    "Repetition((O, Prep), (S, Prep))": ("Vt:v O:a Prep:b", "S:a Vi:w Prep:b"),
    "Repetition((Prep, Prep), (S, Prep))": ("Vi:v Prep:a Prep:b", "S:a Vi:w Prep:b"),
    "Repetition((S, Prep), (O, Prep))": ("S:a Vi:v Prep:b", "Vt:w O:a Prep:b"),
    "Repetition((O, Prep), (O, Prep))": ("Vt:v O:a Prep:b", "Vt:w O:a Prep:b"),
    "Repetition((Prep, Prep), (O, Prep))": ("Vi:v Prep:a Prep:b", "Vt:w O:a Prep:b"),
    "Repetition(Only H, Only H)": ("N:a", "N:a"),
    "Repetition(H, M)": ("N:a", "N:b+a"),
    "Repetition(Only M, Only Nuc)": ("Vt:v O:b Mod:+a", "Vi:a"),
    "Repetition(Only M, Only M)": ("Vt:v O:b Mod:+a", "Mod:+a"),
    "Repetition((Nuc, M), (Nuc, M))": ("Vi:v+a", "Vi:v+a"),
    "Absence(S, S)": ("S:a Vi:v", "Vi:w"),
    "Absence(O, S)": ("Vt:v O:a", "Vi:w"),
    "Absence(S, O)": ("S:a Vi:v", "S:b Vt:w"),
    "Absence(O, O)": ("Vt:v O:a", "S:b Vt:w"),
    "Absence(Only H, H)": ("N:a", "N:"),
    "Absence((H, M), H)": ("N:a+b", "N:+c"),
    "Absence((H, M), M)": ("N:a+b", "N:a"),
    "Absence(S, Prep)": ("S:a Vi:v", "S:b Vi:w Prep:"),
    "Absence(O, Prep)": ("Vt:v O:a Prep:c", "S:b Vt:v O:d"),
    "Absence(Prep, S)": ("Vi:v Prep:a", "Vi:w"),
    "Absence(Prep, O)": ("Vi:v Prep:a", "S:b Vt:w"),
}


def test_table_3_is_complete():
    assert (len(REPETITION), len(ABSENCE), len(ADDITION), len({rule.name for rule in RULES})) == (
        19,
        11,
        4,
        34,
    )
    assert [rule.name for rule in REPETITION + ABSENCE] == list(EXAMPLES)


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_rule_holds_for_its_example_only_with_what_it_needs(name):
    earlier, later = EXAMPLES[name]
    assert name in names(earlier, later)
    assert name not in names(earlier, "S:x Vt:y O:z Prep:q")


@pytest.mark.parametrize(
    ("name", "earlier", "later"),
    [
        ("Repetition(Only H, Only H)", "N:a+b", "N:a"),
        ("Repetition(Only M, Only M)", "Vi:v+a", "Vi:w+a"),
        ("Repetition(Only M, Only Nuc)", "Mod:+a", "Vi:a+b"),
    ],
)
def test_only_means_that_the_phrase_has_nothing_else(name, earlier, later):
    assert name not in names(earlier, later)


def test_a_paired_rule_needs_both_parts():
    assert "Repetition((S, Prep), (S, Prep))" not in names("S:a Vi:v Prep:b", "S:a Vi:w Prep:c")


def test_edus_at_the_maximum_distance_have_no_similarity():
    clauses = [clause("S:a Vi:v")] * 6
    assert max(later - earlier for earlier, later in comb_sum(find_matches(clauses, {}))) == 3
    assert max(b - a for a, b in comb_sum(find_matches(clauses, {}, max_distance=2))) == 1
