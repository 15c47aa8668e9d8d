import subprocess
import sys

import pytest
from languages import TEXTS

from rhetora import LanguageError
from rhetora.core.files import read_text
from rhetora.store.catalogue import DEFAULT_MODELS
from rhetora.text.conventions import CONVENTIONS
from rhetora.text.language import detect, identify, is_thai, name_of
from rhetora.text.layout import find_layout

POLISH = "Prom został w porcie, ponieważ w nocy wiatr stał się zbyt silny, a fale były bardzo wysokie."


def languages(*paragraphs):
    text = "\n\n".join(paragraphs)
    return identify(text, find_layout(text))[1]


def test_cases(cases):
    for path in [*cases.glob("en_*.txt"), *cases.glob("th_*.txt"), *cases.glob("de_*.txt")]:
        assert detect(read_text(path)) == path.name[:2], path.name


def test_every_language_with_a_model_has_rules_and_a_name():
    assert DEFAULT_MODELS.keys() == CONVENTIONS.keys() == TEXTS.keys()
    assert all(name_of(code) != code for code in TEXTS)


@pytest.mark.parametrize(("language", "text"), TEXTS.items(), ids=TEXTS)
def test_each_language_is_told(language, text):
    for variant in (text, text[:60], text.upper(), f"{text} " * 300):
        assert detect(variant) == language
    assert is_thai(text) == (language == "th")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Slovak", "Trajekt zostal v prístave, pretože v noci zosilnel vietor a vlny boli veľmi vysoké."),
        (
            "Galician",
            "O barco quedou no porto porque o vento medrou moito durante a noite e xa non puido saír.",
        ),
        ("Catalan", "El vaixell es va quedar al port perquè el vent va augmentar durant la nit."),
        ("Ukrainian", "Пором залишився в порту, тому що вночі посилився вітер."),
        ("Arabic", "بقيت السفينة في الميناء لأن الرياح اشتدت في الليل"),
        ("Indonesian", "Kapal itu tetap di pelabuhan karena angin sangat kencang."),
        ("Vietnamese", "Con tàu đã ở lại trong cảng vì gió rất mạnh."),
        ("Latvian", "Kuģis palika ostā, jo vējš naktī kļuva stiprāks un viļņi augstāki."),
        ("Japanese", "船は港に残りました。"),
        ("Korean", "배는 항구에 머물렀다."),
        ("Hindi", "नाव बंदरगाह में रुकी रही।"),
        ("Lao", "ເຮືອຈອດຢູ່ທ່າ"),
    ],
)
def test_other_languages_are_refused_by_name(name, text):
    for copies in (1, 500):
        with pytest.raises(LanguageError, match=f"{name}.*--lang"):
            detect(f"{text} " * copies)


def test_a_language_that_a_model_reads_is_not_refused():
    assert detect(POLISH, ["en", "pl"]) == "pl"


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("cs", "To je dobrá otázka."),
        ("es", "La casa está cerca del río."),
        ("ru", "Паром остался в порту."),
        ("ru", "Machine learning используется в медицине."),
        ("de", "Die Stadt 北京 liegt im Norden des Landes"),
        ("de", "Doctor Who war viele Male auf der Bühne zu sehen."),
        ("zh", "我用 machine learning 做研究。"),
        ("th", "ใช้ machine learning และ natural language processing ได้"),
    ],
)
def test_short_texts_and_borrowed_words(language, text):
    assert detect(text) == language


@pytest.mark.parametrize(
    "text",
    [
        *("", "OK", "12 + 5", "🙂", "α = Δx / β", "DO NOT ENTER", "eggs milk flour tea"),
        "Juan de la Cruz, María del Carmen y Los Lobos, Ludwig van der Berg",
        "LOS ANGELES, LAS VEGAS, EL PASO, DEL RIO",
        "for (i = 0; i < n; i++) { y = a[i] * e + o; del x; }",
        "https://example.org/das/ist/nicht/gut ich@und.du.com",
        "de facto rule, en route, à la carte, et al., ad hoc",
        'She said, "je ne sais pas ce que tu veux dire avec cette lettre".',
        "The sign read Добро пожаловать в Москву.",
        "Bangkok (กรุงเทพมหานคร) is the capital.",
        "Visit วัดพระศรีรัตนศาสดาราม early. Tickets sell fast.",
        "Locals call it ลอยกระทง. Boats carry candles downstream. Crowds gather early.",
        "She sang アメリカンコーヒーとチョコレート twice.",
        "Kids love ドラえもんとのびたのだいぼうけん.",
        "Students recited 床前明月光疑是地上霜举头望明月 aloud.",
        "Café, crêpe, purée, soufflé, pâté, entrée",
        "Il-6 mRNA, Na, Ca, Se, La, Ne levels: assay protocol",
    ],
)
def test_short_or_odd_english_stays_english(text):
    assert detect(text) == "en"


def test_each_paragraph_has_its_own_language():
    assert languages(*TEXTS.values()) == list(TEXTS)


@pytest.mark.parametrize(
    "foreign",
    [
        "# Die Fähre blieb im Hafen, weil der Wind in der Nacht stärker wurde und die Wellen stiegen",
        "C'est la vie, mon ami.",
        "สวัสดีครับ",
        f"“{TEXTS['fr']}”",
        f"> {TEXTS['ru']}\n> {TEXTS['ru']}",
        "Juan de la Cruz, María del Carmen, Ana de los Ríos, Ludwig van der Berg, Jean de La Fontaine",
    ],
)
def test_a_title_a_quotation_or_a_short_paragraph_changes_nothing(foreign):
    assert set(languages(TEXTS["en"], foreign, TEXTS["en"])) == {"en"}


def test_short_paragraphs_go_with_the_likelier_neighbour_and_headings_with_their_text():
    told = languages("2024", TEXTS["de"], "Das war alles für heute.", "# Ende", TEXTS["en"], "That was all.")
    assert told == ["de", "de", "de", "en", "en", "en"]


def test_many_short_paragraphs_outweigh_one_long_one():
    text = "\n\n".join(["Wir kommen heute später nach Hause."] * 10 + [TEXTS["en"]])
    assert identify(text, find_layout(text)) == ("de", ["de"] * 10 + ["en"])


def test_a_paragraph_in_an_unread_language_is_named_in_a_warning():
    with pytest.warns(match="1 paragraph seems to be in Polish"):
        assert languages(TEXTS["de"], POLISH) == ["de", "de"]
    with pytest.raises(LanguageError, match="Polish"):
        languages(TEXTS["de"], POLISH, POLISH, POLISH)


def test_plain_english_thai_and_chinese_need_no_identifier():
    technical = "Algal chloroplasts hold thylakoids and stroma, both of use in making sugar by day."
    texts = [TEXTS["en"], technical, "Tickets sell fast.", "Hello", TEXTS["th"], TEXTS["zh"]]
    script = (
        "import sys; from rhetora.text.language import detect\n"
        f"assert list(map(detect, {texts!a})) == ['en', 'en', 'en', 'en', 'th', 'zh']\n"
        "assert 'py3langid' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
