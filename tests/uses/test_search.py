import csv
import io
import json

import pytest

import rhetora
from rhetora import Document, InputError


@pytest.fixture
def walk(build):
    return build(
        "[If it’s dry,] {though cold,} {we walk.} [Although we’re tired,] {the café is near.} "
        "[ฝนตกหนัก 下雨了]",
        (0, 1, 2, "NS", "adversative-concession", 0.3),
        (0, 2, 3, "SN", "contingency-condition"),
        (3, 4, 5, "SN", "adversative-concession"),
        (3, 5, 6, "NN", "joint-list"),
        (0, 3, 6, "NN", "joint-list"),
        id="walk",
    )


@pytest.mark.parametrize(
    ("options", "edus"),
    [
        ({"relation": "concession"}, [(1, 2), (3, 4)]),
        ({"relation": "Adversative", "nuclearity": "sn"}, [(3, 4)]),
        ({"relation": "adversative-concession", "within": "condition"}, [(1, 2)]),
        ({"relation": "condition", "within": "condition"}, []),
        ({"relation": ["condition", "cause"], "nuclearity": "nucleus"}, [(2, 3)]),
        ({"relation": "concession", "min_confidence": 0.5}, [(3, 4)]),
        ({"nuclearity": "NN"}, [(0, 3), (3, 5), (5, 6)]),
        ({"nuclearity": "satellite", "words": "though"}, [(0, 2), (1, 2)]),
        ({"relation": "concession", "words": "*THOUGH"}, [(1, 2), (3, 4)]),
        ({"words": ["it's   dry", "walk"]}, [(0, 3)]),
        ({"words": "cafe\u0301"}, [(3, 5)]),
        ({"words": ["ตก", "雨"]}, [(5, 6)]),
        ({"words": "(dry"}, []),
    ],
)
def test_conditions(walk, options, edus):
    assert [match.node.edus for match in walk.search(**options)] == edus
    assert list(rhetora.search([walk, walk], **options)) == walk.search(**options) * 2


def test_a_match_knows_its_surroundings(walk):
    [match] = walk.search("concession", within="contingency")
    assert (match.text, match.partner.text, match.edus) == ("though cold,", "If it’s dry,", (0, 2))
    assert match.node.parent_node is match.within is walk.tree[match.node.parent]
    assert list(match.node.ancestors)[-1] is walk.tree.root
    assert walk.tree.root.parent_node is None


def test_a_deep_tree(deep):
    assert len(deep.search()) == 5000


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"relation": "concesion"}, r"did you mean concession\?.*adversative \(antithesis, concession"),
        ({"within": "weather"}, "unknown relation 'weather': choose from"),
        ({"nuclearity": "SS"}, "choose from NS, SN, NN"),
        ({"words": " * "}, "no words"),
    ],
)
def test_misspellings_show_the_choices(walk, options, message):
    with pytest.raises(InputError, match=message):
        walk.search(**options)
    with pytest.raises(InputError, match=message):
        list(rhetora.search(walk, **options))


def test_an_unparsed_document_is_refused():
    with pytest.raises(InputError, match="parse it first"):
        Document("It rained.").search("cause")


def test_a_corpus_may_have_labels_of_its_own(command, build, tmp_path):
    docs = [build("[A] [b]", (0, 1, 2, "NS", label), id=label) for label in ("summary", "enablement")]
    assert [match.document.id for match in rhetora.search(docs, "enablement")] == ["enablement"]
    rhetora.formats.write_many(docs, path := tmp_path / "own.jsonl")
    assert command("search", path, "--relation", "enablement")[1].startswith("enablement:2  enablement  NS")
    status, output, messages = command("search", path, "--relation", "enablment")
    assert (status, output, messages.count("did you mean enablement?")) == (1, "", 1)


def test_the_command(command, walk, tmp_path):
    walk.meta = {"year": 1999}
    rhetora.write(walk, path := tmp_path / "walk.jsonl")
    query = ("search", path, "--relation", "concession", "--within", "condition")
    assert command(*query)[1] == (
        f"walk:13  adversative-concession  NS  EDUs 1–2  in contingency-condition  0.30  {path}\n"
        "  nucleus      If it’s dry,\n"
        "  satellite *  though cold,\n"
    )
    [match] = rhetora.read(path).search("concession", within="condition")
    assert json.loads(command(*query, "--to", "json")[1]) == match.to_dict()
    [row] = csv.DictReader(io.StringIO(command(*query, "--to", "csv")[1]))
    assert (row["file"], row["year"], row["text"], row["edus"]) == (str(path), "1999", "though cold,", "1..2")
    assert "-o FOLDER/" in command(*query, "--to", "svg")[2]
    command(*query, "--to", "svg", "-o", f"{tmp_path}/figures/")
    command("figure", path, "--edus", row["edus"], "-o", tmp_path / "one.svg")
    assert (tmp_path / "figures/walk.1-2.svg").read_bytes() == (tmp_path / "one.svg").read_bytes()
    assert "the document has 1 to 6" in command("figure", path, "--edus", "5-7")[2]
    assert "such as 3-7" in command("figure", path, "--edus", "0-2")[2]
