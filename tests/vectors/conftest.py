import random

import pytest

from rhetora.vectors import ConnectiveVectors, count

# Each sense has a connective and verbs of its own, so that a working pipeline can tell the senses apart.
CUES = {
    "Comparison": ("but", ["refused", "denied", "failed"]),
    "Contingency": ("because", ["needed", "wanted", "feared"]),
    "Expansion": ("and", ["added", "included", "offered"]),
    "Temporal": ("before", ["finished", "reached", "started"]),
}


def _clauses(rng, sense):
    who, what = rng.choice(["we", "they", "she"]), rng.choice(["boat", "plan", "road", "bridge"])
    return f"The crew checked the {what}", f"{who} {rng.choice(CUES[sense][1])} the {what}"


@pytest.fixture(scope="session")
def texts():
    rng = random.Random(0)
    return [
        " ".join("{1}, {0} {2}.".format(CUES[sense][0], *_clauses(rng, sense)) for sense in CUES)
        for _ in range(60)
    ]


@pytest.fixture(scope="session")
def space(texts):
    return ConnectiveVectors().fit(count(texts))


@pytest.fixture(scope="session")
def labelled():
    """`labelled(n, seed)` gives pairs and senses, `n` of each sense."""

    def make(each, seed=0):
        rng = random.Random(seed)
        senses = list(CUES) * each
        return [_clauses(rng, sense) for sense in senses], senses

    return make


@pytest.fixture
def pipes(tmp_path, labelled):
    """A folder of PDTB-2 files with the paper's sections, and a folder of trees for them."""
    for section, each in ((2, 6), (20, 4), (0, 2), (23, 1), (21, 3), (22, 2)):
        lines, trees, at = [], [], 0
        for arguments, sense in zip(*labelled(each, section), strict=True):
            cells = ["Implicit", f"{section:02}", "01", *[""] * 45]
            cells[9], cells[11] = CUES[sense][0], f"{sense}.Detail"
            for column, text in zip((22, 32), arguments, strict=True):
                cells[6], cells[column], cells[column + 2] = str(at), f"{at}..{at + len(text)}", text
                at += len(text) + 2
                trees.append(f"( (S {' '.join(f'(X {word})' for word in text.split())} (. .)) )")
            lines.append("|".join(cells))
        for name, rows in (
            (f"pipes/{section:02}/wsj_{section:02}01.pipe", lines),
            (f"trees/WSJ_{section:02}01.MRG", trees),
        ):
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text("\n".join(rows) + "\n")
    return tmp_path / "pipes"
