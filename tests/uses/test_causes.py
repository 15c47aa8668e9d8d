import csv
import io
import json
import random

import pytest

import rhetora
from rhetora import Document, InputError, Origin, Place, Relation, Relations, Span, Spans
from rhetora.uses.causes.table import listing


def relate(doc, sense, arg1, arg2, connective="", *, type="explicit", confidence=0.8):
    """Add a relation. Each part is its words, found from the right, with `|` between pieces."""

    def find(words):
        pieces = [(doc.text.rindex(piece), piece) for piece in words.split("|") if piece]
        return Spans(Span(start, start + len(piece), doc.text) for start, piece in pieces)

    doc.relations.append(Relation(type, sense, find(connective), find(arg1), find(arg2), confidence))
    return doc


def pairs(doc, **options):
    return [(each.cause.text, each.effect.text) for each in doc.causes(**{"min_confidence": 0} | options)]


def test_what_both_layers_state_appears_once(ferry):
    cause, condition = ferry.causes()
    assert (cause.kind, cause.signal.text, cause.found_by) == ("cause", "because", ("explicit", "tree"))
    assert pairs(ferry) == [
        ("the river was high", "The ferry was late"),
        ("it rains again", "we will take the bridge"),
    ]
    assert condition.sentences == [ferry.sentences[-1]]
    assert pairs(ferry, kind="Condition") == pairs(ferry)[1:]


def test_agreement_raises_the_confidence_and_the_unsure_are_counted(ferry):
    both = ferry.causes()[0].confidence
    ferry.tree[4].relation = "elaboration-additional"
    assert ferry.causes()[0].confidence < both
    ferry.relations[0].confidence = 0.3
    assert ([each.kind for each in ferry.causes()], ferry.causes().hidden) == (["condition"], 1)
    assert ferry.causes(min_confidence=0).hidden == 0


def test_an_annotated_tree_is_enough_in_any_script(thai):
    assert pairs(thai, min_confidence=1)[0] == ("เพราะอากาศร้อนมาก", "ชาวสวนรดน้ำต้นลำไยทุกเช้า")
    assert thai.causes()[0].confidence is None


@pytest.mark.parametrize(
    ("relation", "expected"),
    [
        ("causal-result", [("cause", "It froze", "the pipes burst")]),
        ("purpose-goal", [("purpose", "the pipes burst", "It froze")]),
        ("explanation-evidence", []),
    ],
)
def test_directions_in_the_tree(build, relation, expected):
    doc = build("[It froze;] {the pipes burst.}", (0, 1, 2, "NS", relation))
    assert [(each.kind, each.cause.text, each.effect.text) for each in doc.causes()] == expected


def test_a_side_of_several_sentences_is_narrowed_to_its_nucleus(build):
    doc = build(
        "[It froze.] [It was January.] [The pipes burst.]",
        (0, 1, 2, "NS", "context-background"),
        (0, 2, 3, "SN", "causal-cause"),
    )
    assert pairs(doc) == [("It froze", "The pipes burst")]
    assert "It froze. … The pipes burst." in listing(doc.causes())


def test_a_cause_stated_in_a_phrase(build):
    doc = build("[The frost led to burst pipes.]")
    relate(doc, "Contingency.Cause.Result", "The frost", "burst pipes", "led to", type="altlex")
    [cause] = doc.causes()
    assert (cause.cause.text, cause.signal.text, cause.found_by) == ("The frost", "led to", ("altlex",))


@pytest.mark.parametrize(
    ("marked", "cause", "effect"),
    [
        ("[We left] {(because it rained).}", "it rained", "We left"),
        ("[- “We left] {because it rained (a lot),”}", "it rained (a lot)", "We left"),
        ("[**We left] {because it's the boys' turn.**}", "it's the boys' turn", "We left"),
        ("[«Мы ушли,] {because шёл дождь».}", "шёл дождь", "Мы ушли"),
        ("[我们走了，]{（because下雨了）。}", "下雨了", "我们走了"),
    ],
)
def test_no_stray_marks(build, marked, cause, effect):
    doc = build(marked, (0, 1, 2, "NS", "causal-cause"))
    relate(doc, "Contingency.Cause.Reason", *(edu.text for edu in doc.edus), "because")
    assert pairs(doc) == [(cause, effect)]


def test_a_connective_stays_only_if_both_its_arguments_do():
    doc = Document("It was late. But if it rained we left, because we had no coats.")
    relate(doc, "Comparison.Contrast", "It was late.", "if it rained we left", "But")
    relate(doc, "Temporal.Synchronous", "we left", "it rained", "if")
    relate(doc, "Contingency.Cause.Reason", "But if it rained we left,", "we had no coats.", "because")
    assert pairs(doc) == [("we had no coats", "if it rained we left")]


