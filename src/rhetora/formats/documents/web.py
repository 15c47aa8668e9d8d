"""Web pages: the article, without the menus, banners and comments around it."""

import re
from collections import Counter
from collections.abc import Iterator

from rhetora.core.document import Document
from rhetora.formats.documents.archive import Element
from rhetora.formats.documents.blocks import SourceBlock, build, ends_sentence, squeezed
from rhetora.formats.documents.html_blocks import (
    HEADINGS,
    html_blocks,
    html_text,
    parse_html,
    remove,
    text_of,
)
from rhetora.formats.signatures import OWN_PAGE
from rhetora.formats.source import Source

_AROUND_ROLES = {
    "navigation",
    "banner",
    "contentinfo",
    "complementary",
    "search",
    "dialog",
    "alertdialog",
    "menu",
}
_AROUND_NAMES = {
    *("ad", "ads", "advert", "advertisement", "advertising"),
    *("sponsor", "sponsored", "promo", "promotion", "cta"),
    *("cookie", "cookies", "consent", "gdpr", "banner", "popup", "modal", "overlay", "login"),
    *("nav", "navbar", "navigation", "navbox", "navheader", "navfooter", "menu", "breadcrumb", "breadcrumbs"),
    *("pagination", "pager", "toolbar", "topbar", "masthead", "skip", "sidebar", "rail", "footer"),
    *("share", "sharing", "social", "newsletter", "subscribe", "subscription", "signup", "donate", "noprint"),
    *("related", "recommended", "recommendations", "trending", "popular", "teaser", "outbrain", "taboola"),
    *("comment", "comments", "disqus", "respond", "tags", "byline", "bio", "meta", "copyright", "catlinks"),
}
_STATES = ("has-", "with-", "no-", "is-", "tag-", "category-")  # a class that describes, and does not name
_NAME_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_NEVER_AROUND = {"html", "body", "main", "code", "pre", "a", "em", "b", "i", "strong", "td", "tr", *HEADINGS}
_RUNNING_TEXT = {"p", "blockquote", "pre", "ul", "ol", "dl", "section", *HEADINGS[1:]}
_PART_OF_ARTICLE = re.compile("lead|lede|intro|standfirst|abstract|summary|note")
_NOTICE = re.compile(
    r"^(?:©|copyright\W+\d|(?:we|this \w*site) uses? cookies)|all rights reserved|enable javascript", re.I
)
_SHORTEST_PROSE = 40  # characters in a row; anything less is as likely a label


def read(source: Source) -> Iterator[Document]:
    """The article on a page. Raises `InputError` if it has no text, as when only scripts write it."""
    if OWN_PAGE.encode() in source.opening:
        raise source.error("is a page that Rhetora drew; give the text or the analysis that it shows")
    page = parse_html(html_text(source), source)
    titles = [(title, squeezed(text_of(title))) for title in page.iter("h1") if not _links_home(title)]
    order = {element: index for index, element in enumerate(page.iter())}
    _remove_surroundings(page)
    article = _article(page)
    _remove_link_lists(article)
    blocks = html_blocks(article)
    while blocks and _is_notice(blocks[0]):
        del blocks[0]
    while blocks and _is_notice(blocks[-1]):
        del blocks[-1]
    if not any(block.kind == "heading" and block.level == 1 for block in blocks):
        first = next((order[element] for element in article.iter("p", *HEADINGS)), order[article])
        above = [text for title, text in titles if order[title] < first]
        blocks[:0] = [SourceBlock("heading", text, 1) for text in above[-1:]]
    if not blocks:
        raise source.error("holds no text; if scripts write the page, save it from a browser")
    yield build(blocks, source)


def _is_notice(block: SourceBlock) -> bool:
    return block.kind == "text" and len(block.text) < 300 and _NOTICE.search(block.text) is not None


def _links_home(title: Element) -> bool:
    """Whether a heading is the site's name."""
    links = [*title.iter("a"), *title.iterancestors("a")]
    is_logo = re.search("logo|brand|site", title.get("class", "") + title.get("id", ""))
    return bool(is_logo) or any(
        re.fullmatch(r"(?:https?://[^/]+)?/?", link.get("href", "#")) for link in links
    )


def _weights(root: Element) -> dict[Element, int]:
    """The characters of running text in each element: those outside links, with labels counting little."""
    weights: dict[Element, int] = {}
    for element in reversed(list(root.iter())):
        own = len((element.text or "").strip()) + sum(len((child.tail or "").strip()) for child in element)
        own = own if own >= _SHORTEST_PROSE else own // 4
        weights[element] = 0 if _is_link(element) else own + sum(weights[child] for child in element)
    return weights


def _marked(page: Element) -> list[Element]:
    """The elements that say that they hold the page's content."""
    return [
        element
        for element in page.iter()
        if element.tag in ("main", "article")
        or element.get("role") == "main"
        or element.get("itemprop") == "articleBody"
    ]


def _is_link(element: Element) -> bool:
    return element.tag == "a" and element.get("href") is not None and element.find("p") is None


