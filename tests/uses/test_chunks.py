import uuid
from itertools import pairwise

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st
from strategies import documents
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from rhetora import Document, InputError
from rhetora.uses.tokens import TokenCounter
from rhetora.uses.words import count_words

LENGTHS = {
    "words": count_words,
    "chars": len,
    "with special tokens": lambda text: len(text.encode()) // 4 + 2,
    "growing faster than the text": lambda text: len(text) ** 2 // 40,
    "growing slower than the text": lambda text: len(set(text)),
}


def texts(chunks):
    return [chunk.text for chunk in chunks]


def assert_covers(doc, chunks):
    assert all(a.end <= b.start for a, b in pairwise(chunks))
    assert "".join("".join(texts(chunks)).split()) == "".join(doc.text.split())
    assert all(chunk.text == chunk.text.strip() != "" for chunk in chunks)


@pytest.fixture
def manual(build):
    return build(
        "[# Pump]\n\n[The pump is quiet.]\n\n[## Cleaning]\n\n[The filter,] {a mesh,} {needs a rinse.} "
        "[Dust blocks it in a week or two.]\n\n```\nrinse --all\n\nif wet:\n    dry\n```\n\n"
        "| a | b |\n|---|---|\n| 1 | 2 |\n\n[## Repair]\n\n[Call us.]\n",
        (0, 1, 9, "SN", "organization-heading"),
        (1, 2, 9, "NS", "elaboration-additional"),
        (2, 7, 9, "NN", "joint-list"),
        (2, 3, 7, "SN", "organization-heading"),
        (3, 6, 7, "NS", "explanation-justify"),
        (3, 5, 6, "NN", "same-unit"),
        (3, 4, 5, "NS", "elaboration-attribute"),
        (7, 8, 9, "SN", "organization-heading"),
    )


def test_the_tree_decides_where_to_cut(build):
    marked = "[One two.] [Three four.] [Five six.] [Seven eight.] [Nine ten.]"
    pairs = [(0, 1, 2, "NS", "cause"), (3, 4, 5, "NS", "cause")]
    early = build(marked, *pairs, (2, 3, 5, "SN", "cause"), (0, 2, 5, "NN", "joint"))
    late = build(marked, *pairs, (0, 2, 3, "NS", "cause"), (0, 3, 5, "NN", "joint"))
    assert [chunk.edus for chunk in early.chunks(8)] == [(0, 2), (2, 5)]
    assert [chunk.edus for chunk in late.chunks(8)] == [(0, 3), (3, 5)]


def test_a_text_that_fits_is_one_chunk(ferry):
    assert texts(ferry.chunks(20)) == texts(ferry.chunks(len(ferry.text), length="chars")) == [ferry.text]


def test_code_and_tables_are_covered_and_kept_whole_when_they_fit(manual):
    chunks = manual.chunks(12)
    assert_covers(manual, chunks)
    assert len(manual.non_prose) == 2
    assert all(any(block.text in chunk.text for chunk in chunks) for block in manual.non_prose)
    assert not any(chunk.text.endswith(("Pump", "Cleaning", "Repair")) for chunk in chunks)


def test_a_long_code_block_is_cut_between_lines(build):
    doc = build("```\nfirst = 1\nsecond = 2\n\nif first:\n    print(second)\n```")
    assert texts(doc.chunks(40, length="chars")) == [
        "```\nfirst = 1\nsecond = 2",
        "if first:\n    print(second)\n```",
    ]


def test_text_that_given_units_leave_out_is_covered(build):
    doc = build("\ufeffNote: [it rained] and so [we left] early", (0, 1, 2, "SN", "cause"))
    assert " ".join(texts(doc.chunks(2))) == doc.text[1:]


def test_context_has_the_headings_and_not_the_nucleus(manual):
    chunk = next(chunk for chunk in manual.chunks(18, context=True) if chunk.text.startswith(("Dust", "```")))
    assert [heading.text for heading in chunk.headings] == ["# Pump", "## Cleaning"]
    last = manual.chunks(18, context=True)[-1]
    assert (last.context, last.nucleus.text) == ("# Pump", "The pump is quiet.")
    assert last.text_with_context == f"{last.context}\n\n{last.text}"
    assert all(chunk.context == "" for chunk in manual.chunks(18))


