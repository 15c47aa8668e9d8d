import pickle
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rhetora import InputError, ModelError, Span
from rhetora.core.document import Document, Relation, Relations
from rhetora.core.spans import Spans, Token
from rhetora.vectors import LogisticMiner, ParserMiner
from rhetora.vectors.mining.arguments import MAX_ARGUMENT_WORDS, Sentences, within_sentence
from rhetora.vectors.mining.connectives import PDTB_CONNECTIVES, ConnectiveMatcher, read_connectives
from rhetora.vectors.mining.logistic_miner import paper_features, shipped_model
from rhetora.vectors.mining.miner_training import score_miner, train_miner
from rhetora.vectors.mining.tagger import Tagged
from rhetora.vectors.words import english_words, words


def mine(text, miner=None):
    return [(c, " ".join(a), " ".join(b)) for c, a, b in (miner or LogisticMiner()).mine([text])]


def tagged(sentence):
    tokens, tags = zip(*(item.rsplit("/", 1) for item in sentence.split()), strict=True)
    text = Sentences(Tagged(list(tokens), list(tags), [0, len(tokens)]))
    return text, list(ConnectiveMatcher(PDTB_CONNECTIVES).find(text.words, text.stops))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I can’t, DON'T, cannot; it's", "i ca n't , do n't , can not ; it 's"),
        ("Dr. Lee paid $1,204.50 in the U.S. at 8:30.", "dr. lee paid $ 1,204.50 in the u.s. at 8:30 ."),
        ('"Well-known," she said (twice).', '" well - known , " she said ( twice ) .'),
        ("A **ﬁne** day", "a fine day"),
    ],
)
def test_words(text, expected):
    assert words(text, "en") == expected.split()


@given(st.text(st.characters(min_codepoint=32, max_codepoint=0x24F, categories=["L", "N", "P", "Zs"])))
def test_the_tokeniser_loses_nothing_but_spaces_and_underscores(text):
    assert "".join(english_words(text)) == "".join(text.split()).replace("_", "")


def test_tags_and_sentences():
    (found,) = shipped_model().tagger.tag([english_words("Mr. Lee sold 2.5 tons. They left!\nA heading")])
    assert found.bounds == [0, 6, 9, 11]
    assert found.tags[:9] == ["NNP", "NNP", "VBD", "CD", "NNS", ".", "PRP", "VBD", "."]


@given(
    st.lists(st.lists(st.sampled_from(["It", "rained", ".", ",", "so", "if", "then", "\n", "we", "left"])))
)
def test_a_text_is_mined_alike_alone_and_in_a_batch(documents):
    texts, miner = [" ".join(tokens) for tokens in documents], LogisticMiner()
    examples = list(miner.mine(texts))
    assert examples == [example for text in texts for example in miner.mine([text])]
    assert all(example.arg1 and example.arg2 for example in examples)


def test_the_longest_connective_wins_and_pairs_take_both_parts():
    lowered = "as soon as we can , if it helps then go as a result".split()  # noqa: SIM905
    found = ConnectiveMatcher(PDTB_CONNECTIVES).find(lowered, [len(lowered)] * len(lowered))
    assert [match.connective for match in found] == ["as soon as", "if..then", "as a result"]
    assert len(set(PDTB_CONNECTIVES)) == 100


def test_the_eight_features():
    text, (match,) = tagged("we/PRP left/VBD as/RB soon/RB as/IN it/PRP rained/VBD")
    assert paper_features(text, match) == [
        *("C as soon as", "P+C left as soon as", "C+F as soon as it"),
        *("c RB", "p VBD", "f PRP", "p+c VBD RB", "c+f RB PRP"),
    ]


@pytest.mark.parametrize(
    ("sentence", "arg1", "arg2"),
    [
        ("we/P left/VBD because/IN it/P rained/VBD", "we left", "it rained"),
        ("if/IN ,/, today/N ,/, it/P rains/VBZ ,/, we/P go/VBP", "we go", ", today , it rains ,"),
        ("if/IN it/P rains/VBZ then/RB we/P go/VBP", "we go", "it rains"),
        ("either/CC we/P go/VBP or/CC we/P stay/VBP", "we go", "we stay"),
        ("we/P ate/VBD ;/: they/P also/RB drank/VBD", "we ate ;", "they drank"),
        ("we/P left/VBD after/IN lunch/N", None, None),
    ],
)
def test_arguments_within_a_sentence(sentence, arg1, arg2):
    text, (match,) = tagged(sentence)
    example = within_sentence(text, match)
    assert (example and example[1:]) == (arg1 and (arg1.split(), arg2.split()))


