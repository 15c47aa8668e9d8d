"""What holds for every format: choosing it, writing whole files, reporting losses and surviving damage."""

import random
import warnings

import pytest

from rhetora import Document, InputError, formats
from rhetora.core.record import from_record, to_record

pytestmark = pytest.mark.filterwarnings("ignore::rhetora.formats.LayerWarning")

BOTH_WAYS = [format for format in formats.FORMATS.values() if format.reader and format.writer]
RECORD = {
    "format": 1,
    "id": "note",
    "text": "It rained, so we left. Nobody minded. Café ฝน.",
    "edus": ["It rained,", "so we left.", "Nobody minded.", "Café ฝน."],
    "nodes": [[0, 2, 4, "NN", "joint-list"], [0, 1, 2, "SN", "causal-cause"], [2, 3, 4, "NS", "comment"]],
    "relations": [
        {"sense": "Contingency.Cause", "connective": [[11, 13]], "arg1": [[0, 10]], "arg2": [[14, 22]]}
    ],
    "secondary_edges": [{"source": 2, "target": 5, "relation": "contrast"}],
    "signals": [{"type": "dm", "subtype": "dm", "spans": [[11, 13]], "node": 2}],
}


def mutated(data, generator):
    at = generator.randrange(len(data))
    insertions = [
        b"",
        b"",
        b"0",
        b"99",
        b"-1",
        b"\t",
        b"|",
        b"\n",
        b'"',
        b"(",
        b")",
        b"<",
        b"&",
        b"_",
        b"\xff",
    ]
    if generator.random() < 0.3:
        lines = data.split(b"\n")
        lines[generator.randrange(len(lines))] = generator.choice([b"", *lines])
        return b"\n".join(lines)
    return (
        data[:at] + generator.choice(insertions) + data[at + generator.choice([0, 1, 1, 2, 9, len(data)]) :]
    )


@pytest.mark.parametrize("format", [f for f in BOTH_WAYS if f.annotated], ids=lambda format: format.name)
def test_a_damaged_file_is_refused_or_gives_a_valid_document(tmp_path, format):
    formats.write(from_record(RECORD, "note"), path := tmp_path / f"note{format.extensions[0]}", format.name)
    data, generator, refused = path.read_bytes(), random.Random(0), 0
    for _ in range(200):
        path.write_bytes(mutated(data, generator))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            try:
                found = list(formats.read_many(path, format.name))
            except InputError as error:
                assert str(path) in str(error) and "\n" not in str(error)
                refused += 1
                continue
            for document in found:
                assert from_record(to_record(document), "copy") == document
                formats.dumps(document, format.name)
    assert 0 < refused < 200


@pytest.mark.parametrize(
    "format", [f for f in BOTH_WAYS if f.name not in ("json", "html")], ids=lambda format: format.name
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, format, encoding):
    formats.write(from_record(RECORD, "note"), path := tmp_path / f"note{format.extensions[0]}", format.name)
    clean = formats.read(path)
    path.write_bytes(path.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding))
    assert formats.read(path, strict=True) == clean


def test_losses_are_named():
    with pytest.warns(formats.LayerWarning, match="dis does not keep: secondary edges, signals, connectives"):
        formats.dumps(from_record(RECORD, "note"), "dis")
    with pytest.warns(formats.LayerWarning, match="pdtb does not keep: EDUs, tree"):
        formats.dumps(from_record(RECORD, "note"), "pdtb")


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (path := tmp_path / "old.rs3").write_text("old")
    with pytest.raises(InputError, match="one document per file"):
        formats.write_many([from_record(RECORD, "note")] * 2, path)
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "old")]


def test_many_documents_in_one_compressed_file(tmp_path):
    documents = [Document("One.", id=1), Document("Two.", id=2)]
    formats.write_many(documents, path := tmp_path / "all.jsonl.gz")
    assert list(formats.read_many(path)) == documents
    with pytest.raises(InputError, match="use read_many"):
        formats.read(path)


def test_a_folder_is_read_in_order_without_hidden_or_unknown_files(tmp_path):
    for name in ("b.txt", "a/z.MD", ".git/c.txt", ".d.txt", "e.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("Text.")
    assert [document.id for document in formats.read_many(tmp_path)] == ["z", "b"]


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: formats.read("a.docx"), "a.docx: No such file"),
        (lambda: formats.read("a.svg"), "svg cannot be read"),
        (lambda: formats.read("missing.rs3"), "missing.rs3: No such file"),
        (lambda: formats.dumps(Document(""), "pdtb2"), "pdtb2 cannot be written"),
        (lambda: formats.dumps(Document(""), "xml"), "unknown format 'xml'"),
    ],
)
def test_a_wrong_format_or_path_is_named(action, message):
    with pytest.raises(InputError, match=message):
        action()


def test_only_the_given_path_is_replaced(tmp_path):
    (raw := tmp_path / "n.raw").write_text("Precious.")
    with pytest.raises(InputError, match=r"n\.raw"):
        formats.write(from_record(RECORD, "note"), tmp_path / "n.pdtb")
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(raw, "Precious.")]
