import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import documents

import rhetora
from rhetora import Document, InputError, Relation
from rhetora.core.spans import Span, Spans
from rhetora.uses.cues import bare_words, cues_by_language
from rhetora.uses.words import count_words


def lines_at_any_length(doc):
    return {
        line for words in range(count_words(doc.text) + 1) for line in doc.summary(words=words).splitlines()
    }


def with_connective(doc, connective, sense):
    """The connective, in the last sentence, links that to the one before."""
    start = doc.text.rindex(connective)
    spans = [Span(start, start + len(connective), doc.text), *doc.sentences[-2:]]
    doc.relations.append(Relation("explicit", sense, *(Spans([span]) for span in spans)))
    return doc


def test_whole_sentences_in_source_order(ferry):
    summary = ferry.summary(words=11)
    assert summary == "The ferry was late because the river was high.\nNobody complained."
    assert (summary.edus, summary.words) == ([0, 1, 2], 11)
    assert lines_at_any_length(ferry) == {sentence.text for sentence in ferry.sentences}


def test_the_sentence_with_the_topic_words_wins(flat):
    doc = flat(
        "[The band went home.] [The harbour needs money.] [A harbour pilot wrote to the harbour board.]"
    )
    assert doc.summary(words=4).edus == [1]


def test_between_equals_the_nucleus_wins(build):
    marked = "[Apples grow here.] [Grapes ripen now.]"
    assert build(marked, (0, 1, 2, "NS", "context-background")).summary(words=3).edus == [0]
    assert build(marked, (0, 1, 2, "SN", "context-background")).summary(words=3).edus == [1]


def test_salience_falls_with_each_satellite_and_later_nucleus(ferry):
    assert ferry.summary(words=0).salience == pytest.approx([1, 1 / 2, 1 / 2, 1 / 2.5, 1 / 1.5])


def test_without_a_budget_it_has_the_sentences_of_the_promotion_set(build):
    doc = build(
        "[Rain fell] {because a front passed.} [Nobody minded much.] [Crops grew.]",
        (0, 1, 2, "NS", "causal-cause"),
        (0, 2, 3, "NS", "evaluation-comment"),
        (0, 3, 4, "NN", "joint-sequence"),
    )
    assert doc.summary() == "Rain fell because a front passed.\nCrops grew."


def test_ratio(ferry):
    assert ferry.summary(ratio=0.45).edus == [0, 1]
    assert ferry.summary(ratio=1).split() == ferry.text.split()


def test_an_aside_goes_with_both_its_commas(build):
    doc = build(
        "[The mayor of the town,] {who was tired,} {resigned on Monday.}",
        (0, 1, 2, "NS", "elaboration-attribute"),
        (0, 2, 3, "NN", "same-unit"),
    )
    assert lines_at_any_length(doc) == {doc.text, "The mayor of the town resigned on Monday."}
    [line] = doc.summary(words=8).lines
    assert (line.is_whole, line.spans.text) == (False, "The mayor of the town … resigned on Monday.")


@pytest.mark.parametrize(
    ("pause", "relation", "language", "is_cut"),
    [
        (",", "elaboration-attribute", "en", True),
        ("", "elaboration-attribute", "en", False),
        (",", "elaboration-attribute", "de", False),
        (",", "contingency-condition", "en", False),
        (",", "attribution-positive", "en", False),
        (";", "adversative-concession", "de", True),
    ],
)
def test_a_sentence_ends_early_only_at_a_pause_and_if_it_still_holds(
    build, pause, relation, language, is_cut
):
    start = "The council will repair every bridge in town"
    doc = build(f"[{start}{pause}] {{more words follow here.}}", (0, 1, 2, "NS", relation), language=language)
    assert doc.summary(words=9) == (f"{start}." if is_cut else "")


def test_an_attribution_reaches_every_sentence_under_it(build):
    doc = build(
        "[Ames denied] {that the dam had been left unrepaired for years.} [Water leaked.]",
        (0, 1, 3, "SN", "attribution-negative"),
        (1, 2, 3, "NN", "joint-list"),
    )
    assert doc.summary(words=4) == ""
    assert doc.summary(words=11).edus == [0, 1]


