"""Time the readers against parsing, and on very large files: documents.py DATA [--large]"""

import argparse
import csv
import io
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl
import pyarrow
import pyarrow.parquet
from document_files import WRITERS, Design, Text, pdf
from measuring import Source, print_machine, print_table, run

import rhetora
from rhetora.formats import loads

WORDS = 20_000
PAGE_WORDS = 740  # in the default design
_READ = (
    "import sys, time, rhetora; start = time.process_time(); "
    "print(sum(doc.origins[-1].place.page or 1 for doc in rhetora.read_many(sys.argv[1])), "
    "time.process_time() - start)"
)


def cpu_seconds(work: Callable[[], object], times: int) -> float:
    def once() -> float:
        started = time.process_time()
        work()
        return time.process_time() - started

    return min(once() for _ in range(times))


def with_headings(source: Source, words: int) -> Text:
    paragraphs = source.document(words).texts[0].encode("latin-1", "ignore").decode("latin-1").split("\n\n")
    text: Text = []
    for number, paragraph in enumerate(filter(str.strip, paragraphs)):
        text += [(2, f"Section {number // 8 + 1}")] * (number % 8 == 0) + [(0, " ".join(paragraph.split()))]
    return text


def tables(text: Text) -> dict[str, bytes]:
    """A paragraph in each row, beside an id and a number."""
    rows = [(f"r{number}", number % 5, words) for number, (level, words) in enumerate(text) if not level]
    header = ("id", "stars", "text")
    lines, sheet, columns = io.StringIO(), io.BytesIO(), io.BytesIO()
    csv.writer(lines).writerows([header, *rows])
    book = openpyxl.Workbook()
    for row in [header, *rows]:
        book.active.append(row)
    book.save(sheet)
    pyarrow.parquet.write_table(
        pyarrow.table(dict(zip(header, zip(*rows, strict=True), strict=True))), columns
    )
    return {"csv": lines.getvalue().encode(), "xlsx": sheet.getvalue(), "parquet": columns.getvalue()}


def against_parsing(source: Source, data: Path) -> Iterator[list[str]]:
    text = with_headings(source, WORDS)
    files = {name: write(text) for name, write in WRITERS.items()} | tables(text)
    files["pdf, two columns"] = pdf(text, Design(columns=2, indent=1, space=0))
    for path in sorted(data.glob("documents/same_text/*.pdf")):
        files[f"{path.name}, from a browser"] = path.read_bytes()
    parser = rhetora.Parser()
    parser.parse("The model is loaded before anything is timed.")
    for name, content in files.items():
        documents = list(loads(content))
        reading = cpu_seconds(lambda: list(loads(content)), 5)  # noqa: B023
        parsing = cpu_seconds(lambda: [parser.parse(document) for document in documents], 1)  # noqa: B023
        words = sum(len(document.text.split()) for document in documents)
        yield [name, f"{words / reading:,.0f}", f"{reading / parsing:.1%}"]


def large(source: Source, folder: Path) -> Iterator[list[str]]:
    text = with_headings(source, 1000 * PAGE_WORDS)
    sentences = source.sentences(1000).texts
    for share in (10, 1):
        (folder / "book.pdf").write_bytes(pdf(text[: len(text) // share]))
        with (folder / "rows.csv").open("w", encoding="utf-8", newline="") as file:
            table = csv.writer(file)
            table.writerow(("id", "stars", "text"))
            table.writerows((f"r{row}", row % 5, sentences[row % 1000]) for row in range(1_000_000 // share))
        for name, unit in (("book.pdf", "pages"), ("rows.csv", "rows")):
            done = run(sys.executable, "-c", _READ, folder / name)
            count, seconds = done.output.split()
            yield [f"{int(count):,} {unit}", f"{float(seconds):.1f}", f"{done.megabytes:.0f}"]


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    options.add_argument(
        "--large", action="store_true", help="read, without parsing, very large files instead"
    )
    arguments = options.parse_args()
    source = Source(arguments.data, "en")
    print_machine()
    if arguments.large:
        with TemporaryDirectory() as folder:
            print_table(["file", "CPU seconds", "peak MB"], large(source, Path(folder)))
    else:
        print_table(
            ["format", "words read a second", "reading / parsing"], against_parsing(source, arguments.data)
        )


if __name__ == "__main__":
    main()
