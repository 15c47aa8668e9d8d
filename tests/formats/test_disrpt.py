"""CoNLL-U, and DISRPT's .tok and .rels."""

import pytest
from hypothesis import given
from strategies import documents

from rhetora import InputError, RhetoraWarning, Span, Tree, formats
from rhetora.core.record import from_record
from rhetora.core.tree import Split
from rhetora.formats.disrpt.rels import COLUMNS

pytestmark = pytest.mark.filterwarnings("error", "ignore::rhetora.formats.LayerWarning")


def table(*rows):
    """Each row is a comment, a blank line, or `id form [misc]`."""
    cells = ([*row.split(" "), "_"][:3] if row[:1].isdigit() else row for row in rows)
    lines = (row if isinstance(row, str) else "\t".join([*row[:2], *"_" * 7, row[2]]) for row in cells)
    return "\n".join(lines) + "\n\n"


CONLLU = table(
    *("# newdoc id = one", "# newpar", "# sent_id = 1", "1-2 It's", "1 It Seg=B-seg|Note=a", "2 's Seg=O"),
    *("3 wet Seg=O|SpaceAfter=No", "3.1 is", "4 , Seg=O", "5 so Seg=B-seg", "6 go Seg=O", ""),
    *("# newpar", "1 Fine Seg=B-seg", "", "# newdoc id = two", "1 Yes Seg=B-seg"),
)
ROW = ["one", "1-4", "5-6", "It 's wet ,", "so go", "It's wet,", "so go", "1-6", "1-6"]
ROW += [*["It 's wet , so go"] * 2, "1<2", "explicit", "contingency.cause.result", "causal"]
RELS = "\t".join(COLUMNS) + "\n" + "\t".join(ROW) + "\n"


def rewritten(content, format):
    loaded = enumerate(formats.loads(content, format))
    return "".join(formats.dumps(document, format, first=not index) for index, document in loaded)


def texts(spans):
    return [span.text for span in spans]


def test_conllu_gives_natural_text_and_its_layers():
    one, two = formats.loads(CONLLU, "conllu")
    assert (one.id, one.text, two.text) == ("one", "It's wet, so go\n\nFine", "Yes")
    assert texts(one.edus) == ["It's wet,", "so go", "Fine"]
    assert texts(one.sentences) == texts(one.paragraphs) == ["It's wet, so go", "Fine"]


def test_files_come_back_byte_for_byte_even_through_json():
    assert rewritten(CONLLU, "conllu") == CONLLU
    assert rewritten(RELS, "rels") == RELS
    stored = "".join(formats.dumps(document, "json") for document in formats.loads(CONLLU, "conllu"))
    assert "".join(formats.dumps(document, "conllu") for document in formats.loads(stored, "json")) == CONLLU


@pytest.mark.parametrize(
    ("start", "other"), [("Seg=B-seg", "Seg=O"), ("BeginSeg=Yes", "_"), ("Seg=B-Seg", "_")]
)
def test_parsing_hides_the_labels_and_new_ones_are_spelt_like_them(start, other):
    content = table("# newdoc_id = a", f"1 We {start}", f"2 left {other}", f"3 then {other}")
    [document] = formats.loads(content, "tok", for_parsing=True)
    assert (document.edus, document.sentences, texts(document.tokens)) == ([], [], ["We", "left", "then"])
    document.edus = [Span(0, 7, document.text), Span(8, 12, document.text)]
    expected = table("# newdoc id = a", f"1 We {start}", f"2 left {other}", f"3 then {start}")
    assert formats.dumps(document, "tok") == expected


@pytest.mark.parametrize(
    "labels", [("Conn=B-conn", "Conn=I-conn", "Conn=O"), ("Seg=B-Conn", "Seg=I-Conn", "_")]
)
def test_connective_labels(labels):
    content = table("# newdoc id = a", f"1 so {labels[0]}", f"2 that {labels[1]}", f"3 we {labels[2]}")
    [document] = formats.loads(content, "tok")
    assert [relation.connective.text for relation in document.relations] == ["so that"]
    assert rewritten(content, "tok") == content
    assert next(formats.loads(content, "tok", for_parsing=True)).relations == []


def test_thai_gets_only_the_spaces_of_its_text_lines():
    rows = ("1 ฝน", "2 ตก", "3 แต่")
    assert next(formats.loads(table("# text = ฝนตก แต่", *rows), "conllu")).text == "ฝนตก แต่"
    assert next(formats.loads(table(*rows), "tok")).text == "ฝนตกแต่"


