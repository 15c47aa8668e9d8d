"""What a paragraph's style says of its role, in Word and in LibreOffice alike."""

import re
from dataclasses import dataclass, replace

from rhetora.formats.documents.blocks import SourceBlock, squeezed, unstyled

# Files hold the English names of the built-in styles, whatever language the program is in.
_ROLES = re.compile(
    r"""(?P<heading>heading(?P<level>[1-9])|title)
      | (?P<caption>\w*caption|illustration|table|figure|drawing)
      | (?P<contents>(?:toc|contents)(?:\d+|heading)|tableoffigures)
      | (?P<code>(?:source)?code(?:block)?|(?:html)?preformatted(?:text)?|verbatim|macro(?:text)?)
      | (?P<text>subtitle|author|date|tablecontents)""",
    re.VERBOSE,
)
_EMPTY_LINE = re.compile(r"\n[^\S\n]*+\n")


@dataclass(frozen=True, slots=True)
class Style:
    """`level` is a heading's rank. `numbering` names a list, and `depth` counts its nesting from 0."""

    kind: str = "text"
    level: int = 0
    bold: bool = False
    raised: bool = False
    numbering: str | None = None
    depth: int = 0


def named(name: str, parent: Style) -> Style:
    """The style called `name`, which has its parent's role unless the name gives it one."""
    role = _ROLES.fullmatch(name.lower().replace("_20_", "").replace(" ", ""))
    return replace(parent, kind=str(role.lastgroup), level=int(role["level"] or 1)) if role else parent


def styled(text: str, style: Style, label: str = "") -> list[SourceBlock]:
    """The blocks for one paragraph, with the bullet or number that is shown before it."""
    if style.kind == "code":
        return [SourceBlock("code", text)]
    if style.kind == "heading":
        return [SourceBlock("heading", squeezed(text if label == "-" else f"{label} {text}"), style.level)]
    if style.kind != "text":
        return [SourceBlock(style.kind, squeezed(f"{label} {text}"))]
    if label:
        return [SourceBlock("item", squeezed(f"{label} {text}"), style.depth + 1)]
    return [unstyled(squeezed(part), bold=style.bold) for part in _EMPTY_LINE.split(text)]
