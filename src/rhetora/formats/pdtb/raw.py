"""Finding the raw text that stand-off annotation points into."""

from pathlib import Path
from urllib.parse import quote

ANNOTATION_FOLDERS = ("gold", "ann", "annotation", "annotations", "pipe")


def beside(annotation: Path) -> Path:
    """Where Rhetora writes the raw text of a stand-off file."""
    return annotation.with_name(f"{annotation.name if annotation.suffix == '.raw' else annotation.stem}.raw")


def find_raw(annotation: Path) -> Path | None:
    """The file of the same name in a parallel `raw` folder, or beside the annotation."""
    path = annotation.absolute()
    folders = [
        folder.parent / "raw" / path.parent.relative_to(folder)
        for folder in path.parents[:3]
        if folder.name.lower() in ANNOTATION_FOLDERS
    ]
    names = (path.name, path.stem, f"{path.stem}.txt")
    folders += [path.parent / "raw", path.parent]
    candidates = [beside(path), *(folder / name for folder in folders for name in names)]
    return next((candidate for candidate in candidates if candidate != path and candidate.is_file()), None)


def conll16_raw(relations: Path, document_id: str) -> Path:
    """`raw/<DocID>`, escaped so that no id leads out of the folder."""
    name = (
        quote(document_id, safe=" ,()+=@", errors="replace")
        if set(document_id) & set("/\\:\0")
        else document_id
    )
    return relations.parent / "raw" / (name if name.strip(".") else f"_{name}")
