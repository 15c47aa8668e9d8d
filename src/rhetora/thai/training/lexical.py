"""Building the vocabulary: the word list, each word's usual tag, and what verbs take as objects."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from pythainlp.corpus import thai_orst_words, thai_words
from pythainlp.tag import pos_tag

from rhetora.thai.constituents import DITRANSITIVE
from rhetora.thai.dictionary import Dictionary
from rhetora.thai.markers import MARKERS
from rhetora.thai.tags import GROUPS
from rhetora.thai.training.treebank import Token
from rhetora.thai.vocabulary import Vocabulary

# Entries that in running text are far more often two words, one of them a marker or an auxiliary.
_SPLIT = frozenset(
    "ว่าการ ได้ที่ ต่อว่า ถือว่า ชื่อว่า หมายความว่า ถึงว่า เหมือนว่า มากว่า ให้การ ให้ได้ ให้น้ำ ให้หา ให้แรง ให้หน้า "
    "ให้เสียง เป็นที่ อยู่แล้ว ดีแล้ว แล้วไป แล้วด้วย ว่าแล้ว แต่วัน อันเป็น ที่ทาง ที่วัด ที่บังคับ ที่พึ่ง อาศัยที่ เข้าที่ "
    "ถึงที่ เสียที่ ได้การ ได้ความ ได้ตัว ได้คิด ได้ราคา ทำได้ ใช้ได้ เป็นได้ จะแจ้ง คงจะ มักจะ ออกจะ ดูจะ เห็นจะ ติดจะ "
    "พอที่จะ พอที่ พอการ แทนที่จะ ไม่มี ไม่รู้ ไม่ใช่ หาไม่ ว่าความ ว่าต่าง ว่าง่าย ว่ายาก ออกหาก ยังก่อน ดูก่อน หลังเขา "
    "เพื่อให้ ที่จะ ที่ว่า แล้วก็ ที่มา ที่รัก ที่อยู่ กล่าวว่า ขอให้ ก่อให้เกิด โดยเฉพาะอย่างยิ่ง ที่ผ่านมา".split()
)
# Set phrases and titles that hold a marker's letters but are not markers.
_WHOLE = frozenset(
    "ที่ประชุม ที่อยู่อาศัย ที่ทำงาน ที่นั่ง ที่นี่ ที่นั่น ที่ระลึก ที่เกิดเหตุ ที่แล้ว ที่จอดรถ เลขที่ ครั้งที่ หมู่ที่ ฉบับที่ "
    "ผู้ว่า ผู้ว่าการ ผู้ว่าราชการ ว่าการกระทรวง ช่วยว่าการ ขณะนี้ ขณะนั้น ส่วนใหญ่ ส่วนหนึ่ง ส่วนมาก ส่วนน้อย ส่วนบุคคล "
    "บางส่วน ภาคส่วน ชิ้นส่วน มีส่วน ในส่วน แล้วเสร็จ หรือไม่ หรือเปล่า หรือยัง ความพร้อม พร้อมกัน พร้อมด้วย ก่อนหน้า "
    "ก่อนหน้านี้ ระหว่างประเทศ เช่นกัน เช่นนี้ เช่นนั้น เช่นเดียวกัน เช่นเดียวกับ ซึ่งกันและกัน เมื่อวาน เมื่อวานนี้ เมื่อคืน "
    "เมื่อเช้า เมื่อก่อน ข้างหลัง ด้านหลัง ครึ่งหลัง โดยเร็ว โดยด่วน โดยรวม โดยทั่วไป โดยตลอด โดยรอบ โดยเฉลี่ย "
    "แต่อย่างใด แต่เพียง แต่เดิม แม้กระทั่ง ให้แก่ ให้กับ ได้รับ จนท. ความยากจน เป็นต้น ล่าสุด ดังกล่าว ผู้สื่อข่าว".split()
)
_CLOSED_CLASSES = {
    "XVBM": "จะ กำลัง ยัง เพิ่ง มัก คง ก็ จึง ก็เลย ย่อม เกือบ แทบ",
    "XVMM": "ต้อง ควร อาจ เคย น่าจะ",
    "XVAM": "สามารถ อยาก ถูก",
    "NEG": "ไม่ มิได้ มิ อย่า",
    "PPRS": "ผม ฉัน ดิฉัน เขา เรา เธอ ท่าน ตน มัน พวกเขา พวกเรา หนู คุณ ข้าพเจ้า",
    "NTTL": "นาย นาง นางสาว น.ส. ดร. นพ. พญ. พล.อ. พล.ท. พล.ต. พ.อ. พ.ต.อ. พ.ต.ท. พ.ต.ต. ร.ต.อ. ร.ต.ท. พล.ต.อ. พล.ต.ท. พล.ต.ต.",
    "FIXN": "การ ความ",
    "PREL": "ซึ่ง",
    "JSBR": "ว่า",
    "RPRE": "ให้แก่ ให้กับ ในส่วน พร้อมด้วย เช่นเดียวกับ",
    "JCRG": "และ หรือ แต่",
    "DDAC": "ดังกล่าว",
    "NCMN": "ที่ประชุม ที่อยู่อาศัย ที่ทำงาน ที่เกิดเหตุ ผู้สื่อข่าว ว่าการกระทรวง ช่วยว่าการ",
}
_TAGS_OF_UPOS = {
    "VERB": GROUPS["verb"],
    "NOUN": ("NCMN", *GROUPS["classifier"], "NTTL", "FIXN"),
    "PROPN": ("NPRP", "NCMN"),
    "ADJ": ("VATT",),
    "ADV": ("ADVN", "XVBM", "XVAE", "ADVI", "ADVP", "ADVS", "FIXV"),
    "ADP": ("RPRE",),
    "DET": GROUPS["determiner"],
    "NUM": ("DCNM",),
    "PRON": GROUPS["pronoun"],
}
_DOMINANT = 0.85
_CONTEXT_WORDS = 150
_FEWEST_USES = 4


def build_vocabulary(sentences: Sequence[list[Token]], raw_texts: Iterable[str]) -> Vocabulary:
    words = _word_list(Counter(token.form for sentence in sentences for token in sentence))
    dictionary = Dictionary([*words, *MARKERS])
    tags = _treebank_tags(sentences)
    tags = _tags_from_context((dictionary.split(text)[1] for text in raw_texts), tags, set(words)) | tags
    tags = {word: tag for word, tag in tags.items() if word not in MARKERS}
    tags |= {word: "JSBR" for word, marker in MARKERS.items() if not marker.ambiguous}
    tags |= {word: tag for tag, members in _CLOSED_CLASSES.items() for word in members.split()}
    return Vocabulary(words, tags, _transitive(sentences), _objects(sentences))


def _word_list(in_treebank: Counter[str]) -> list[str]:
    """PyThaiNLP's list, less the phrases in it: they hide markers, and the tagger has not seen them."""
    standard = {word for word in thai_orst_words() if len(word) > 1} - _SPLIT
    simple = Dictionary(standard)
    kept = {
        word
        for word in thai_words() | standard
        if word in standard or in_treebank[word] > 2 or not standard.issuperset(simple.split(word)[0])
    }
    titles = _CLOSED_CLASSES["NTTL"].split()
    return sorted(
        word
        for word in (kept - _SPLIT) | _WHOLE | {*titles}
        if len(word) > 1 and " " not in word and "ๆ" not in word
    )