def test_a_signature_does_not_hold_back_its_letter(build):
    doc = build("[The roof needs new tiles.]\n\n[Ann Lee]", (0, 1, 2, "NS", "attribution-positive"))
    assert doc.summary(words=20) == "The roof needs new tiles."


def test_greetings_metadata_and_markup_are_left_out(flat):
    doc = flat(
        "[# Roof report]\n\n[Date: last Friday]\n\n[By Ann Lee]\n\n[Hello everyone, good people.]\n\n"
        "[- The **roof** needs new tiles.]\n\n[Write to ann@example.org today.]\n\n[Okay.]"
    )
    doc.markdown = True
    assert lines_at_any_length(doc) == {"The roof needs new tiles."}


@pytest.mark.parametrize(
    ("language", "first", "second", "alone"),
    [
        (
            "en",
            "Many small shops in the old town have closed.",
            "But the market thrives.",
            "The market thrives.",
        ),
        ("de", "Viele kleine Läden in der Altstadt sind zu.", "Aber der Markt blüht.", "Der Markt blüht."),
        ("tr", "Eski şehirdeki birçok küçük dükkân artık kapandı.", "Ama işler açıldı.", "İşler açıldı."),
        (None, "Многие маленькие лавки старого города закрылись.", "Но рынок растёт.", "Рынок растёт."),
    ],
)
def test_an_opening_but_stays_only_after_its_sentence(flat, language, first, second, alone):
    doc = flat(f"[{first}] [{second}]", language)
    assert doc.summary(words=4) == alone
    assert doc.summary(words=30) == f"{first}\n{second}"


@pytest.mark.parametrize(
    ("opening", "sense", "expected"),
    [
        ("However,", "Comparison.Concession.Arg2-as-denier", "Prices rise."),
        ("Otherwise,", "Contingency.Negative-condition.Arg1-as-negCond", "Ask the clerk."),
    ],
)
def test_a_connective_comes_off_only_if_its_sense_allows(flat, opening, sense, expected):
    doc = flat(f"[Ask the clerk.] [Pay the whole fee for the hall by Monday.] [{opening} prices rise.]")
    lines = with_connective(doc, opening[:-1], sense).summary(words=6).splitlines()
    assert lines[-1] == expected


@pytest.mark.parametrize(
    ("language", "referent", "leaning"),
    [
        ("en", "Marie Curie came to Paris to study physics.", "She won the physics prize in Paris."),
        ("en", "Heavy rains flooded both roads to Paris.", "This closed the Paris schools."),
        ("fr", "Marie Curie arriva à Paris pour la physique.", "Elle gagna le prix de physique."),
    ],
)
def test_a_pronoun_brings_its_referent(flat, language, referent, leaning):
    doc = flat(f"[Paris grew.] [{referent}] [{leaning}]", language)
    summaries = [doc.summary(words=words) for words in range(2, 20)]
    assert all(referent in summary for summary in summaries if leaning in summary)
    assert leaning in summaries[-1]


def test_a_meeting_gives_its_topic_with_the_speaker(cases):
    doc = rhetora.parse(rhetora.read(cases / "meeting.txt"))
    assert "Chair: Today we need to pick a colour for the new kettle." in doc.summary(words=25)
    assert all(len(line.split()) > 3 and ": " in line for line in lines_at_any_length(doc))


def test_a_later_sentence_of_a_turn_gets_its_speaker(flat):
    doc = flat("[Ann: Okay.] [The roof needs new tiles.]\n[Bob: Yeah.]\n[Ann: Good.]\n[Bob: Mm.]")
    [line] = doc.summary(words=20).lines
    assert (line.text, line.speaker) == ("Ann: The roof needs new tiles.", "Ann")


