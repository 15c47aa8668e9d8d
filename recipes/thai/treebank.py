"""Clauses, phrases and roles derived from the gold dependencies of a Thai UD treebank."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from rhetora.core.files import read_text
from rhetora.formats.disrpt.conllu import word_rows
from rhetora.thai.grammar import EDU, NOUN_PARTS, PHRASE, VERB_PARTS
from rhetora.thai.markers import MARKERS

_CLAUSAL = ("advcl", "ccomp", "csubj", "acl", "conj", "parataxis", "root")
_RELATIVES = ("ที่", "ซึ่ง", "อัน")
_NOMINALISERS = ("การ", "ความ", "ผู้", "นัก")
_CAUSATIVES = ("ให้", "ทำให้")
_INSIDE_NOUN_PHRASE = ("conj", "nmod", "compound", "flat", "appos", "det", "nummod", "amod", "clf", "list")
_ROLES = {"nsubj": "S", "csubj": "S", "obj": "O", "iobj": "I"}


@dataclass(eq=False)
class TreebankWord:
    """A treebank word at `start` in its sentence's text, with the labels that are derived for it."""

    index: int
    form: str
    upos: str
    relation: str
    start: int
    spaced: bool
    head: TreebankWord | None = None
    children: list[TreebankWord] = field(default_factory=list)
    first: int = 0  # of its subtree
    last: int = 0
    part: str = "H"
    begins_phrase: bool = True
    role: str = "N"
    begins_clause: bool = False
    links_clauses: bool = False
    is_adjunct: bool = False  # as in `grammar.WORD_CLASSES`

    @property
    def end(self) -> int:
        return self.start + len(self.form)

    def has(self, *relations: str) -> bool:
        return any(child.relation in relations for child in self.children)

    @property
    def is_predicate(self) -> bool:
        return (
            self.upos in ("VERB", "AUX")
            or self.has("cop", "nsubj", "aux")
            or (self.upos == "ADJ" and self.relation in ("acl", "advcl", "ccomp"))
        )

    @property
    def is_connective(self) -> bool:
        """ซึ่ง counts only where it comments on a whole clause, not where it stands for a noun."""
        if self.form == "ซึ่ง":
            return (
                self.links_clauses
                and (self.index == 0 or self.spaced)
                and (self.head is None or self.head.relation != "acl" or self.relation != "nsubj")
            )
        if self.index == 0 and self.form in MARKERS and MARKERS[self.form].kind == "coordinator":
            return True  # whatever relation it has: it links the sentence to the one before
        return self.links_clauses or (
            self.relation == "advmod" and self.head is not None and self.head.index > self.index
        )

    @property
    def states(self) -> tuple[int, int]:
        """The states of the two HMMs, whose EDUs are the paper's: an adjunct starts none."""
        begins_edu = self.begins_clause and not self.is_adjunct
        return PHRASE.state(self.part, self.begins_phrase), EDU.state(self.role, begins_edu)


def read_treebank(path: Path) -> Iterator[list[TreebankWord]]:
    """Each sentence of a CoNLL-U file, labelled."""
    for block in read_text(path).split("\n\n"):
        if rows := word_rows(block):
            tokens = _tokens(rows)
            _label_clauses(tokens)
            _label_phrases(tokens)
            yield tokens


def text_of(tokens: list[TreebankWord]) -> str:
    return "".join(" " * token.spaced + token.form for token in tokens)


def _tokens(rows: list[list[str]]) -> list[TreebankWord]:
    tokens: list[TreebankWord] = []
    for index, row in enumerate(rows):
        spaced = index > 0 and "SpaceAfter=No" not in rows[index - 1][9]
        start = tokens[-1].end + spaced if tokens else 0
        tokens.append(
            TreebankWord(index, row[1], row[3], row[7].split(":")[0], start, spaced, first=index, last=index)
        )
    for token, row in zip(tokens, rows, strict=True):
        if int(row[6]):
            token.head = tokens[int(row[6]) - 1]
            token.head.children.append(token)
    for token in tokens:
        above = token.head
        while above:
            above.first, above.last = min(above.first, token.index), max(above.last, token.index)
            above = above.head
    return tokens


def _label_clauses(tokens: list[TreebankWord]) -> None:
    for token in tokens:
        token.links_clauses = _links_clauses(token, tokens)
    starts = {0, *(index for token in tokens for index in _clause_starts(token, tokens))}
    for index in sorted(starts - {len(tokens)}):
        token, before = tokens[index], tokens[index - 1]
        if token.form == "ว่า" and index + 1 < len(tokens) and tokens[index + 1].spaced:
            tokens[index + 1].begins_clause = True
        elif index == 0 or not (before.links_clauses or before.form in ("การ", "ตาม", "(")):
            token.begins_clause = True


def _links_clauses(token: TreebankWord, tokens: list[TreebankWord]) -> bool:
    head = token.head
    if token.form in _CAUSATIVES:
        return _opens_complement(token, tokens)
    if head is None or head.index < token.index or not head.is_predicate:
        return False
    if token.form in _RELATIVES:
        return token.upos in ("PRON", "SCONJ", "CCONJ")
    return token.relation in ("mark", "cc") or (token.relation == "case" and token.form in MARKERS)


