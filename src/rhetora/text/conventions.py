"""How each language is written: the one table of the rules that differ by language."""

from collections import Counter
from typing import NamedTuple

Words = frozenset[str]

LONGEST_SAMPLE = 5000  # characters


def _words(words: str) -> Words:
    return frozenset(words.split())


class Conventions(NamedTuple):
    """A language without a row has the defaults."""

    script: str | None = None  # as `main_script` names it
    unfinished: Words = frozenset()  # words that end no heading
    openers: Words = frozenset()  # words that, with a capital, start a sentence and are no part of a name
    before_name: Words = frozenset()  # abbreviations whose full stop ends nothing before a word
    before_number: Words = frozenset()  # the same, before a number
    conjunctions: Words = frozenset()  # words after a suspended hyphen, as in "pre- and post-war"
    hyphenated: Words = frozenset()  # parts of words that keep their hyphen at a line's end
    elides: bool = False  # an apostrophe ends a word, as in qu'il
    joins_compounds: bool = True  # few have a hyphen, so one at a line's end most likely breaks a word
    dialogue_dash: bool = True  # a dash can open speech, and then belongs to it


_ENGLISH = Conventions(
    "Latin",
    unfinished=_words(
        "a an the of to and or but in on at by for with from as that which is are was were be has have "
        "had than into its his her their our my your because if when while"
    ),
    openers=_words(
        "the a an this these that there it we i you he she they in on at if when for to as our most many some"
    ),
    conjunctions=_words("and or"),
    joins_compounds=False,
    dialogue_dash=False,
)
CONVENTIONS = {
    "en": _ENGLISH,
    "cs": Conventions(
        "Latin",
        unfinished=_words("a i v ve na s z ze k o do od pro při že ale nebo který která které když protože"),
        openers=_words("v ve na to ten ta tento tato toto když pokud po při podle je jsou od pro"),
        before_name=_words("Dr Ing Mgr MUDr JUDr prof doc sv tzv např tj"),
        before_number=_words("č str s obr odst r"),
        conjunctions=_words("a i nebo či"),
        hyphenated=_words("li"),
    ),
    "de": Conventions(
        "Latin",
        unfinished=_words(
            "der die das des dem den eine einer eines einem einen und oder aber im am vom zum zur von für "
            "in dass weil wenn als"
        ),
        openers=_words(
            "der die das den dem ein eine es er sie wir ich man im in am an auf bei mit nach seit wenn als "
            "diese dieser dieses viele"
        ),
        before_name=_words("Dr Prof Hr Fr St bzw vgl sog"),
        before_number=_words("Nr Abb Abs Art Bd Kap S Tab ca"),
        conjunctions=_words("und oder bzw sowie bis"),
    ),
    "es": Conventions(
        "Latin",
        unfinished=_words(
            "el la los las un una de del al a y e o en con por para que pero porque su sus como"
        ),
        openers=_words("el la los las un una en este esta estos estas se no si cuando por para es hay"),
        before_name=_words("Sr Sra Srta Dr Dra Dña Prof"),
        before_number=_words("núm pág págs art fig vol cap p pp"),
        conjunctions=_words("y o"),
    ),
    "eu": Conventions(
        "Latin",
        unfinished=_words("eta edo baina ez"),
        openers=_words("hau hori gaur baina beraz hala ez lan"),
        conjunctions=_words("eta edo"),
    ),
    "fa": Conventions("Arabic", unfinished=_words("و یا که از به در با برای تا اما این یک زیرا اگر")),
    "fr": Conventions(
        "Latin",
        unfinished=_words("le la les un une des de du à au aux et ou en dans par sur avec que qui mais ses"),
        openers=_words("le la les un une des ce cette ces il elle ils nous vous je on en dans pour si"),
        elides=True,
        before_name=_words("M MM Mme Mlle Dr Pr cf"),
        before_number=_words("art fig vol chap p pp"),
        conjunctions=_words("et ou"),
        hyphenated=_words(
            "je tu il elle on nous vous ils elles moi toi lui là même mêmes être dessus dessous"
        ),
    ),
    "it": Conventions(
        "Latin",
        unfinished=_words(
            "il lo la i gli le un una di del della dei delle a al e o in nel con per da che ma"
        ),
        openers=_words("il lo la i gli le un una questo questa in nel nella per se quando si non"),
        elides=True,
        before_name=_words("Sig Dott Prof Avv Ing dott prof"),
        before_number=_words("art fig pag vol cap n p pp"),
        conjunctions=_words("e o"),
    ),
    "nl": Conventions(
        "Latin",
        unfinished=_words("de het een van en of maar te dat die omdat als naar"),
        openers=_words("de het een dit deze dat er we wij ik hij zij ze in op als bij na veel"),
        before_name=_words("dhr mevr dr prof mr ir drs Dr Prof bijv"),
        before_number=_words("nr blz art fig ca p"),
        conjunctions=_words("en of"),
    ),
    "pt": Conventions(
        "Latin",
        unfinished=_words("o a os as um uma de do da dos das e ou em no na com por para que mas porque ao"),
        openers=_words("o a os as um uma em no na este esta ele ela se quando para não"),
        before_name=_words("Sr Sra Dr Dra Prof"),
        before_number=_words("art fig pág vol cap p pp"),
        conjunctions=_words("e ou"),
        hyphenated=_words("se lhe lhes o a feira"),
    ),
    "ru": Conventions(
        "Cyrillic",
        unfinished=_words("и а но или в во на с со к о об от до из по за для при что как если который"),
        openers=_words("в на по это этот эта он она они мы я если когда после при для как с"),
        before_name=_words("ул проф акад тов св"),
        before_number=_words("рис табл стр ст гл с п"),
        conjunctions=_words("и или"),
        hyphenated=_words("то либо нибудь таки кое"),
    ),
    "th": _ENGLISH._replace(  # for the English words in it, whose abbreviations only English models know
        script="Thai",
        before_name=_words("Mr Mrs Ms Dr Prof"),
        before_number=_words(
            "No Nos Fig Figs fig Vol vol Eq Ch Sec p pp approx ca Jan Feb Aug Sept Oct Nov Dec"
        ),
    ),
    "tr": Conventions(
        "Latin",
        unfinished=_words("ve veya ile ama bir bu çünkü"),
        openers=_words("bu bir o ben biz her ancak eğer bunun"),
        before_name=_words("Dr Prof Doç Av Sn"),
        before_number=_words("No s"),
        conjunctions=_words("ve veya"),
    ),
    "zh": Conventions("Han", dialogue_dash=False),
}

_OWN_WORDS = {code: row.unfinished | row.openers for code, row in CONVENTIONS.items()}
FUNCTION_WORDS = frozenset().union(*_OWN_WORDS.values())
"""The commonest words of all those languages."""

UNFINISHED = frozenset().union(*(row.unfinished for row in CONVENTIONS.values()))
"""Words after which a sentence most likely goes on, whatever its language."""


def conventions_of(language: str | None) -> Conventions:
    """The rules of a language. Where it is not known they are English's, whose words others do not have."""
    return CONVENTIONS.get(language or "en", Conventions())


def likeliest_conventions(text: str) -> Conventions:
    """The row whose words a text uses most, for the layout, which is found before the language is."""
    counts = Counter(word for word in text[:LONGEST_SAMPLE].lower().split() if word in FUNCTION_WORDS)
    uses = {
        code: sum(counts[word] for word in words.intersection(counts)) for code, words in _OWN_WORDS.items()
    }
    uses["en"] += 1
    return CONVENTIONS[max(uses, key=uses.__getitem__)]
