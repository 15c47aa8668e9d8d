"""Score a model's PDTB-style relations on the gold data that neither training nor calibration saw.

python -m recipes.multilingual.relations DATA MODEL
"""

import sys
from pathlib import Path

import rhetora
from recipes.multilingual.corpus import talks, treebank

MEASURES = ("connective", "connective_sense", "explicit", "implicit")
TALKS = {"de": "German", "pt": "Portuguese", "ru": "Russian", "tr": "Turkish"}


def main(data: Path, model: str) -> None:
    corpora = [("PCC", "de", treebank(data, "de.pcc", "test"))]
    corpora += [("TED-MDB", code, talks(data, name, dev=False)) for code, name in TALKS.items()]
    for name, language, gold in corpora:
        found = [
            rhetora.parse({"id": each.id, "text": each.text}, model=model, lang=language) for each in gold
        ]
        scores = rhetora.evaluate(gold, found).scores
        print(name, language, *(f"{measure} {scores[measure]}" for measure in MEASURES))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