def test_an_interrupted_effect_does_not_hold_its_cause():
    doc = Document("Still, unless it rains, we walk.")
    relate(doc, "Contingency.Negative-condition.Arg2-as-negcond", "Still,|we walk.", "it rains,", "unless")
    assert (pairs(doc), doc.causes()[0].negative) == ([("it rains", "we walk")], True)


def test_of_two_readings_of_one_pair_the_surer_stays(build):
    doc = build("[We saved] {so we could travel.}", (0, 1, 2, "NS", "purpose-goal", 0.2))
    relate(doc, "Contingency.Cause.Result", "We saved", "we could travel.", "so", confidence=0.9)
    assert [each.kind for each in doc.causes(min_confidence=0)] == ["cause"]


@pytest.mark.parametrize(
    ("text", "causes"),
    [
        ("He did not resign because he was ill, but because he was bored.", ["he was bored"]),
        ("They won because they trained hard, not because they were lucky.", ["they trained hard"]),
        ("I didn't call because I was busy, but I did write.", ["I was busy"]),
        (
            "If my friend were in danger, I would call for help as soon as possible!",
            ["my friend were in danger"],
        ),
    ],
)
def test_a_rejected_or_unlikely_cause_is_not_offered(text, causes):
    assert [each.cause.text for each in rhetora.parse(text).causes()] == causes


def test_sides_are_apart_and_hold_words_whatever_the_tree(build):
    chance = random.Random(0)
    labels = [
        "causal-cause",
        "causal-result",
        "purpose-goal",
        "elaboration-attribute",
        "adversative-antithesis",
    ]
    found = 0
    for _ in range(200):
        units = [" ".join(chance.choices(["a", "bb", "(", ")", '"', ",", "*", "。"], k=3)) for _ in range(6)]
        marked = " ".join(
            f"[{unit}]" if not n or chance.random() < 0.3 else f"{{{unit}}}" for n, unit in enumerate(units)
        )
        splits, pending = [], [(0, 6)]
        for first, stop in pending:
            if stop - first > 1:
                middle = chance.randrange(first + 1, stop)
                splits.append((first, middle, stop, chance.choice(["NS", "SN"]), chance.choice(labels)))
                pending += [(first, middle), (middle, stop)]
        for each in build(marked, *splits).causes():
            found += 1
            assert each.cause.end <= each.effect.start or each.effect.end <= each.cause.start
            assert all(
                side.text == side.text.strip() and {"a", "b"} & set(side.text)
                for side in (each.cause, each.effect)
            )
    assert found > 100


def test_bad_requests(ferry):
    with pytest.raises(InputError, match="choose from cause, purpose, condition"):
        ferry.causes(kind="reason")
    with pytest.raises(InputError, match="from 0 to 1"):
        ferry.causes(min_confidence=50)
    with pytest.raises(InputError, match="parse it first"):
        Document("It rained, so we left.").causes()
    assert Document("", relations=Relations()).causes() == []


def test_the_command_says_where_each_row_came_from(command, ferry, tmp_path):
    ferry.origins, ferry.meta = [Origin(0, len(ferry.text), ferry.text, Place(page=3))], {"year": 1999}
    rhetora.write(ferry, path := tmp_path / "ferry.jsonl")
    lines = [json.loads(line) for line in command("causes", path, "--to", "json")[1].splitlines()]
    assert lines == [each.to_dict() for each in rhetora.read(path).causes()]
    assert lines[0]["cause"] == {"start": 27, "end": 45, "text": "the river was high"}
    [row] = csv.DictReader(io.StringIO(command("causes", path, "--kind", "cause", "--to", "csv")[1]))
    assert (row["file"], row["place"], row["year"], row["signal"]) == (str(path), "p. 3", "1999", "because")
    assert row["sentences"] == ferry.sentences[0].text
    assert f"{path}, p. 3\n" in command("causes", path)[1]


def test_hidden_rows_are_counted_once_for_the_run(command, ferry, tmp_path):
    path = tmp_path / "two.jsonl"
    path.write_text("".join(json.dumps(ferry.to_dict() | {"id": id}) + "\n" for id in "ab"))
    note = "rhetora: {} less certain rows hidden; --min-confidence 0 shows all\n"
    assert command("causes", path, "--min-confidence", 1) == (0, "", note.format(4))
    _, output, messages = command("relations", path)
    assert ("Concession" in output, messages) == (False, note.format(2))
    for options in (["--min-confidence", 0], ["--to", "csv"], ["--to", "json"]):
        _, output, messages = command("relations", path, *options)
        assert ("Concession" in output, messages) == (True, "")
