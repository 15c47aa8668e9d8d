import pickle
import shutil
import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from rhetora import InputError, ModelError, Parser
from rhetora.core.files import read_text
from rhetora.core.record import from_record, to_record
from rhetora.thai.clustering import CLUSTERINGS
from rhetora.thai.grammar import EDU, WORD_CLASSES
from rhetora.thai.hmm import Hmm
from rhetora.thai.markers import MARKERS
from rhetora.thai.pipeline import ThaiPipeline
from rhetora.thai.vocabulary import SHIPPED

PLAIN = ["ชาวสวนรดน้ำต้นลำไยทุกเช้า", "เพราะอากาศร้อนมาก", "แต่ถ้าฝนตกหนัก", "เขาจะทำงานอยู่ในบ้าน"]
BUT_IF = ["ศาลได้มีคำสั่งให้แยกสินสมรส", "แต่ถ้าภริยาหรือสามีคัดค้าน", "ศาลจะสั่งยกเลิกการแยกได้"]


def texts(spans):
    return [span.text for span in spans]


def labels(document):
    return sorted(split[:5] for split in document.tree.splits())


def analysis(document):
    return labels(document), [(each.sense, each.confidence) for each in document.relations]


def test_the_plain_case(parser, cases):
    document = parser.parse(read_text(cases / "th_plain.txt"))
    assert texts(document.edus) == PLAIN
    assert labels(document) == [
        (0, 1, 2, "NS", "causal-cause"),
        (0, 2, 4, "NN", "adversative-contrast"),
        (2, 3, 4, "SN", "contingency-condition"),
    ]
    assert [each.connective.text for each in document.relations] == ["เพราะ", "แต่", "ถ้า"]
    condition = document.relations[2]
    assert (condition.sense, condition.arg1.text, condition.arg2.text) == (
        "Contingency.Condition.Arg2-as-cond",
        PLAIN[3],
        "ฝนตกหนัก",
    )


@pytest.mark.parametrize("name", ["th_decomposed_sara_am", "th_hard_wrapped", "th_tis620"])
def test_other_spellings_have_the_same_analysis(parser, cases, name):
    assert analysis(parser.parse(read_text(cases / f"{name}.txt"))) == analysis(parser.parse(" ".join(PLAIN)))


def test_zero_width_spaces_and_reordered_marks_change_nothing(parser):
    text = " ".join(PLAIN) + " เพราะที่นี่แห้ง"
    typed = text.replace("ฝน", "\u200bฝน\u200b").replace("ี่", "่ี")
    assert analysis(parser.parse(typed)) == analysis(parser.parse(text))


@pytest.mark.parametrize(
    ("name", "openings"),
    [
        ("th_one_word", []),
        ("th_one_edu", []),
        ("th_no_spaces", ["เพราะ", "แต่", "เขา"]),
        ("th_elongated", ["แต่"]),
    ],
)
def test_where_the_cases_are_cut(parser, cases, name, openings):
    later = texts(parser.parse(read_text(cases / f"{name}.txt")).edus[1:])
    assert all(map(str.startswith, later, openings, strict=True))


@pytest.mark.parametrize("name", ["th", "th-paper"])
def test_dates_measures_and_repeated_words_are_not_cut(cases, name):
    edus = texts(Parser(name).parse(read_text(cases / "th_numerals_abbreviations.txt")).edus)
    for whole in "กรุงเทพฯ เปิด", "๑๕ ม.ค. พ.ศ. ๒๕๖๐", "๐๘.๓๐ น.", "เด็ก ๆ", "๑๒.๕๐ บาท":
        assert any(whole in edu for edu in edus), whole
    assert edus[-1].startswith("เพราะ")


@pytest.mark.parametrize("name", ["th", "th-hmm", "th-paper", *(f"th-paper-{name}" for name in CLUSTERINGS)])
def test_but_if_of_section_2_4(name):
    document = Parser(name).parse(edus=BUT_IF)
    assert labels(document) == [
        (0, 1, 3, "NN", "adversative-contrast"),
        (1, 2, 3, "SN", "contingency-condition"),
    ]


