import re
from dataclasses import replace

import numpy as np
import pytest
from tokenizers import Tokenizer

from rhetora.neural.outline import CLAUSE, PARAGRAPH, SENTENCE
from rhetora.text.view import View
from rhetora.training.targets import habits
from rhetora.training.targets.causes import CauseTargets
from rhetora.training.targets.examples import RelationTargets, TrainingExample
from rhetora.training.targets.variants import edited, variant

# ¶ ends a paragraph, ‖ a sentence and | a clause.
TEXTS = {
    "en": "Harbour news¶We stayed in |as soon as it rained. ‖Nobody rang! ‖It was dull, |so we read.¶"
    'Tea came. ‖Ann said "no." ‖The fog lifted.',
    "tokenised": "Es regnete , |so dass wir blieben . ‖Niemand kam . ‖Wir lasen .¶Dann kam Tee .",
    "zh": "下雨了，|所以我们没出门。‖没有人来。¶后来天晴了。",
    "th": "ฝนตกหนัก |เราจึงอยู่บ้าน ‖ไม่มีใครมาเลย‖เธอจะมาไหม¶ฟ้าเปิดแล้ว",
}
ADDED = re.compile(r"\[.*?\]|[⁰¹²³⁴-⁹]|^\W*(?:\d+|[a-hA-H]|[iv]+)[.)]+ ")


def example_of(marked):
    parts = re.split("([¶‖|])", marked)
    text, edus = "", []
    for words, mark in zip(parts[::2], [*parts[1::2], ""], strict=True):
        edus.append((len(text), len(text) + len(words.rstrip())))
        text += words + "\n" * (mark == "¶")
    kinds = [PARAGRAPH, *({"¶": PARAGRAPH, "‖": SENTENCE, "|": CLAUSE}[mark] for mark in parts[1::2])]
    found = re.finditer("as soon as|so dass|所以|จึง|Nobody|Tea|Harbour", text)
    connectives = np.array([[match.span(), (0, 0)] for match in found])
    none = np.zeros(0)
    causes = CauseTargets(np.zeros(1, int), np.ones(1), np.array([[connectives[0, 0], edus[1], edus[2]]]))
    relations = RelationTargets(none, connectives, none, none, none, none, none)
    unsure, lines = np.zeros(len(edus), bool), np.zeros(0, np.intp)
    return TrainingExample(
        text,
        np.array(edus),
        np.array(kinds),
        unsure,
        none,
        none,
        none,
        none,
        relations,
        True,
        True,
        lines,
        causes,
    )


def pieces(example, spans):
    return [example.text[start:end] for start, end in spans.reshape(-1, 2)]


def words(example, spans):
    return [re.sub(r"\W", "", ADDED.sub("", piece)) for piece in pieces(example, spans)]


def draws(edit, example, count=200):
    return [edit(example, np.random.default_rng(seed)) for seed in range(count)]


@pytest.mark.parametrize("language", TEXTS)
def test_targets_keep_their_words(language):
    example = example_of(TEXTS[language])
    for each in draws(edited, example, 400):
        assert words(each, each.edus) == words(example, example.edus)
        assert words(each, each.causes.spans) == words(example, example.causes.spans)
        assert pieces(each, each.relations.connectives) == pieces(example, example.relations.connectives)
        assert "".join("".join(pieces(each, each.edus)).split()) == "".join(each.text.split())
        assert [each.text[start - 1] for start in each.lines] == [" "] * len(each.lines)
        opens = [start == 0 or each.text[start - 1] == "\n" for start in each.edus[:, 0]]
        assert opens == (each.kinds == PARAGRAPH).tolist()
    assert example.kinds.tolist() == example_of(TEXTS[language]).kinds.tolist()


@pytest.mark.parametrize("language", TEXTS)
def test_a_view_spells_the_text_alike_and_allows_its_starts(language):
    for each in draws(edited, example_of(TEXTS[language])):
        view = View(each.text.replace("\n", "\n\n"))
        assert view.text == each.text
        assert view.can_start[each.edus[:, 0]].all(), each.text


@pytest.mark.parametrize(
    ("habit", "language", "piece"),
    [
        (habits.without_spaces, "en", "rained.Nobody"),
        (habits.without_spaces, "tokenised", "kam.Wir"),
        (habits.with_notes, "en", "rained.[citation needed] Nobody"),
        (habits.sentence_lines, "en", "rained Nobody"),
        (habits.inline_lists, "en", "1) We stayed in as soon as it rained 2) Nobody"),
        (habits.joined_paragraphs, "en", "news We"),
        (habits.with_thai_stops, "th", "บ้าน.ไม่มี"),
        (habits.with_thai_stops, "th", "เลย. เธอจะมาไหม?"),
    ],
)
def test_each_habit_shows(habit, language, piece):
    assert any(piece in each.text for each in draws(habit, example_of(TEXTS[language])))


def test_ragged_lines_start_no_sentence():
    example = example_of(TEXTS["en"])
    lines = np.concatenate([each.lines for each in draws(habits.ragged_lines, example)])
    assert len(lines) and not np.isin(lines, example.edus[example.kinds >= SENTENCE, 0]).any()


def test_unsure_sentence_starts_are_left_alone():
    example = example_of(TEXTS["th"])
    example.unsure = example.kinds != PARAGRAPH
    assert all("บ้าน ไม่มีใครมาเลยเธอ" in each.text for each in draws(edited, example))


def test_a_model_without_lines_is_given_none():
    assert all(each.lines is None for each in draws(edited, replace(example_of(TEXTS["en"]), lines=None)))


def test_every_variant_has_the_sentences_of_the_example(encoder):
    tokenizer, example = Tokenizer.from_file(f"{encoder}/tokenizer.json"), example_of(TEXTS["en"])
    for item in draws(lambda each, random: variant(each, tokenizer, random), example):
        assert item.boundaries[:, 2].sum() == (example.kinds >= SENTENCE).sum()
