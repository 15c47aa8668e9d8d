from itertools import accumulate, pairwise, product

import numpy as np
import pytest

from rhetora.thai.grammar import EDGE, EDU, EDU_PATTERNS, NOUN_PHRASES, PHRASE, VERB_PHRASES
from rhetora.thai.hmm import observe, symbol_count, with_edges
from rhetora.thai.tags import TAG_INDEX, TAGS
from rhetora.thai.training.fitting import _expected_counts, baum_welch, blank_hmm, with_counts

# Section 4.1's three EDUs, as tag/state, with + where the word continues a phrase.
EXAMPLE = (
    "NCMN/H XVMM/Aux1 VACT/+Nuc NCMN/H CNIT/+D DDAC/+D",
    "JSBR/Marker NEG/Aux1 XVMM/+Aux1 VACT/+Nuc",
    "JSBR/Marker XVMM/Aux1 VACT/+Nuc NCMN/H PPRS/H",
)
FIGURE_4 = "NCMN XVMM VACT NCMN CNIT DDAC"


def first(count):
    return np.arange(count) == 0


def symbols(tags):
    return observe(np.array([TAG_INDEX[tag] for tag in tags]), np.zeros(len(tags), bool))


def states(shape, labels):
    return np.array([shape.state(label.lstrip("+"), label[0] != "+") for label in labels])


@pytest.fixture
def example_model():
    hmm = blank_hmm(PHRASE, symbol_count(len(TAGS)))
    for line in EXAMPLE:
        tags, labels = zip(*(word.split("/") for word in line.split()), strict=True)
        opens = first(len(tags))
        hmm = with_counts(hmm, with_edges(states(PHRASE, labels), opens), with_edges(symbols(tags), opens))
    return hmm


def test_the_tables_have_the_papers_numbers_of_patterns():
    assert [len(set(table)) for table in (NOUN_PHRASES, VERB_PHRASES, EDU_PATTERNS)] == [25, 10, 12]


@pytest.mark.parametrize(("shape", "patterns"), [(PHRASE, NOUN_PHRASES + VERB_PHRASES), (EDU, EDU_PATTERNS)])
def test_every_pattern_is_a_path_from_start_to_end(shape, patterns):
    for pattern in patterns:
        opening, *rest = pattern.split("-")
        path = [EDGE, *accumulate(rest, shape.next_state, initial=shape.state(opening, True)), EDGE]
        assert all(shape.allowed[step] for step in pairwise(path)), pattern


def test_steps_outside_the_patterns_are_forbidden():
    assert not PHRASE.allowed[PHRASE.state("D", False), PHRASE.state("H", False)]
    assert not PHRASE.allowed[PHRASE.state("Aux1", True), EDGE]
    assert not PHRASE.allowed[EDGE, PHRASE.state("Q", True)]


def test_the_edu_model_remembers_its_verb_and_needs_a_preposition_before_its_noun():
    verb = EDU.state("Vt", False)
    assert EDU.allowed[verb, EDU.late_state("O")] and not EDU.allowed[verb, EDU.state("O", False)]
    assert not EDU.allowed[verb, EDU.late_state("PrepNoun")]


def test_figure_4(example_model):
    path = example_model.decode(symbols(FIGURE_4.split()), first(6))
    assert list(PHRASE.names[path]) == ["H", "Aux1", "Nuc", "H", "D", "D"]


def test_figure_6(model):
    seen = observe(states(PHRASE, ["H", "Aux1", "+Nuc", "H", "+D", "+D"]), np.zeros(6, bool))
    path = model.edu_hmm.decode(seen, first(6))
    assert list(EDU.names[path]) == ["S", "Vt", "Vt", "O", "O", "O"]
    assert list(EDU.begins[path]) == list(first(6))


def test_baum_welch_raises_the_likelihood_and_keeps_forbidden_steps(example_model):
    tags = ["PPRS", "VACT", "NCMN", "DDAC", "JSBR", "VACT", "ADVN"] * 30
    sequence = with_edges(symbols(tags), np.arange(len(tags)) % 7 == 0)
    trained = baum_welch(example_model, sequence)

    def likelihood(hmm):
        transitions, emissions = (
            counts / np.maximum(counts.sum(1, keepdims=True), 1e-9)
            for counts in (hmm.transitions, hmm.emissions)
        )
        forward = np.eye(PHRASE.size)[EDGE]
        for symbol in sequence[1:9]:
            forward = forward @ transitions * emissions[:, symbol]
        return forward.sum()

    assert likelihood(trained) > 10 * likelihood(example_model)
    assert not trained.transitions[~PHRASE.allowed].any()


@pytest.mark.parametrize(("accuracies", "rounds"), [([0.98], 0), ([0.979, 0.98], 1)])
def test_baum_welch_stops_at_98_percent_accuracy(example_model, monkeypatch, accuracies, rounds):
    monkeypatch.setattr("rhetora.thai.training.fitting.TOLERANCE", 0)
    sequence = with_edges(symbols(["PPRS", "VACT", "NCMN"] * 10), np.arange(30) % 3 == 0)
    judged = []

    def accuracy(hmm):
        judged.append(hmm)
        return accuracies[len(judged) - 1]

    assert baum_welch(example_model, sequence, accuracy) is judged[-1]
    assert len(judged) == rounds + 1 and judged[0] is example_model


def test_baum_welch_counts_what_every_path_adds_up_to():
    random = np.random.default_rng(0)
    transitions, emissions = random.dirichlet(np.ones(3), 3), random.random((3, 3))
    emissions[EDGE], emissions[:, EDGE], emissions[EDGE, EDGE] = 0, 0, 1
    seen = np.array([EDGE, 1, 2, 2, EDGE, 1, EDGE])
    steps, emitted, total = np.zeros((3, 3)), np.zeros((3, 3)), 0
    for path in map(np.array, product(range(3), repeat=len(seen))):
        chance = transitions[path[:-1], path[1:]].prod() * emissions[path, seen].prod()
        np.add.at(steps, (path[:-1], path[1:]), chance)
        np.add.at(emitted, (path, seen), chance)
        total += chance
    assert np.allclose(_expected_counts(transitions, emissions, seen), [steps / total, emitted / total])


def test_windows_give_the_path_over_the_whole_sequence(model, monkeypatch):
    hmm, random = model.phrase_hmm, np.random.default_rng(0)

    def draw(counts):
        return random.choice(len(counts), p=counts.astype(float) / counts.sum(dtype=float))

    path = list(accumulate(range(8000), lambda state, _: draw(hmm.transitions[state]), initial=EDGE))
    sampled = np.array([draw(hmm.emissions[state]) for state in path])
    is_word = sampled != EDGE
    seen, opens = sampled[is_word], np.roll(~is_word, 1)[is_word]
    in_windows = hmm.decode(seen, opens)
    monkeypatch.setattr("rhetora.thai.hmm._CORE", len(sampled))
    assert (hmm.decode(seen, opens) == in_windows).mean() > 0.998


def test_given_boundaries_are_obeyed(model):
    seen = observe(states(PHRASE, ["H", "Nuc", "H", "H", "Nuc", "H"]), np.zeros(6, bool))
    for cut in 2, 3:
        begins = np.isin(np.arange(6), [0, cut])
        assert list(EDU.begins[model.edu_hmm.decode(seen, first(6), begins)]) == list(begins)
