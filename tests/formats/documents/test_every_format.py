import json
import random
import subprocess
import sys
from contextlib import suppress

import pytest

import rhetora
from benchmarks.document_files import WRITERS, Design, pdf, srt, zipped
from rhetora.core.errors import on_warning
from rhetora.formats import dumps, loads

SENTENCE = "the ferry stayed in port because wind rose and nobody could leave before morning <b> & harbour"
WORDS = SENTENCE.split()
LAID_OUT = sorted(set(WRITERS) - {"srt"})


def sample(seed, sections=4):
    chance = random.Random(seed)

    def sentence():
        return "The " + " ".join(chance.choices(WORDS, k=chance.randint(6, 25))) + " today."

    text = [(1, "Harbour news")]
    for number in range(1, sections + 1):
        text.append((2, f"{number} Why the ferry stayed"))
        text += [(0, " ".join(sentence() for _ in range(chance.randint(1, 6)))) for _ in range(6)]
    return text


def outline(document):
    return [(paragraph.level, paragraph.text) for paragraph in document.paragraphs]


@pytest.mark.parametrize("name", ["news.{}", "stdin"])
@pytest.mark.parametrize("format", LAID_OUT)
def test_a_text_comes_back_from_each_format_by_name_or_by_content(format, name):
    text = sample(1)
    (document,) = loads(WRITERS[format](text), name=name.format(format))
    assert outline(document) == text


@pytest.mark.parametrize("seed", range(12))
def test_a_text_comes_back_from_pages_of_any_design(seed):
    chance = random.Random(seed)
    design = Design(
        columns=chance.randint(1, 3),
        font=chance.choice(["Times-Roman", "Helvetica", "Courier"]),
        size=chance.choice([8, 10, 12]),
        leading=chance.choice([1.15, 1.4, 2]),
        indent=chance.choice([1, 2]),
        space=chance.choice([0, 0.5]),
        heading_size=chance.choice([1, 1.2]),
        across=chance.random() < 0.4,
    )
    text = sample(seed, sections=6)
    (document,) = loads(pdf(text, design))
    assert outline(document) == text
    pages = [origin.place.page for origin in document.origins]
    assert pages == list(range(1, len(pages) + 1))


@pytest.mark.parametrize("format", WRITERS)
def test_a_damaged_file_is_read_or_refused_but_never_a_crash(format):
    chance, whole = random.Random(0), WRITERS[format](sample(2, sections=1))
    outcomes = 0
    for _ in range(25):
        data = bytearray(whole[: chance.choice([len(whole), chance.randrange(len(whole))])])
        for _ in range(chance.randint(0, 6) if data else 0):
            data[chance.randrange(len(data))] = chance.randrange(256)
        with suppress(rhetora.InputError), on_warning(lambda warning: None):
            outcomes += all(document.text for document in loads(bytes(data), format))
    assert outcomes < 25 or format in ("html", "eml", "srt")


def test_a_parse_keeps_the_layout_and_the_pages_and_so_does_its_record():
    document = rhetora.parse(next(loads(pdf(sample(3), Design(size=14)))))
    (stored,) = loads(dumps(document, "json"))
    assert outline(stored) == sample(3)
    assert stored.place(stored.edus[0].start, stored.edus[0].end).page == 1
    assert stored.place(stored.edus[-1].start, stored.edus[-1].end).page == len(stored.origins) > 1
    assert not any("Gazette" in edu.text for edu in stored.edus)


@pytest.mark.parametrize(
    "text",
    [
        "Well, we left.\nThen, it rained.\n",
        "Hello,world\n",
        "Note: we left early.\nIt rained.\n",
        "From: the desk of Ann\nTo: all staff\n\nWe left.\n",
        '<p align="center"><img src="a.png"></p>\n\n# Title\n\nWe left.\n',
        "1\n\nIt was 10:30 when we left.\n",
        "\tWe left early\n\tIt rained\n",
        "It cost 1,000 pounds\nand then 2,000 more\n",
        "Dear Ann,\nit cost 1,000 pounds, or so,\n",
        "Ann:\tWe left\nBob:\tWhy\n",
        "PK is a name.\n",
    ],
)
def test_prose_without_a_name_stays_prose(text):
    assert [document.text for document in loads(text)] == [text]


def test_subtitles_and_tables_are_told_by_content():
    assert next(loads(srt([(0, "We left.")]))).text == "We left.\n"
    for separator in ",;\t":
        assert next(loads(f"id{separator}text\n7{separator}We left.\n")).text == "We left."


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"{\\rtf1\\ansi We left.}", "RTF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Office"),
        (b"From ann@example.org Mon Jan  1 00:00:00 2024\nSubject: Hi\n\nWe left.", "mailbox"),
        (zipped({"notes.txt": "We left."}), "unpack it"),
    ],
)
def test_other_formats_are_not_taken_for_prose(data, cause, refusal):
    assert cause in refusal(data, "stdin")


def test_the_readers_libraries_load_only_when_used():
    script = (
        "import sys, json, rhetora.formats as f; list(f.loads('We left.')); print(json.dumps([*sys.modules]))"
    )
    loaded = json.loads(
        subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    )
    assert {"pypdfium2", "openpyxl", "pyarrow", "lxml"}.isdisjoint(loaded)
