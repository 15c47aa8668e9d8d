import pytest

from rhetora import LanguageError
from rhetora.core.files import read_text
from rhetora.text.language import detect, paragraph_languages
from rhetora.text.layout import find_layout


def test_cases(cases):
    for path in [*cases.glob("en_*.txt"), *cases.glob("th_*.txt")]:
        assert detect(read_text(path)) == path.name[:2], path.name
    with pytest.raises(LanguageError, match=r"German.*--lang"):
        detect(read_text(cases / "de_other_language.txt"))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("French", "Le bateau est resté au port parce que le vent soufflait trop fort."),
        ("French", "LE BATEAU EST RESTÉ AU PORT PARCE QUE LE VENT SOUFFLAIT TROP FORT."),
        ("Spanish", "El barco se quedó en el puerto porque el viento era muy fuerte."),
        ("Dutch", "De boot bleef in de haven omdat het te hard waaide."),
        ("Indonesian", "Kapal itu tetap di pelabuhan karena angin sangat kencang."),
        ("Vietnamese", "Con tàu đã ở lại trong cảng vì gió rất mạnh."),
        ("other than English", "Kuģis palika ostā, jo vējš naktī kļuva stiprāks un viļņi augstāki."),
        ("Cyrillic", "Паром остался в порту."),
        ("Chinese", "渡轮停在港口。"),
        ("Japanese", "船は港に残りました。"),
        ("Korean", "배는 항구에 머물렀다."),
        ("Arabic", "بقيت السفينة في الميناء"),
        ("Devanagari", "नाव बंदरगाह में रुकी रही।"),
        ("Lao", "ເຮືອຈອດຢູ່ທ່າ"),
    ],
)
def test_other_languages_are_named(name, text):
    for copies in (1, 500):
        with pytest.raises(LanguageError, match=name):
            detect(f"{text} " * copies)


@pytest.mark.parametrize(
    "text",
    [
        *("", "OK", "12 + 5", "🙂", "α = Δx / β", "Tokyo 東京都", "DO NOT ENTER", "eggs milk flour tea"),
        "Juan de la Cruz, María del Carmen y Los Lobos, Ludwig van der Berg",
        "LOS ANGELES, LAS VEGAS, EL PASO, DEL RIO",
        "for (i = 0; i < n; i++) { y = a[i] * e + o; del x; }",
        "de facto rule, en route, à la carte, et al., ad hoc",
        'She said, "je ne sais pas ce que tu veux dire avec cette lettre".',
        "The sign read Добро пожаловать в Москву.",
        "Bangkok (กรุงเทพมหานคร) is the capital.",
        "Café, crêpe, purée, soufflé, pâté, entrée",
        "Il-6 mRNA, Na, Ca, Se, La, Ne levels: assay protocol",
    ],
)
def test_short_or_odd_english_is_never_refused(text):
    assert detect(text) == "en"


def test_paragraph_languages():
    text = (
        "2024\n\nใช้ machine learning และ natural language processing ได้\n\n555\n\nIt works, said สมชาย.\n\n?"
    )
    assert paragraph_languages(text, find_layout(text)) == ["th", "th", "th", "en", "en"]