def test_the_nucleus_of_an_interrupted_unit_has_both_parts(build):
    doc = build(
        "[The filter,] {a mesh of fine steel wire,} {clogs.} [Dust blocks it in a week.]",
        (0, 1, 2, "NS", "elaboration-attribute"),
        (0, 2, 3, "NN", "same-unit"),
        (0, 3, 4, "NS", "explanation-justify"),
    )
    assert [chunk.nucleus.text for chunk in doc.chunks(10, context=True)] == ["", "The filter, … clogs."]


def test_a_table_that_is_cut_carries_its_header_row(flat):
    header = "| port | leaves |"
    rows = "".join(f"| Pier{number} | {number}:00 |\n" for number in range(12))
    first, *others = flat(f"[# Ferries]\n\n{header}\n|---|---|\n{rows}\n[Book early.]").chunks(
        30, context=True
    )
    assert header in first.text and first.context == ""
    assert {chunk.context for chunk in others if chunk.text.startswith("|")} == {f"# Ferries\n{header}"}


def test_a_caption_or_an_underline_is_no_context(flat):
    doc = flat(
        "[Results]\n-------\n\n[Prices rose in May.]\n\n"
        "[Figure 2 Prices]\n\n[Rents fell.] [Wages stood still all year long.]"
    )
    assert len(doc.headings) == 2
    assert doc.chunks(8, context=True)[-1].context == "Results"


def test_a_wikis_headings_nest(flat):
    doc = flat(
        "[= Rays =]\n[== Diet ==]\n[Rays eat worms.]\n"
        "[== Tail ==]\n[The tail is short.] [Two spines stand on top of the tail.]"
    )
    assert doc.chunks(16, context=True)[-1].context == "= Rays =\n== Tail =="


@pytest.mark.parametrize(
    "block",
    [
        "```sh\nbackup --now\n```",
        "| a | b |\n|---|---|\n| 1 | 2 |",
        "[- One key.]\n[- One lock.]",
        "$$\na + b\n$$",
    ],
)
@pytest.mark.parametrize("lead_in", ["The steps are:", "你需要："])
def test_a_lead_in_stays_with_its_block(flat, lead_in, block):
    doc = flat(
        f"[# Use]\n\n[The job runs every night and keeps seven copies.] [Old copies go.] "
        f"[{lead_in}]\n\n{block}"
    )
    first, second = doc.chunks(count_words(doc.text) - 1)
    assert first.text.endswith("Old copies go.") and second.text.startswith(lead_in)


def test_an_inline_formula_stays_whole(build):
    assert texts(build("[we find that $a, b + c = d$ holds]").chunks(7)) == [
        "we find that",
        "$a, b + c = d$ holds",
    ]


def test_overlap_is_whole_sentences_within_a_section(flat):
    doc = flat(
        "[# A]\n\n[One two.] [Three four.] [Five six.] [Seven eight.]\n\n[# B]\n\n[Nine ten.] [Ten more.]"
    )
    chunks = doc.chunks(6, overlap=1)
    assert texts(chunks) == [
        "# A\n\nOne two. Three four.",
        "Three four. Five six. Seven eight.",
        "# B\n\nNine ten. Ten more.",
    ]
    assert [chunk.text[: chunk.overlap] for chunk in chunks] == ["", "Three four.", ""]
    assert not any(chunk.overlap for chunk in doc.chunks(6, overlap=1, max_overlap=1))


def test_ids_are_unique_and_the_same_on_every_run(flat):
    one, other_file, longer = (flat("[Go on.] [Go on.]" + more) for more in ("", "", " [Stop.]"))
    other_file.source = "other.txt"
    ids = [chunk.id for doc in (one, other_file, longer) for chunk in doc.chunks(2)]
    assert len(set(map(uuid.UUID, ids))) == 7
    assert [chunk.id for chunk in flat("[Go on.] [Go on.]").chunks(2)] == ids[:2]


def test_a_chunk_says_its_file_and_pages(paged):
    rows = [chunk.to_dict() for chunk in paged.chunks(9)]
    assert [(row["file"], row["page"]) for row in rows] == [
        ("ferry.pdf", 1),
        ("ferry.pdf", 1),
        ("ferry.pdf", 2),
    ]
    assert str(paged.chunks()[0].place) == "pp. 1-2"


