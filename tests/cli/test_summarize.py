import pytest

TEXTS = {"a": "We turned back.", "b": "Nobody complained."}
CORPORA = {
    "notes.csv": "id,text\n" + "".join(f"{id},{text}\n" for id, text in TEXTS.items()),
    "notes.ndjson": "".join(f'{{"id": "{id}", "text": "{text}"}}\n' for id, text in TEXTS.items()),
}


@pytest.mark.parametrize("name", CORPORA)
def test_the_summary_of_each_row_or_line_is_named(command, tmp_path, name):
    (tmp_path / name).write_text(CORPORA[name])
    result = command("summarize", name, "--words", 9)
    assert result.out == "==> a <==\nWe turned back.\n\n==> b <==\nNobody complained.\n"


def test_the_summary_of_a_lone_text_is_not(command, tmp_path):
    (tmp_path / "a.txt").write_text(TEXTS["a"])
    assert command("summarize", "a.txt", "--words", 9).out == "We turned back.\n"
