"""Check every format against real corpora.

    python benchmarks/formats.py DATA [--peers FOLDER] [--only trees gum standoff disrpt peers]

DATA holds gum, rst_zh_gcdt, rst_ru_rrt, rst_fa_persian, tedmdb and disrpt. FOLDER holds the other readers:
pip install --no-deps --target FOLDER dipo rst2dep
"""

import argparse
import sys
import tempfile
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import zip_longest
from pathlib import Path

from rhetora import Document, RhetoraWarning, formats

TREE_CORPORA = ("gum/rstweb", "rst_zh_gcdt", "rst_ru_rrt", "rst_fa_persian")

Checks = Iterator[tuple[str, bool, Path]]


def shape(document: Document) -> tuple[object, ...]:
    nodes = [(node.edus, node.parent, node.role, node.relation) for node in document.tree or ()]
    return [edu.text for edu in document.edus], nodes


def binary_shape(document: Document) -> tuple[object, ...]:
    return [edu.text for edu in document.edus], sorted(document.tree.splits() if document.tree else ())


def reread(document: Document, format: str) -> Document:
    return next(formats.loads(formats.dumps(document, format), format, strict=True))


def tree_files(data: Path, corpus: str) -> list[Path]:
    return [path for path in sorted((data / corpus).rglob("*")) if path.suffix in (".rs3", ".rs4", ".dis")]


def check_trees(data: Path) -> Checks:
    for corpus in TREE_CORPORA:
        for path in tree_files(data, corpus):
            with warnings.catch_warnings(record=True) as repairs:
                warnings.simplefilter("always")
                document = formats.read(path)
            yield f"{corpus}: reads without a repair", not repairs, path
            yield f"{corpus}: json", reread(document, "json") == document, path
            yield f"{corpus}: rs4", reread(document, "rs4").tree == document.tree, path
            for format in ("rs3", "dis", "rsd"):
                yield f"{corpus}: {format}", shape(reread(document, format)) == shape(document), path
            binary = reread(document, "dis-binary")
            yield f"{corpus}: dis-binary", binary_shape(binary) == binary_shape(document), path


def check_gum(data: Path) -> Checks:
    def column(content: str, index: int, separator: str) -> list[list[str]]:
        return [sorted(line.split("\t")[index].split(separator)) for line in content.splitlines() if line]

    for path in tree_files(data, "gum/rstweb"):
        document = formats.read(path)
        for format, folder in (("dis-binary", "lisp_binary"), ("dis", "lisp_nary")):
            path_of_own = data / "gum" / folder / f"{path.stem}.dis"
            same = formats.read(path_of_own).tree == reread(document, format).tree
            yield f"rs4 to {format} has GUM's structure and labels", same, path
        rsd = data / "gum/dependencies" / f"{path.stem}.rsd"
        own, ours = rsd.read_text(encoding="utf-8"), formats.dumps(document, "rsd")
        columns = {"text": 1, "heights": 2, "heads": 6, "relations": 7, "secondary edges": 8, "signals": 9}
        for name, index in columns.items():
            pair = (column(content.replace("|", ";"), index, ";") for content in (own, ours))
            yield f"rs4 to rsd has GUM's {name}", next(pair) == next(pair), path
        yield "GUM's rsd gives the tree of its rs4", shape(formats.read(rsd)) == shape(document), path


def check_standoff(data: Path) -> Checks:
    for corpus in ("gum/gdtb/pdtb", "tedmdb"):
        for path in formats.find_files(data / corpus, "pdtb"):
            document = formats.read(path)
            with tempfile.TemporaryDirectory() as folder:
                formats.write(document, copy := Path(folder, "copy.pdtb"))
                yield f"{corpus}: pdtb", formats.read(copy).relations == document.relations, path
                formats.write(document, copy := Path(folder, "relations.json"))
                both = (formats.read(copy).relations, document.relations)
                first, second = ([(r.type, r.connective, r.arg1, r.arg2) for r in side] for side in both)
                yield f"{corpus}: conll16", first == second, path


def check_disrpt(data: Path) -> Checks:
    for path in formats.find_files(data / "disrpt"):
        if (format := path.suffix[1:]) in ("tok", "conllu", "rels"):
            documents = enumerate(formats.read_many(path))
            ours = "".join(formats.dumps(document, format, first=not index) for index, document in documents)
            rows = (content.strip().split("\n") for content in (ours, path.read_text(encoding="utf-8")))
            same = all(
                row in (own.replace(" \t", "\t"), f"{own}\t_")
                for row, own in zip_longest(*rows, fillvalue="")
            )
            yield f"{format} comes back as it was", same, path
    for path in formats.find_files(data / "gum/gdtb/disrpt"):
        rows = len(path.read_text(encoding="utf-8").strip().split("\n")) - 1
        yield (
            "gdtb .rels: every row is read",
            sum(len(d.relations) for d in formats.read_many(path)) == rows,
            path,
        )


def check_peers(data: Path) -> Checks:
    from dep2rst import rsd2rs3
    from dipo.rst.data.reader import read_rst_file
    from rst2dep import make_rsd

    def opens(reader: Callable[..., object], *arguments: object) -> bool:
        try:
            return bool(reader(*arguments))
        except Exception:
            return False

    for corpus in TREE_CORPORA:
        for path in (path for path in tree_files(data, corpus) if path.suffix != ".dis"):
            document = formats.read(path)
            with tempfile.TemporaryDirectory() as folder:
                formats.write(document, copy := Path(folder, f"copy{path.suffix}"))
                yield f"{corpus}: dipo opens our copy", opens(read_rst_file, str(copy)), path
                yield f"{corpus}: rst2dep opens our copy", opens(make_rsd, str(copy)), path
            yield f"{corpus}: rst2dep opens our rsd", opens(rsd2rs3, formats.dumps(document, "rsd")), path


def report(checks: Checks) -> None:
    totals: Counter[str] = Counter()
    failures: dict[str, list[str]] = {}
    for name, passed, path in checks:
        totals[name] += 1
        failures.setdefault(name, []).extend([] if passed else [path.name])
    for name, total in totals.items():
        print(f"{total - len(failures[name]):5} of {total:<5} {name}", *failures[name][:3], flush=True)


def main() -> None:
    checks = {
        "trees": check_trees,
        "gum": check_gum,
        "standoff": check_standoff,
        "disrpt": check_disrpt,
        "peers": check_peers,
    }
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("data", type=Path)
    options.add_argument("--peers")
    options.add_argument("--only", nargs="+", choices=checks)
    args = options.parse_args()
    warnings.simplefilter("ignore", RhetoraWarning)
    # rst2dep's modules are imported one by one, because its package needs Stanza.
    sys.path += [f"{args.peers}/rst2dep", args.peers] if args.peers else []
    for name in args.only or [name for name in checks if args.peers or name != "peers"]:
        report(checks[name](args.data))


if __name__ == "__main__":
    main()