def test_default_sizes(deep):
    assert 150 < max(chunk.size for chunk in deep.chunks()) <= 200
    assert 900 < max(chunk.size for chunk in deep.chunks(length="chars")) <= 1200


def test_a_unit_over_the_cap_is_cut_after_punctuation(build):
    assert texts(build("[one two, three four five]").chunks(4)) == ["one two,", "three four five"]


@pytest.mark.parametrize("cap", [3, 4, 5, 9, 30])
def test_thai_is_never_cut_inside_a_cluster(thai, cap):
    chunks = thai.chunks(cap, length="chars")
    assert_covers(thai, chunks)
    assert {chunk.start for chunk in chunks} <= {
        cluster.start() for cluster in regex.finditer(r"\X", thai.text)
    }
    assert max(len(chunk.text) for chunk in chunks) <= cap


def test_thai_caps_count_thai_words(thai):
    assert texts(thai.chunks(12)) == thai.text.split(" ", 1)


def test_a_thai_unit_that_has_more_words_out_of_its_context_stays_under_the_cap(build):
    doc = build("[กรุงเทพมหานค]{รน่าอยู่}", (0, 1, 2, "NS", "cause"))
    assert count_words(doc.edus[0].text) > 2
    assert all(count_words(chunk.text) <= 2 for chunk in doc.chunks(2))


def test_a_cap_below_one_cluster_is_refused(build):
    with pytest.raises(InputError, match="over the cap of 2"):
        build("[น้ำ]").chunks(2, length="chars")


def test_a_tokenizer_file_counts_special_tokens_and_ignores_truncation(ferry, tmp_path):
    tokenizer = Tokenizer(models.WordLevel({"?": 0, "<s>": 1}, unk_token="?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.TemplateProcessing(single="<s> $A", special_tokens=[("<s>", 1)])
    tokenizer.enable_truncation(4)
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    assert [chunk.size for chunk in ferry.chunks(14, length=TokenCounter(tmp_path))] == [14, 12]


def test_the_length_function_reads_the_text_about_twice(deep):
    read = []
    chunks = deep.chunks(2000, length=lambda text: read.append(len(text)) or len(text.split()) + 2)
    assert_covers(deep, chunks)
    assert sum(read) < 2.1 * len(deep.text)


def test_deep_trees_with_context(deep):
    assert_covers(deep, deep.chunks(50, context=True))


def test_empty():
    assert Document("").chunks(5) == Document(" \r\n\u00a0").chunks(5, context=True) == []


@pytest.mark.parametrize(("cap", "length"), [(0, "words"), (5, "tokens"), (5, str.split), (None, len)])
def test_bad_options(ferry, cap, length):
    with pytest.raises(InputError):
        ferry.chunks(cap, length=length)


@given(documents(forests=True), st.integers(4, 40), st.sampled_from(list(LENGTHS)), st.booleans())
def test_chunks_cover_the_text_under_the_cap(doc, cap, name, context):
    length = LENGTHS[name]
    chunks = doc.chunks(cap, length=name if name in ("words", "chars") else length, context=context)
    assert_covers(doc, chunks)
    assert all(chunk.size == length(chunk.text_with_context) <= cap for chunk in chunks)
    for index, edu in enumerate(doc.edus):
        touching = [chunk for chunk in chunks if chunk.start < edu.end and edu.start < chunk.end]
        assert len(touching) == 1 or length(edu.text) > cap
        assert touching == [chunk for chunk in chunks if index in range(*chunk.edus)]


@given(documents(), st.integers(4, 40), st.sampled_from(list(LENGTHS)), st.booleans(), st.integers(1, 3))
def test_overlapping_chunks_stay_under_the_cap_and_lose_nothing(doc, cap, name, context, overlap):
    chunks = doc.chunks(cap, length=LENGTHS[name], context=context, overlap=overlap)
    assert all(chunk.size == LENGTHS[name](chunk.text_with_context) <= cap for chunk in chunks)
    assert "".join("".join(chunk.text[chunk.overlap :] for chunk in chunks).split()) == "".join(
        doc.text.split()
    )
    for before, chunk in pairwise(chunks):
        assert before.start < chunk.start and before.end < chunk.end
        if chunk.overlap:
            assert chunk.start + chunk.overlap == before.end
            assert chunk.start in {sentence.start for sentence in doc.sentences}
            assert sum(chunk.start <= sentence.start < before.end for sentence in doc.sentences) <= overlap
