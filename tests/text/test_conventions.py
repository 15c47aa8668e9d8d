"""What differs by language: where units start, words, wraps and the layout of plain text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from languages import TEXTS
from rich.cells import cell_len

from rhetora.text.layout import find_layout
from rhetora.text.outline import heading_paths
from rhetora.text.starts import nearest_start
from rhetora.text.typeset import one_line, wrap
from rhetora.text.view import View
from rhetora.text.words import word_ranges
from rhetora.uses.words import count_words


def view(text, language):
    layout = find_layout(text)
    layout.languages = [language] * len(layout.paragraphs)
    return View(text, layout)


def kinds(text):
    return [paragraph.kind for paragraph in find_layout(text).paragraphs]


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("zh", "他|说：|“我|不|去。”|她|笑|了|（很|轻）。|“好！”"),
        ("zh", '他|说:|"我|不|去。"|她|用|Python|写|了|3.5|天'),
        ("zh", "读|《书》，|走|了……|好"),
        ("de", "„Wir |bleiben“, |sagte |Dr. Roth. |»Gut«, |rief |er |auf |S. 4."),
        ("fr", "Il |dit : |« Restons ! » |M. Roux |l’écoute."),
        ("es", "—¿Vienes? |—dijo |ella. |¡Qué |bien!"),
        ("ru", "— Да, |— сказал |он. |«Нет»."),
        ("fa", "گفت: |«بمان،|نرو؛|چرا؟» |رفت"),
        ("en", "They |read |红楼梦 |to |Lee"),
        ("nl", "Zie |Mrs. |Het"),
        ("th", "See |Mr. Lee |on |p. 12"),
    ],
)
def test_where_units_may_start(language, marked):
    seen = view(marked.replace("|", ""), language)
    units = seen.units(seen.can_start.nonzero()[0])
    assert [unit.text for unit in units] == [piece.strip() for piece in marked.split("|")]


def test_the_nearest_start_is_never_in_another_word():
    seen = view("Il dit : « Restons ici »", "fr")
    assert nearest_start(seen.text, seen.can_start, seen.text.index("R")) == seen.text.index("«")
    assert nearest_start(seen.text, seen.can_start, seen.text.index("tons")) is None


def test_a_chinese_word_is_a_character_or_a_latin_word_or_a_number():
    text = "他说：“用Python 3.11（新版）。”"
    words = [text[start:end] for start, end in word_ranges(text, 0, len(text))]
    assert words == ["他", "说：", "“用", "Python", "3.11", "（新", "版）。”"]
    assert count_words(text) == 7


@given(st.sampled_from(sorted(TEXTS.keys() - {"th"})), st.integers(30, 80))
def test_a_wrapped_paragraph_reads_as_it_did(language, width):
    text = TEXTS[language] * 3 if language == "zh" else " ".join([TEXTS[language]] * 3)
    lines = wrap(text, width, cell_len)
    assert max(map(cell_len, lines)) <= width
    assert not any(line[0] in "，。" for line in lines)
    assert view("\n".join(lines), language).text == view(text, language).text
    assert one_line("\n".join(lines)) == text


@pytest.mark.parametrize(
    ("language", "wrapped", "read"),
    [
        ("de", "die Zusammen-\narbeit", "die Zusammenarbeit"),
        ("de", "der Ein-\nund Ausgang", "der Ein- und Ausgang"),
        ("de", "die EU-\nKommission", "die EU-Kommission"),
        ("fr", "que dit-\nil du gouver-\nnement", "que dit-il du gouvernement"),
        ("ru", "кто-\nто усилил-\nся", "кто-то усилился"),
        ("en", "a well-\nknown case", "a well-known case"),
        ("zh", "他们在去年夏天，用了3天和整整\n20个小时", "他们在去年夏天，用了3天和整整20个小时"),
    ],
)
def test_what_a_line_break_stands_for(language, wrapped, read):
    assert view(wrapped, language).text == read


def test_a_chinese_notice_has_sections_and_lists():
    lines = [
        ("关于港口管理的通知", "heading"),
        ("一、总体要求", "heading"),
        ("　　为了保障航运安全，各港口必须加强管理。", "text"),
        ("（一）基本原则", "heading"),
        ("　　坚持安全第一，预防为主。各单位应当做到：", "text"),
        ("1、每日检查设备；", "item"),
        ("2、及时上报情况。", "item"),
        ("二、保障措施", "heading"),
        ("　　各地要加大投入，并且定期开展以下工作：", "text"),
        ("（一）准备物资", "item"),
        ("（二）培训人员。", "item"),
        ("三、四月份风浪最大，各地尤其需要注意。", "text"),
    ]
    text = "\n".join(line for line, _ in lines[:-1]) + "\n\n完。\n\n" + lines[-1][0]
    assert kinds(text) == [kind for _, kind in lines[:-1]] + ["text", "text"]
    headings = [each for each in find_layout(text).paragraphs if each.kind == "heading"]
    assert [each.text for each in heading_paths(headings)[2]] == ["一、总体要求", "（一）基本原则"]


def test_a_chinese_law_has_chapters_over_its_articles():
    text = "第一章 总则\n第一条 为了规范管理，制定本办法。\n"
    text += "第二条 本办法适用于所有港口。\n第二章 附则\n第三条 即日施行。"
    assert kinds(text) == ["heading", "text", "text", "heading", "text"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Geschichte der Stadt\n{TEXTS['de'][:67]}\n{TEXTS['de'][68:130]}", ["heading", "text"]),
        (f"Die Preise steigen an\n\n{TEXTS['de']}", ["heading", "text"]),
        (f"Die Preise steigen, weil der\n\n{TEXTS['de']}", ["text", "text"]),
        (f"¿Por qué no salió?\n\n{TEXTS['es']}", ["text", "text"]),
        (f"چرا کشتی نرفت؟\n\n{TEXTS['fa']}", ["text", "text"]),
        (f"Il a dit : « Restons ici. »\n\n{TEXTS['fr']}", ["text", "text"]),
        ("Нужно сделать так:\nа) проверить двигатель;\nб) сообщить капитану.", ["text", "item", "item"]),
        ("کارها عبارتند از:\n۱- بررسی موتور\n۲- اطلاع به ناخدا", ["text", "item", "item"]),
        ("الف) مورد اول\nب) مورد دوم", ["item", "item"]),
    ],
)
def test_headings_and_lists(text, expected):
    assert kinds(text) == expected