def test_a_main_clause_may_have_a_fronted_clause_of_its_own(parser):
    document = parser.parse(edus=["เมื่อครบกำหนดแล้ว", "ถ้าลูกหนี้ไม่ชำระเงิน", "เจ้าหนี้จะฟ้องศาล"])
    assert labels(document) == [
        (0, 1, 3, "SN", "context-circumstance"),
        (1, 2, 3, "SN", "contingency-condition"),
    ]


def test_the_papers_segmenter_cuts_at_markers():
    document = Parser("th-paper").parse(" ".join(PLAIN))
    assert texts(document.edus)[:2] == PLAIN[:2]
    assert document.model == "th-2+hmm+no-binding"


def test_a_marked_label_is_surer_than_a_guess(parser):
    marked, guessed = (
        parser.parse(edus=["ถนนลื่น", each]).tree[1].confidence for each in ("เพราะฝนตก", "ฝนตก")
    )
    assert guessed < 0.6 <= marked


def test_a_connective_between_nouns_is_no_relation(parser):
    assert not parser.parse("พ่อและแม่ซื้อข้าวหรือขนมปัง").relations


def test_a_preverbal_connective_lies_inside_its_argument(parser):
    (relation,) = parser.parse(edus=["ถนนลื่นมาก", "เราจึงขับช้า"]).relations
    assert (relation.sense, texts(relation.arg2)) == ("Contingency.Cause.Result", ["เรา", "ขับช้า"])


def test_both_words_of_a_pair_have_its_sense(parser):
    relations = parser.parse("หากมีเวลา เราก็จะไปเยี่ยมยาย").relations
    assert [(each.connective.text, each.sense) for each in relations] == [
        (word, MARKERS["หาก"].sense) for word in ("หาก", "ก็")
    ]


def test_sentences_without_a_connective_get_an_implicit_relation(parser):
    sentences = ["ร้านปิดแล้ว", "ลูกค้ากลับบ้าน"]
    document = parser.parse(sentences=sentences)
    (relation,) = document.relations
    assert texts(document.sentences) == sentences == [relation.arg1.text, relation.arg2.text]
    assert (relation.type, relation.sense) == ("implicit", next(iter(parser.classify(*sentences))))


def test_classify_gives_probabilities(parser):
    chances = list(parser.classify("ฝนตก", "ถนนลื่น").values())
    assert chances == sorted(chances, reverse=True) and sum(chances) == pytest.approx(1)


def test_given_relations_only_gain_senses(parser):
    spans = {"arg1": [[0, 7]], "arg2": [[13, 17]]}
    record = {
        "text": "ถนนลื่น เพราะฝนตก",
        "relations": [
            {"type": "implicit", "connective": [], **spans},
            {"type": "explicit", "connective": [[8, 13]], **spans},
            {"type": "explicit", "connective": [[8, 13]], "sense": "Temporal.Synchronous", **spans},
        ],
    }
    guessed, looked_up, kept = parser.parse(record).relations
    assert guessed.sense and guessed.arg2.text == "ฝนตก"
    assert (looked_up.sense, kept.sense) == ("Contingency.Cause.Reason", "Temporal.Synchronous")


def test_sections_headings_and_lists_are_subtrees(parser):
    text = (
        "หมวด 1\n\nมาตรา 1\n\nผู้เช่าต้องชำระค่าเช่าทุกเดือนภายในกำหนดเวลาของสัญญา\n\n"
        "(1) ค่าน้ำ\n\n(2) ค่าไฟ\n\n(3) ค่าส่วนกลาง\n\n"
        "มาตรา 2 ถ้าผู้เช่าผิดนัด ผู้ให้เช่าบอกเลิกสัญญาได้\n\nการบอกเลิกต้องทำเป็นหนังสือและลงลายมือชื่อทั้งสองฝ่าย"
    )
    document = parser.parse(text)
    nodes = {node.text: node for node in document.tree}
    first, second = text.index("มาตรา 1"), text.index("มาตรา 2")
    assert text[second:] in nodes
    assert nodes[text[first:second].strip()].children[0].relation == "organization-heading"
    items = nodes[text[text.index("(1)") : second].strip()].children
    assert [(each.role, each.relation) for each in items] == [("nucleus", "joint-list")] * 3
    assert (document.tree[1].text, document.tree[1].relation) == ("หมวด 1", "organization-heading")


