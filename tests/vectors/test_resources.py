"""Embeddings, clusters, lexicons and parses, and the additional features that come from them."""

import gzip

import pytest

from rhetora import InputError, Span
from rhetora.core.spans import Spans
from rhetora.vectors import AdditionalFeatures, read_brown, read_embeddings
from rhetora.vectors.senses.lexicons import read_polarity, read_tags, read_verb_classes
from rhetora.vectors.senses.pair import ArgumentPair
from rhetora.vectors.senses.parses import Parse


@pytest.fixture
def file(tmp_path):
    def write(content, name="file.txt"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("Cat 9 9\ncat 1 2\nDog 3 -4e-1\n. . . 0 0\n", "glove.txt"),
        ("\ufeff2 2\r\ncat 1 2 \r\ndog\t3\t-0.4\r\n\r\n", "word2vec.txt"),
        (gzip.compress(b"cat 1 2\ndog 3 -0.4", mtime=0), "glove.txt.gz"),
    ],
)
def test_embeddings(file, content, name):
    table = read_embeddings(file(content, name))
    assert [*table["cat"], *table["dog"]] == pytest.approx([1, 2, 3, -0.4])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no vectors"),
        ("cat 1 2\ndog 3\n", "line 2: expected a word and 2 numbers"),
        ("cat 1 2\ndog 3 4 5\n", "line 2: expected a word and 2 numbers"),
        ("cat 1 2\ndog 3 x\n", "line 2"),
        ("cat 1 nan\n", "not finite"),
        ("cat\n", "line 1"),
        ("3 2\ncat 1 2\n", "promises 3"),
        (b"1 2\ncat \x00\x00\x80?\x00\x00\x00@", "binary"),
    ],
)
def test_malformed_embeddings(file, content, message):
    with pytest.raises(InputError, match=rf"file\.txt.*{message}"):
        read_embeddings(file(content))


@pytest.mark.parametrize("content", ["010\tcat\t9\n011\tDog\t5\n10\tran\t2\n", "2\tcat\n6\tDog\n1\tran\n"])
def test_brown_clusters_in_both_layouts(file, content):
    coarse, fine = read_brown(file(content), depths=(2, None))
    assert (coarse.width, fine.width) == (2, 3)
    assert coarse["cat"].tolist() == coarse["dog"].tolist() != coarse["ran"].tolist()
    with pytest.raises(InputError, match="line 1"):
        read_brown(file("cat 010\n"))


@pytest.mark.parametrize(
    "content",
    [
        "win Positiv Strong\nlose Negativ\n",
        "word,tags\r\nWin,Positiv Strong\r\nlose,Negativ\r\n",
        "My lexicon\n\ntag 1,Word,note,tag 2\nPositiv,win,checked,Strong\nNegativ,lose,,\n",
        "win;Positiv;Strong\n;;\nlose;Negativ;\n",
        "Entry\tSource\tPositiv\tNegativ\tStrong\tDefined\n"
        "WIN#1\tH4\tPositiv\t\t\t| to succeed\nWIN#2\tH4\t\t\tStrong\t\nLOSE\tH4\t\tNegativ\t\t\n",
    ],
)
def test_tables_of_tags(file, content):
    assert read_tags(file(content)) == {"win": ["positiv", "strong"], "lose": ["negativ"]}


def test_polarity_and_verb_classes(file, tmp_path):
    file("; a note\n\ngood\n", "positive-words.txt"), file("bad\n", "negative-words.txt")
    assert read_polarity(tmp_path) == {"good": ["positive"], "bad": ["negative"]}
    clue = "type=weaksubj len=1 word1=fail pos1=verb stemmed1=y priorpolarity=negative\n"
    assert read_polarity(file(clue, "clues.tff")) == {"fail": ["negative"]}
    file('<VNCLASS ID="give-13.1"><MEMBER name="lend"/><X><MEMBER name="give"/></X></VNCLASS>', "give.xml")
    assert read_verb_classes(tmp_path) == {"lend": ["13"], "give": ["13"]}
    with pytest.raises(InputError, match="not well-formed"):
        read_verb_classes(file("<VNCLASS", "cut.xml"))
    with pytest.raises(InputError, match="holds no words with tags"):
        read_tags(file("only\nwords\n"))


def test_production_rules_inside_an_argument(file):
    trees = "( (S (NP-SBJ-1 (PRP We)) (VP (VBD sold) (NP (-NONE- *T*)) (NP (-LRB- -LRB-) (NN tea))) (. .)) )"
    text = "We sold (tea."
    rules = Parse(file(trees)).rules(Spans([Span(3, 12, text)]))
    assert rules == {"VP>VBD NP", "VBD>sold", "NP>-LRB- NN", "NN>tea"}
    with pytest.raises(InputError, match="never closed"):
        Parse(file(trees[:-1]))


def test_each_family_of_additional_features():
    features = AdditionalFeatures(
        verb_classes={"give": ["13"], "lend": ["13"]},
        polarity={"good": ["positive"]},
        inquirer={"give": ["active"], "lend": ["econ"]},
    )
    pair = ArgumentPair(
        "She gave 5% away.", "He might have been lending it, not good.", *[frozenset({"S>NP VP"})] * 2
    )
    assert features.describe([pair])[0] >= {
        *("both rule: S>NP VP", "shared verb classes: 1", "arg1 verb class: 13", "phrase length: 1 | 4"),
        *("arg2 polarity: negated positive", "inquirer verb: active | econ", "arg1 number: percentage"),
        *("arg2 modal: might", "first: she | he", "last: away | good", "arg2 first three: he might have"),
    }