def test_thai_budgets_count_thai_words(thai):
    first = count_words(thai.sentences[0].text)
    assert first > 5
    assert thai.summary(words=first).edus in ([0, 1], [2, 3])
    assert thai.summary(words=3) == ""
    assert thai.summary(ratio=1) == "ชาวสวนรดน้ำต้นลำไยทุกเช้าเพราะอากาศร้อนมาก\nแต่ถ้าฝนตกหนัก เขาจะทำงานอยู่ในบ้าน"


def test_chinese_loses_the_whole_of_an_opening_but(flat):
    doc = flat("[老城里的许多小商店去年都关门了。] [但是市场生意兴隆。]", "zh")
    assert doc.summary(words=8) == "市场生意兴隆。"
    assert doc.summary(ratio=1).endswith("\n但是市场生意兴隆。")


def test_a_file_without_sentences_is_cut_at_its_full_stops(ferry):
    expected = ferry.summary(words=11)
    ferry.sentences = []
    assert ferry.summary(words=11) == expected


def test_each_line_says_its_page(paged):
    record = paged.summary(ratio=1).to_dict()
    assert (record["file"], record["page"], record["last_page"]) == ("ferry.pdf", 1, 2)
    assert [line["page"] for line in record["lines"]] == [1, 1, 2]


def test_every_language_has_every_list_in_a_form_that_can_match():
    table = cues_by_language()
    assert " ".join(table) == "cs de en es eu fa fr it nl pt ru th tr zh"
    for language, cues in table.items():
        lists = [
            cues.links,
            cues.common,
            cues.voices,
            cues.persons,
            cues.pointers,
            cues.coordinators,
            cues.fillers,
        ]
        assert all(lists) and cues.exhibits
        if language not in ("th", "zh"):  # whose words depend on the cutter
            assert [word for word in cues.function_words if bare_words(word.lower()) != [word]] == []


def test_a_ratio_is_of_the_prose_alone(build):
    doc = build("[We left early.] [It was so dark.]\n\n```\na b c d e f g h\n```\n", (0, 1, 2, "NS", "cause"))
    assert doc.summary(ratio=0.5) == "We left early."


def test_empty_and_one_unit(build):
    assert (Document("").summary(words=5), Document("").summary(ratio=0.5).salience) == ("", [])
    assert build("[It rained.]").summary(words=50) == build("[It rained.]").summary() == "It rained."


def test_deep_trees(deep):
    assert len(deep.summary(words=300).salience) == 5001
    assert deep.summary(words=15_003).words == 15_003


def test_it_can_be_sent_between_processes(ferry):
    assert pickle.loads(pickle.dumps(ferry.summary(words=9))).edus == [0, 1]


@pytest.mark.parametrize(
    "budget", [{"words": -1}, {"ratio": 20}, {"ratio": float("nan")}, {"words": 5, "ratio": 0.1}]
)
def test_bad_budgets(ferry, budget):
    with pytest.raises(InputError):
        ferry.summary(**budget)


@given(documents(forests=True), st.integers(0, 30), st.floats(0, 1))
def test_never_over_budget_and_made_of_the_text(doc, words, ratio):
    assert doc.summary(ratio=ratio).words <= ratio * count_words(doc.text) + 1e-6
    summary = doc.summary(words=words)
    assert summary.words <= words
    assert summary.edus == sorted(set(summary.edus))
    assert len(summary.salience) == len(doc.edus)
    assert summary.splitlines() == [line.text for line in summary.lines]
    starts = [span.start for line in summary.lines for span in line.spans]
    assert starts == sorted(set(starts))
    assert all(span.text == span.text.strip() != "" for line in summary.lines for span in line.spans)


def test_a_repeated_sentence_is_given_once(flat):
    doc = flat("[Mind the deep gap.] [Trains run late.] [Mind the deep gap.]")
    assert doc.summary(ratio=1) == "Mind the deep gap.\nTrains run late."


@pytest.mark.parametrize("awkward", ["He mended the harbour wall.", "«Storms broke the harbour wall."])
def test_a_nameless_he_or_half_a_quotation_gives_way(flat, awkward):
    doc = flat(f"[{awkward}] [Boats use the harbour wall.]")
    assert doc.summary(words=5) == "Boats use the harbour wall."