def test_a_multiword_token_unlike_its_words_keeps_them_apart():
    assert next(formats.loads(table("1-2 du", "1 de", "2 le", "3 pain"), "conllu")).text == "de le pain"


def test_a_row_without_its_last_column_is_repaired():
    with pytest.warns(RhetoraWarning, match="lack the last column"):
        assert next(formats.loads("1\tWe" + "\t_" * 7 + "\n", "conllu")).text == "We"


@pytest.mark.parametrize(
    ("format", "content", "message"),
    [
        ("tok", table("1 a", "3 b"), "line 2: the token id is '3'"),
        ("tok", table("1 a") + "2\tb", "line 3: needs a word in 10 columns"),
        ("conllu", table("1 a", "", "# text = b"), "ends before the tokens"),
        ("rels", RELS[:-30], "line 2: has \\d+ columns"),
        ("rels", RELS.replace("5-6", "6-5"), "line 2: unit2_toks"),
        ("rels", RELS.replace("dir", "way"), "lacks the columns dir"),
    ],
)
def test_broken_files_are_refused(format, content, message):
    with pytest.raises(InputError, match=message):
        list(formats.loads(content, format))


@pytest.mark.parametrize("format", ["tok", "conllu"])
@given(document=documents(words=["We", "left,", "U.S.", "(so)", "#", "a|b", "_", "雨"]))
def test_edus_and_connectives_survive(format, document):
    def units(document):
        spans = [*document.edus, *(relation.connective for relation in document.relations)]
        return ["".join(span.text.split()) for span in spans if span.text]

    [copy] = formats.loads(formats.dumps(document, format), format)
    assert units(copy) == units(document)


def test_natural_text_is_cut_into_words_but_tokenised_text_is_not():
    def forms(*edus):
        return texts(
            next(formats.loads(formats.dumps(from_record({"edus": list(edus)}, "x"), "tok"), "tok")).tokens
        )

    assert forms("(It rained),", "so U.S. won't.") == [
        "(",
        "It",
        "rained",
        ")",
        ",",
        "so",
        "U.S.",
        "won't",
        ".",
    ]
    assert forms("It 's wet ,", "etc. .") == ["It", "'s", "wet", ",", "etc.", "."]


def test_rels_takes_its_text_from_the_file_beside_it_or_from_its_rows(tmp_path):
    (path := tmp_path / "a.rels").write_text(RELS)
    assert formats.read(path).text == "It 's wet , so go"
    (tmp_path / "a.conllu").write_text(CONLLU)
    [relation] = formats.read(path).relations
    assert (relation.arg1.text, relation.arg2.text) == ("It's wet,", "so go")
    assert (relation.type, relation.sense) == ("explicit", "Contingency.Cause.Result")


def test_parsing_rels_hides_both_labels_and_fills_them_in():
    [document] = formats.loads(RELS, "rels", for_parsing=True)
    assert "caus" not in formats.dumps(document, "json").lower()
    document.relations[0].sense = "Temporal.Synchronous"
    assert formats.dumps(document, "rels").splitlines()[1].split("\t") == [
        *ROW[:-2],
        "temporal.synchronous",
        "temporal",
    ]


def test_an_rst_corpus_gets_its_labels_from_the_tree():
    [document] = formats.loads(RELS, "rels", name="eng.erst.gum_dev.rels", for_parsing=True)
    assert texts(document.edus) == ["It 's wet ,", "so go"]
    document.tree = Tree.from_splits([Split(0, 1, 2, "NS", "evaluation-comment")], document.edus)
    assert formats.dumps(document, "rels").endswith("\tevaluation-comment\tcomment\n")


def test_relations_become_rows_with_the_connective_in_arg2():
    relation = {
        "sense": "Contingency.Cause.Result",
        "connective": [[10, 12]],
        "arg1": [[0, 9]],
        "arg2": [[13, 15]],
    }
    [document, _] = formats.loads(CONLLU, "conllu")
    document.relations = from_record({"text": document.text, "relations": [relation]}, "x").relations
    assert formats.dumps(document, "rels") == RELS


def test_a_tree_becomes_rows_with_interrupted_units_joined():
    nodes = [[0, 2, 3, "NN", "same-unit"], [0, 1, 2, "NS", "elaboration-attribute"]]
    document = from_record({"edus": ["The man", "who came", "left"], "nodes": nodes}, "x")
    [row] = formats.dumps(document, "rels", first=False).splitlines()
    assert row.split("\t")[1:5] == ["1-2,5", "3-4", "The man <*> left", "who came"]