def _opens_complement(token: TreebankWord, tokens: list[TreebankWord]) -> bool:
    """Whether ให้ or ทำให้ stands between one predicate and the next, and is not `give` or a main verb."""
    before = tokens[token.index - 1]
    if token.index == 0 or before.upos in ("AUX", "PART") or before.form in ("ก็", "จึง", "ทำ"):
        return False
    if token.form == "ทำให้":
        return token.spaced or not token.has("nsubj")
    follows_verb = any(other.upos == "VERB" for other in tokens[: token.index])
    governs = token.relation == "mark" or any(
        child.index > token.index
        and child.relation in ("ccomp", "xcomp", "compound", "advcl")
        and child.upos in ("VERB", "ADJ")
        for child in token.children
    )
    return follows_verb and governs and not token.has("nsubj")


def _clause_starts(token: TreebankWord, tokens: list[TreebankWord]) -> Iterator[int]:
    """A clause starts at its marker, after a space if it has none, and after a fronted clause."""
    if token.links_clauses and (token.form in MARKERS or token.spaced):
        yield token.index
    if token.head is None or token.relation not in _CLAUSAL or not token.is_predicate:
        return
    opener = tokens[token.first]
    if token.index < token.head.index:
        after = tokens[min(token.last + 1, len(tokens) - 1)]
        marked = any(each.links_clauses for each in tokens[token.first : token.index])
        if token.relation == "advcl" and (marked or after.spaced) and token.last < token.head.index:
            yield token.last + 1
    elif (
        opener.spaced
        and token.relation != "acl"
        and (token.relation != "conj" or token.has("nsubj", "aux", "advmod"))
    ):
        yield token.first


def _label_phrases(tokens: list[TreebankWord]) -> None:
    """Base phrases, left to right: each word continues the open phrase if it depends on a word in it."""
    phrase: list[TreebankWord] = []
    role = "N"
    for token in tokens:
        before = phrase[-1].part if phrase else ""
        part, continues = _part(token, before, phrase)
        if not (continues and not token.begins_clause):
            phrase = []
            part = "H" if part in NOUN_PARTS else part
            role = _role(token, part, before)
        token.part, token.begins_phrase, token.role = part, not phrase, role
        token.is_adjunct = token.form == "ให้" and before in NOUN_PARTS and not token.spaced
        phrase.append(token)


def _part(token: TreebankWord, before: str, phrase: list[TreebankWord]) -> tuple[str, bool]:
    """The word's place in a phrase, and whether it continues the open one."""
    head, relation = token.head, token.relation
    attached = head in phrase or (
        head is not None
        and head.index > token.index
        and head.head in phrase
        and head.relation in ("nmod", "clf", "nummod", "compound")
    )
    if before and (token.upos == "PUNCT" or relation == "fixed"):
        return before, True
    if token.links_clauses or relation in ("cc", "mark"):
        return "Marker", False
    if relation == "case":
        return ("Ma", True) if token.form in ("ของ", "แห่ง") and before in NOUN_PARTS else ("Prep", False)
    if _quantifies(token):
        return ("Q", True) if before in NOUN_PARTS else ("H", False)
    if before in NOUN_PARTS and attached and relation not in ("nsubj", "cop", "aux"):
        return _noun_part(token, before, phrase), True
    if relation in ("aux", "advmod", "discourse") and head is not None and head.is_predicate:
        if head.index > token.index:
            return "Aux1", before == "Aux1"
        return "Aux2" if relation == "aux" else "M", before in ("Nuc", "Aux2", "M")
    if token.upos in ("VERB", "AUX") or (token.upos == "ADJ" and token.is_predicate):
        return "Nuc", before in ("Aux1", "Nuc")
    if token.upos in ("ADV", "PART", "ADJ"):
        return "M", before in ("Nuc", "Aux2", "M")
    follows_own_modifier = before in ("H", "Q") and phrase[-1].head is token
    return (before, True) if follows_own_modifier else ("H", False)


def _quantifies(token: TreebankWord) -> bool:
    """Whether it is a word such as ทุก before its noun, which the treebanks call an adverb or a determiner."""
    head = token.head
    before_noun = (
        head is not None and head.index == token.index + 1 and head.upos == "NOUN" and not head.is_predicate
    )
    return before_noun and token.relation in ("advmod", "det")


def _noun_part(token: TreebankWord, before: str, phrase: list[TreebankWord]) -> str:
    if token.upos == "DET":
        return "D" if before != "Ma" else "Ma"
    if token.upos == "NUM" or token.relation == "clf" or token.has("nummod"):
        return "Q"
    if token.has("det") and token.relation == "nmod" and before != "Ma":
        return "D"
    if token.upos in ("NOUN", "PROPN", "PRON") or phrase[-1].form in _NOMINALISERS:
        return before if before in ("H", "Mi") else "Ma"
    return "Ma" if before in ("Ma", "D") else "Mi"


def _role(token: TreebankWord, part: str, before: str) -> str:
    if part in ("Marker", "Prep"):
        return part
    if part in VERB_PARTS:
        verb = token.head if part != "Nuc" and token.head else token
        serial = [
            verb,
            *(
                child
                for child in verb.children
                if child.relation in ("compound", "xcomp") and child.index == verb.index + 1
            ),
        ]
        if any(each.has("iobj") for each in serial):
            return "Vtt"
        return "Vt" if verb.relation == "cop" or any(each.has("obj") for each in serial) else "Vi"
    if before == "Prep":
        return "Prep"
    while token.head and token.relation in _INSIDE_NOUN_PHRASE:
        if token.has("case"):
            return "Prep"
        token = token.head
    if token.relation in _ROLES:
        return _ROLES[token.relation]
    if token.has("cop"):
        return "O"
    return "Prep" if token.has("case") else "N"
