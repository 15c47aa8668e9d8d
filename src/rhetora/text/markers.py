"""The bullets and numbers that open list items, and the labels that open the parts of a law or a book."""

import re
from typing import NamedTuple

from rhetora.text.scripts import NOT_EAST_ASIAN

BULLETS = "•◦▪▫■□●○‣⁃∙·►▸▶➢➤❖◆✓✔☐☑☒\uf0a7\uf0b7\uf0d8"  # the last three are Word's, in its symbol fonts
DASHES = "-*+–"

_DIGITS = "[0-9๐-๙۰-۹٠-٩０-９]{1,3}"
_HAN_NUMBER = "[一二三四五六七八九十百零〇]{1,5}"
_LABEL = f"{_DIGITS}|[a-zA-Zก-ฮа-я]|الف|[بپتثجد]|[ivx]{{2,6}}|[IVX]{{2,6}}"
MARKER = re.compile(
    rf"[{BULLETS}][^\S\n]*+(?=\S)"
    r"|o\s++(?=\S)"  # Word's second level, which has a tab after it
    rf"|(?:-|(?P<tight>{_DIGITS})[.)])(?=[^\W\d_]{{2}}|[ก-ฮ])"
    rf"|(?:[（(]?(?P<wide>{_DIGITS}|{_HAN_NUMBER})(?:[）、]|．(?!\d)|(?<=[^\d])\)|\)(?=[^{NOT_EAST_ASIAN}]))"
    r"|(?P<circled>[①-⑳])|(?P<persian>[۰-۹]{1,3}) ?[-–ـ](?! ?\d))[^\S\n]*+(?=\S)"
    rf"|(?:[{DASHES}]|\(?(?P<label>{_LABEL})\.?\)|(?P<dotted>{_LABEL})\."
    rf"|(?:{_DIGITS}\.){{1,5}}(?P<section>{_DIGITS})\.?)[^\S\n]++(?=\S)"
)
SECTION_NUMBER = re.compile(
    rf"(\d{{1,2}}(?:\.\d{{1,2}}){{0,5}})(?:\.?[^\S\n]++(?=[^\W\d])|(?:[.．、]|(?<=\.\d))(?=[^{NOT_EAST_ASIAN}]))"
)
LAW_PARTS = ("บรรพ", "ภาค", "ลักษณะ", "หมวด", "ส่วน", "มาตรา", "ข้อ")  # from the largest down
SECTIONS = LAW_PARTS[-2:]  # the parts that hold text, and have no title
LAW_LABEL = re.compile(
    rf"({'|'.join(LAW_PARTS)})(?:ที่)?\s*\d+(?:/\d+)?(?: ?(?:ทวิ|ตรี|จัตวา|เบญจ|ฉ|สัตต|อัฏฐ|นว|ทศ)(?!\S))?"
)
CHINESE_LABEL = re.compile(
    rf"第(?:{_HAN_NUMBER}|\d{{1,4}})(?:(编|編|部分|篇)|(章)|(节|節)|(条|條))(?![^\s：:、])"
)
"""As in 第三章. The number of the group that matches is the part's depth."""
CHINESE_SECTION = re.compile(rf"({_HAN_NUMBER})、|[（(]({_HAN_NUMBER})[）)]")
"""一、 numbers a section, and （一） one inside it."""
_ROMAN = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
_ROMAN_VALUES = {"x" * (value // 10) + _ROMAN[value % 10]: value for value in range(1, 40)}
_HAN_DIGITS = "零一二三四五六七八九"
_ALPHABETS = (
    "abcdefghijklmnopqrstuvwxyz",
    "กขคงจฉชซฌญฎฏฐฑฒณดตถทธนบปผฝพฟภมยรลวศษสหฬอฮ",
    "абвгдежзиклмнопрстуфхцчшщэюя",
    "ابپتثج",
    "ابجد",
)


class ListMarker(NamedTuple):
    """`places` holds each (series, position) that the marker may stand for: `i.` is a letter or a numeral."""

    places: frozenset[tuple[str, int]]
    is_bullet: bool = False
    is_dash: bool = False
    is_doubtful: bool = False  # as likely an initial, a decimal number or part of a word

    def shifted(self, step: int) -> set[tuple[str, int]]:
        """The places of the item `step` further down the same list."""
        if self.is_bullet or self.is_dash:
            return set(self.places)
        repeated = self.places & {("1", 1)}  # a list may be numbered 1, 1, 1
        return {(series, position + step) for series, position in self.places} | repeated


def find_marker(line: str) -> ListMarker | None:
    match = MARKER.match(line)
    if match is None or line.startswith("o "):
        return None
    if match.lastgroup is None:
        is_dash = line[0] in DASHES
        return ListMarker(frozenset({(line[0], 1)}), not is_dash, is_dash, is_doubtful=match[0] == "-")
    label = match[match.lastgroup]
    if match.lastgroup == "section":
        return ListMarker(frozenset({(line[: match.start("section")], int(label))}), is_doubtful=True)
    if match.lastgroup == "circled":
        return ListMarker(frozenset({("①", ord(label) - ord("①") + 1)}))
    if match.lastgroup == "wide":
        series = line[: match.start("wide")].replace("（", "(") + ("1" if label.isdigit() else "一")
        position = int(label) if label.isdigit() else _han_value(label)
        enumerates = match[0].endswith("、") and line[match.end()] in _HAN_DIGITS + "0123456789"  # 三、四月
        return ListMarker(frozenset({(series, position)}), is_doubtful=enumerates)
    if label.isdigit():
        return ListMarker(frozenset({("1", int(label))}), is_doubtful=match.lastgroup == "tight")
    lower = label.lower().replace("الف", "ا")
    places = {(letters[0], letters.index(lower) + 1) for letters in _ALPHABETS if lower in set(letters)}
    if lower in _ROMAN_VALUES:
        places.add(("i", _ROMAN_VALUES[lower]))
    return ListMarker(frozenset(places), is_doubtful=match.lastgroup == "dotted" and len(label) == 1)


def _han_value(number: str) -> int:
    total = digit = 0
    for character in number:
        if character in "十百":
            total, digit = total + (digit or 1) * (10 if character == "十" else 100), 0
        else:
            digit = max(_HAN_DIGITS.find(character), 0)
    return total + digit
