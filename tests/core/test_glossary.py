import re
from pathlib import Path

from rhetora.core.glossary import find_gloss, glossary
from rhetora.core.labels import MONONUCLEAR, MULTINUCLEAR, coarse
from rhetora.core.senses import SENSES


def test_every_label_has_a_sentence_about_both_its_parts():
    kinds = {
        "satellite": (MONONUCLEAR, "N S"),
        "multinuclear": (MULTINUCLEAR, "A B"),
        "sense": (SENSES, "Arg1 Arg2"),
    }
    for kind, (labels, parts) in kinds.items():
        for label in labels:
            assert (
                sorted(re.findall(r"\b(?:[SNAB]|Arg\d)\b", find_gloss(label, kind).meaning)) == parts.split()
            )


def test_other_corpora_are_explained_only_where_they_agree():
    assert find_gloss("Concession", "satellite").label == "adversative-concession"
    assert find_gloss("cause", "satellite") is None  # in some, the nucleus is the cause


def test_the_manual_lists_the_glossary():
    def row(gloss):
        columns = [coarse(gloss.label), gloss.nuclearity] if gloss.nuclearity else []
        return f"| `{gloss.label}` | {' | '.join([*columns, gloss.meaning, gloss.example])} |"

    manual = (Path(__file__).parents[2] / "docs" / "labels.md").read_text(encoding="utf-8")
    assert re.findall(r"(?m)^\| `.*", manual) == list(map(row, glossary()))