PIECES = [
    *MARKERS,
    *["ฝน", "ตก", "เขา", "กิน", "น้ำ", " ", " "] * 25,
    *'ำ่ิเๆฯ."(๑1a\n\u200b😀#*`-',
    "\n\n",
    "\n- ",
    "มาตรา 1",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


@pytest.mark.parametrize("name", ["th", "th-paper-ward"])
@given(TEXTS)
def test_any_text_gets_a_sound_document(name, text):
    document = Parser(name, lang="th").parse(text)
    covered = sorted([*document.edus, *document.non_prose], key=lambda span: span.start)
    assert regex.sub(r"[\s\u200b]", "", "".join(texts(covered))) == regex.sub(r"[\s\u200b]", "", text)
    for before, edu in pairwise(document.edus):
        assert (
            before.end < edu.start
            or not regex.match(r"[\p{M}ำ]", edu.text)
            or text[edu.start - 1] in "\u200b*`"
        )
    assert not document.edus or len(document.tree.leaves) == len(document.edus)
    assert from_record(to_record(document), "parse") == document


@given(TEXTS, st.data())
def test_any_given_edus_are_kept(parser, text, data):
    text = f"ฝน{text}ตก"
    edges = sorted({0, len(text), *data.draw(st.lists(st.integers(0, len(text)), max_size=6))})
    edus = []
    for start, end in pairwise(edges):
        piece = text[start:end]
        if piece.strip("\n \u200b"):
            first = end - len(piece.lstrip("\n \u200b"))
            edus.append((first, start + len(piece.rstrip("\n \u200b"))))
    document = parser.parse({"text": text, "edus": edus})
    assert [(edu.start, edu.end) for edu in document.edus] == edus
    assert from_record(to_record(document), "parse") == document


def test_a_format_1_edu_model_keeps_its_paths(tmp_path):
    """It has 19 states, and its symbols have no word classes."""
    folder = shutil.copytree(SHIPPED, tmp_path / "model")
    random = np.random.default_rng(0)
    transitions, emissions = random.random((19, 19), np.float32), random.random((19, 47), np.float32)
    emissions[0], emissions[:, 0], emissions[0, 0] = 0, 0, 1
    with np.load(folder / "weights.npz") as stored:
        arrays = {**stored, "edu_transitions": transitions, "edu_emissions": emissions}
    np.savez(folder / "weights.npz", **arrays)
    symbols, classes = random.integers(1, 47, 500), random.integers(0, len(WORD_CLASSES), 500)
    opens = np.arange(500) % 50 == 0
    path = ThaiPipeline(folder).model.edu_hmm.decode(symbols + 46 * classes, opens)
    assert list(path) == list(Hmm(EDU, transitions, emissions).decode(symbols, opens))


def test_a_pipeline_pickles_without_its_model():
    pipeline = ThaiPipeline(clustering="ward").load()
    stored = pickle.dumps(pipeline)
    assert len(stored) < 500 and repr(pickle.loads(stored)) == repr(pipeline) != repr(ThaiPipeline())


def test_wrong_choices_are_named():
    with pytest.raises(ModelError, match=r"wrong.*-ward"):
        ThaiPipeline("th-wrong")
    with pytest.raises(InputError, match=r"'upgma'.*average"):
        ThaiPipeline(clustering="upgma")


@pytest.mark.parametrize("file", ["config.json", "vocabulary.json.gz", "weights.npz"])
def test_a_damaged_model_is_refused(tmp_path, file):
    folder = shutil.copytree(SHIPPED, tmp_path / "model")
    (folder / file).write_bytes((folder / file).read_bytes()[:30])
    with pytest.raises(ModelError, match=f"{file}: is damaged"):
        ThaiPipeline(folder).load()


def test_parsing_loads_no_training_library_and_leaves_the_home_folder_empty(tmp_path):
    code = (
        "import sys, rhetora; rhetora.parse('\\u0e1d\\u0e19\\u0e15\\u0e01');"
        "print(*{'sklearn', 'scipy', 'torch'} & set(sys.modules))"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], env={"HOME": str(tmp_path)}, capture_output=True, check=True
    )
    assert not done.stdout.strip() and not list(tmp_path.iterdir())


def test_a_guessed_sense_is_never_near_certain(parser):
    chances = parser.classify("รัฐบาลส่งเสริมการค้า", "สนับสนุนการลงทุน").values()
    assert min(chances) > 0.07 and max(chances) < 0.58