def _remove_surroundings(page: Element) -> None:
    """Remove what is named as no part of an article, unless the article turns out to be inside it."""
    weights = _weights(page)
    suspects = [element for element in page.iter() if _is_named_as_surroundings(element)]
    suspected = set(suspects)
    clear: dict[Element, int] = {}  # the weight that is in no suspect further down
    for element, weight in weights.items():
        lost = sum(weights[child] - (0 if child in suspected else clear[child]) for child in element)
        clear[element] = max(weight - lost, 0)
    anchors = [element for element in (*_marked(page), *page.iter("h1")) if element.tag != "article"]
    holders = {ancestor for anchor in anchors for ancestor in (anchor, *anchor.iterancestors())}
    alike: Counter[str | None] = Counter()  # an article may be cut into many boxes of one class
    for element in suspects:
        alike[element.get("class")] += clear[element]
    spared = set()
    if alike and (heaviest := alike.most_common(1)[0])[1] > 5 * clear[page]:
        boxes = [element for element in suspects if element.get("class") == heaviest[0]]
        are_comments = "comment" in f"{heaviest[0]} {boxes[0].get('id')}".lower()
        if clear[page] < (2 if are_comments else 10) * _SHORTEST_PROSE:
            spared = {holder for box in boxes for holder in (box, *box.iterancestors())}
    for element in suspects:
        if element not in spared and not (element in holders and weights[element] > weights[page] / 3):
            remove(element)


def _is_named_as_surroundings(element: Element) -> bool:
    if element.tag in ("header", "footer", "aside"):
        holder = next(element.iterancestors("article", "main", "section", "blockquote"), None)
        is_note = "note" in element.get("class", "") + element.get("role", "")
        if not is_note and (holder is None or (element.tag == "footer" and holder.tag != "blockquote")):
            return True
    if element.tag == "form" and element.find(".//input") is not None:
        return True
    if not element.attrib or element.tag in _NEVER_AROUND:
        return False
    if element.get("role") in _AROUND_ROLES:
        return True
    if element.tag == "span" and next(element.iterancestors("p", "pre", "code", "li"), None) is not None:
        return False
    names = [name for name in element.get("class", "").split() if not name.startswith(_STATES)]
    if not _is_named_after_heading(element):
        names.append(element.get("id", ""))
    words = [word.lower() for word in _NAME_WORD.findall(" ".join(names))]
    is_page_head = words in (["header"], ["site", "header"]) and element.find(".//a") is not None
    return is_page_head or not _AROUND_NAMES.isdisjoint(words)


def _is_named_after_heading(element: Element) -> bool:
    """A section on `Social media` may have the id `social-media`."""
    heading = next(element.iterchildren(*HEADINGS), None)
    if heading is None or "section" not in element.tag + element.get("class", ""):
        return False
    name = element.get("id", "").lower()
    return name != "comments" or next(element.iterancestors("section"), None) is not None


def _article(page: Element) -> Element:
    """The smallest element that holds the running text."""
    weights = _weights(page)
    marked = [
        element
        for element in _marked(page)
        if weights[element] > weights[page] / (2 if element.find(".//h1") is None else 4)
    ]
    article = next((element for element in reversed(marked) if not _has_peers(element, weights)), page)
    while len(article) and article.tag != "article":
        child = max(article, key=weights.__getitem__)
        if (
            child.tag in _RUNNING_TEXT
            or weights[child] <= 0.7 * weights[article]
            or _has_peers(child, weights)
        ):
            break
        if child.tag == "table" and child.find(".//th") is not None:
            break
        article = child
    return article


def _has_peers(element: Element, weights: dict[Element, int]) -> bool:
    """Whether running text goes on beside an element: loose, in paragraphs, or in more boxes of its kind."""
    parent = element.getparent()
    if parent is None:
        return False
    if weights[parent] - sum(weights[child] for child in parent) >= _SHORTEST_PROSE:
        return True
    for other in parent:
        if other is element or not weights[other]:
            continue
        if element.tag in ("main", "article"):
            if other.tag == element.tag and weights[other] > weights[element] / 5:
                return True
        elif other.tag in _RUNNING_TEXT or other.tag == "table" or _is_alike(element, other, weights):
            return True
    return False


def _is_alike(element: Element, other: Element, weights: dict[Element, int]) -> bool:
    """Whether a box beside the main one holds more of the same text."""
    own, others = (f"{box.tag} {box.get('class', '')} {box.get('id', '')}" for box in (element, other))
    is_twin = own == others and element.tag != "td"
    least = 1 if is_twin or _PART_OF_ARTICLE.search(others) else 10
    return weights[other] >= least * _SHORTEST_PROSE


def _remove_link_lists(article: Element) -> None:
    """Remove menus that nothing names as such, each with the heading that stands over it alone."""
    for element in list(article.iterdescendants("ul", "ol", "div", "p", "table", "dl")):
        links = [link for link in element.iter("a") if _is_link(link)]
        if len(links) < (1 if element.tag == "div" else 2) or element.find(".//h1") is not None:
            continue
        if element.tag == "div" and len(links) == 1 and next(element.iter(*HEADINGS), None) is not None:
            continue
        text = text_of(element)
        titles = sum(_letters(text_of(title)) for title in element.iter(*HEADINGS) if title.find("a") is None)
        if sum(_letters(text_of(link)) for link in links) > 0.85 * (_letters(text) - titles) and not (
            element.tag == "p" and ends_sentence(text)
        ):
            before, after = element.getprevious(), element.getnext()
            if before is not None and before.tag in HEADINGS[1:] and (after is None or after.tag in HEADINGS):
                remove(before)
            remove(element)


def _letters(text: str) -> int:
    return len(text) - sum(map(text.count, " \n\t\xa0|·•,/"))
