import csv
import datetime
import io
import random

import openpyxl
import pytest

from rhetora import InputError, RhetoraWarning
from rhetora.formats import loads
from rhetora.formats.documents import delimited
from rhetora.formats.items import items_of
from rhetora.formats.source import Source

FIRST, SECOND = "We left early, because it rained.", 'She said "no"; so we stayed\nat home.'
ROWS = [["id", "stars", "review"], ["a", "4", FIRST], ["b", "2", SECOND]]


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book, data = openpyxl.Workbook(write_only=True), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def read(data, name="a.csv", **options):
    return [(doc.id, doc.text, doc.meta, doc.place(0, 1).row) for doc in loads(data, name=name, **options)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("dialect", [{}, {"delimiter": ";"}, {"delimiter": "\t", "lineterminator": "\n"}])
def test_each_row_is_a_document_however_it_was_saved(dialect, encoding):
    data = written(ROWS, **dialect).encode(encoding)
    assert read(data) == [("a", FIRST, {"stars": "4"}, 2), ("b", SECOND, {"stars": "2"}, 3)]


def test_titles_and_empty_rows_are_passed_over_but_counted():
    rows = [["Reviews of 2020", "", ""], [], ROWS[0], ROWS[1], ["", "", ""], ROWS[2]]
    expected = [("a", FIRST, {"stars": "4"}, 4), ("b", SECOND, {"stars": "2"}, 6)]
    assert (
        read(written(rows))
        == read(workbook(One=rows), "a.xlsx")
        == read(workbook(One=rows), "stdin")
        == expected
    )
    assert read("sep=|\n" + written(rows, delimiter="|")) == expected


@pytest.mark.parametrize("seed", range(5))
def test_any_cells_come_back_as_written_across_batches(seed, monkeypatch):
    monkeypatch.setattr(delimited, "BATCH_BYTES", 50)
    chance = random.Random(seed)
    texts = ["x" + "".join(chance.choices('ab ,;\t"\né', k=chance.randint(0, 30))) for _ in range(150)]
    data = written([("n", "text"), *enumerate(texts)], delimiter=chance.choice(",;\t"))
    assert [text for _, text, _, _ in read(data)] == texts


def test_one_column_needs_no_quotes_and_nor_does_tsv():
    assert [row[1] for row in read(f"text\n{FIRST}\nSo, we stayed.\n")] == [FIRST, "So, we stayed."]
    lines = ['"No," she said.', '"Unclosed.', 'Closed."']
    assert [row[1] for row in read("n\ttext\n" + "".join(f"1\t{line}\n" for line in lines), "a.tsv")] == lines


def test_a_table_without_a_header_loses_no_row():
    with pytest.warns(RhetoraWarning, match="no row names the columns"):
        assert [row[:2] for row in read(written(ROWS[1:]))] == [("a-1", FIRST), ("a-2", SECOND)]


def test_columns_are_named_or_else_listed(refusal):
    data = written([["key", "pro", "con"], ["k", FIRST, SECOND]])
    assert "'key', 'pro', 'con'" in refusal(data, "a.csv")
    assert read(data, text_column="con", id_column="key") == [("k", SECOND, {"pro": FIRST}, 2)]


def test_a_bad_row_fails_alone():
    data = b'n,text\n1,"never closed\n2,Fine.\n3,one, comma\n4,Fine too.\n'
    outcomes = [item.content for item in items_of(Source("a.csv", data))]
    assert [isinstance(outcome, InputError) for outcome in outcomes] == [True, False, True, False]
    assert "row 2: a quote" in str(outcomes[0]) and "row 4: has more cells" in str(outcomes[2])


def test_every_sheet_with_texts_is_read_and_the_others_are_named():
    dated = [["day", "text"], [datetime.datetime(2020, 1, 2), FIRST]]
    with pytest.warns(RhetoraWarning, match="sheet Sums"):
        found = read(workbook(Sums=[["n"], [1]], Old=dated, Empty=[], New=dated), "a.xlsx")
    assert found == [
        (f"a-{name}-2", FIRST, {"day": "2020-01-02", "sheet": name}, 2) for name in ("Old", "New")
    ]


def test_parquet_is_read_by_name_and_by_content(tmp_path, refusal):
    pyarrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    columns = {"id": [7, 8], "body": [FIRST, None], "day": [datetime.date(2020, 1, 2), None]}
    parquet.write_table(pyarrow.table(columns), tmp_path / "a.parquet")
    data = (tmp_path / "a.parquet").read_bytes()
    assert read(data, "stdin") == [(7, FIRST, {"day": "2020-01-02"}, 1), (8, "", {"day": None}, None)]
    assert [item.load().id for item in items_of(Source(str(tmp_path / "a.parquet")))] == [7, 8]
    assert "damaged" in refusal(data[:-9], "a.parquet")