def _treebank_tags(sentences: Sequence[list[Token]]) -> dict[str, str]:
    """For a word with one usual UD class, the ORCHID tag of that class which the tagger gives it most."""
    classes: dict[str, Counter[str]] = defaultdict(Counter)
    given: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        for token, (_, tag) in zip(
            sentence, pos_tag([token.form for token in sentence], corpus="orchid"), strict=True
        ):
            classes[token.form][token.upos] += 1
            given[token.form][tag] += 1
    tags = {}
    for word, counts in classes.items():
        upos, count = counts.most_common(1)[0]
        if upos in _TAGS_OF_UPOS and count >= _DOMINANT * counts.total() and "ก" <= word[0] <= "ไ":
            tags[word] = max(_TAGS_OF_UPOS[upos], key=given[word].__getitem__)
    return tags


def _tags_from_context(texts: Iterable[list[str]], known: dict[str, str], listed: set[str]) -> dict[str, str]:
    """Nouns and verbs that the treebanks lack, told apart by their neighbours in raw text."""
    from scipy import sparse
    from sklearn.linear_model import LogisticRegression
    from sklearn.preprocessing import normalize

    pairs: Counter[tuple[str, str]] = Counter()
    uses: Counter[str] = Counter()
    for text in texts:
        pairs.update(pairwise(text))
        uses.update(text)
    rows = {word: row for row, word in enumerate(w for w in sorted(listed) if uses[w] >= _FEWEST_USES)}
    columns = {word: column for column, (word, _) in enumerate(uses.most_common(_CONTEXT_WORDS))}
    contexts = sparse.dok_array((len(rows), 2 * len(columns)))
    for pair, count in pairs.items():
        for side in (0, 1):
            if pair[side] in rows and pair[1 - side] in columns:
                contexts[rows[pair[side]], 2 * columns[pair[1 - side]] + side] = np.log1p(count)
    matrix = normalize(contexts.toarray())
    taught = [word for word in rows if word in known]
    usual = {"NCMN": "NCMN", "NPRP": "NCMN", "VACT": "VACT", "VSTA": "VACT", "VATT": "VATT"}
    learner = LogisticRegression(C=10, max_iter=500)
    learner.fit(matrix[[rows[word] for word in taught]], [usual.get(known[word], "") for word in taught])
    return {
        word: str(learner.classes_[chances.argmax()])
        for word, chances in zip(rows, learner.predict_proba(matrix), strict=True)
        if chances.max() >= 0.7 and learner.classes_[chances.argmax()]
    }


def _transitive(sentences: Sequence[list[Token]]) -> list[str]:
    balance: Counter[str] = Counter()
    for token in (token for sentence in sentences for token in sentence if token.upos == "VERB"):
        balance[token.form] += 1 if token.has("obj") else -1
    return sorted(word for word, lead in balance.items() if lead > 0)


def _objects(sentences: Sequence[list[Token]]) -> dict[str, list[int]]:
    """Bare indirect objects are rare, so recipients with a preposition count as indirect too."""
    table: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    for token in (token for sentence in sentences for token in sentence):
        verb = token.head.form if token.head else ""
        recipient = any(
            child.form in ("แก่", "แด่", "ให้") and child.relation == "case" for child in token.children
        )
        if token.relation == "iobj" or recipient or (token.relation == "obj" and verb in DITRANSITIVE):
            for key in [token.form, f"{verb} {token.form}"][: 1 + (verb in DITRANSITIVE)]:
                table[key][token.relation != "obj"] += 1
    return dict(table)