def test_the_shipped_miner():
    assert mine("However, we bought salt and pepper.") == []
    assert mine("The bus was late. However, we came because they asked.") == [
        ("however", "the bus was late .", ", we came because they asked ."),
        ("because", "however , we came", "they asked ."),
    ]
    assert mine("Run it:\n\n```\nwe left because it rained\n```\n") == []


def test_arguments_are_bounded_in_text_without_full_stops():
    examples = list(LogisticMiner().mine(["we left because it rained " * 500]))
    assert len(examples) > 400
    assert max(len(arg) for example in examples for arg in example[1:]) <= MAX_ARGUMENT_WORDS


def test_a_list_of_ones_own(tmp_path):
    (tmp_path / "list").write_bytes(
        "\ufeff# mine\r\n Seeing  THAT \r\n\r\nif then\r\nnot only … but\r\n".encode()
    )
    listed = read_connectives(tmp_path / "list")
    assert listed == ("seeing that", "if..then", "not only..but")
    miner = pickle.loads(pickle.dumps(LogisticMiner(connectives=listed)))
    assert [name for name, *_ in mine("We left, seeing that it rained, and we ran.", miner)] == [
        "seeing that"
    ]
    assert miner.fingerprint != LogisticMiner().fingerprint


@pytest.mark.parametrize(("content", "message"), [("", "lists 0"), ("but\nso,Cause\n", "line 2")])
def test_a_bad_list(tmp_path, content, message):
    (tmp_path / "list").write_text(content)
    with pytest.raises(InputError, match=message):
        read_connectives(tmp_path / "list")


def relation(text, connective, arg1, arg2):
    spans = [
        Spans([Span(text.index(part), text.index(part) + len(part), text)])
        for part in (connective, arg1, arg2)
    ]
    return Relation("explicit", "Expansion", *spans)


def test_any_parser_is_a_miner():
    def parse(document):
        return replace(
            document, relations=Relations([relation(document.text, "ALSO", "We ate.", "We ALSO ran.")])
        )

    assert mine("We ate. We ALSO ran.", ParserMiner(parse)) == [("also", "we ate .", "we ran .")]
    assert mine("We ate. We ALSO ran.", ParserMiner(parse, connectives=["but"])) == []


def treebank_document():
    rows = (
        "We/PRP left/VBD since/IN it/PRP rained/VBD ./. But/CC they/PRP stayed/VBD ./. "
        "Mice/NNS hid/VBD :/: Since/IN noon/NN ./."
    )
    text, tokens = "", []
    for form, tag in (row.rsplit("/", 1) for row in rows.split()):
        tokens.append((len(text), len(text) + len(form), f"# note\n1\t{form}\t{form}\t_\t{tag}"))
        text += f"{form} "
    ends = [end for start, end, _ in tokens if text[start] == "."]
    return Document(
        text,
        tokens=[Token(start, end, text, lines) for start, end, lines in tokens],
        sentences=[Span(start + 1, end, text) for start, end in zip([-1, *ends], ends, strict=False)],
        relations=Relations(
            [relation(text, "since", "We left", "it rained"), relation(text, "But", "We left", "they stayed")]
        ),
    )


def test_a_trained_miner_learns_and_is_saved(tmp_path):
    documents = [treebank_document() for _ in range(6)]
    model = train_miner(documents, documents[:1], features="paper")
    assert set(score_miner(model, documents[:1]).values()) == {100.0}
    model.save(tmp_path / "miner")
    assert [name for name, *_ in mine(documents[0].text, LogisticMiner(tmp_path / "miner"))] == [
        "since",
        "but",
    ]
    (tmp_path / "miner" / "weights.npz").write_bytes(b"PK\x03\x04 cut short")
    with pytest.raises(ModelError, match="damaged"):
        mine("We left.", LogisticMiner(tmp_path / "miner"))
