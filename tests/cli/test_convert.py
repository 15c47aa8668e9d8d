import json
import shutil
from pathlib import Path

import pytest

import rhetora


def test_the_extension_picks_the_format_and_gzip_reads_back(command, cases):
    source = cases / "multiple_satellites.rs3"
    assert command("convert", source, "-o", "tree.dis.gz").status == 0
    assert command("convert", "tree.dis.gz", "-o", "tree.json").status == 0
    assert rhetora.read("tree.json").tree.splits() == rhetora.read(source).tree.splits()


def test_standard_input_takes_any_format(command, cases):
    source = cases / "latin1_declaration.rs3"
    assert (
        "crème brûlée"
        in command("convert", "-", "--from", "rs3", "--to", "dis", stdin=source.read_bytes()).out
    )


@pytest.mark.parametrize("format", ["json", "rs3", "dis"])
def test_piped_output_is_not_taken_for_prose(command, cases, format):
    written = command("convert", cases / "nary_multinuclear.rs3", "--to", format).out
    assert len(json.loads(command("convert", "-", "--to", "json", stdin=written.encode()).out)["edus"]) == 5
    as_text = command("convert", "-", "--from", "text", "--to", "json", stdin=written.encode())
    assert json.loads(as_text.out)["text"] == written


def test_a_repair_is_reported_and_strict_refuses_it(command, cases):
    arguments = ["convert", cases / "multinuc_typed_as_span.rs3", "--to", "json"]
    status, _, err = command(*arguments)
    assert status == 0 and err.startswith(f"rhetora: warning: {arguments[1]}")
    status, _, err = command(*arguments, "--strict")
    assert status == 1 and "strict" in err


def test_a_loss_is_reported_once_and_strict_refuses_it(command, cases):
    arguments = ["convert", *[cases / "multiple_satellites.rs3"] * 3, "-o", "out.tok"]
    assert command(*arguments, "--strict").status == 1 and not Path("out.tok").exists()
    status, _, err = command(*arguments)
    assert (status, err) == (0, "rhetora: warning: tok does not keep: tree\n")


def test_inputs_of_one_name_keep_their_own_outputs(command, cases):
    for folder, case in ("a", "one_segment.rs3"), ("b", "nary_multinuclear.rs3"):
        Path("in", folder).mkdir(parents=True)
        shutil.copy(cases / case, f"in/{folder}/tree.rs3")
    assert command("convert", "in", "--to", "dis", "-o", "out").status == 0
    assert [len(rhetora.read(f"out/{name}.dis").edus) for name in ("a_tree", "b_tree")] == [1, 5]
    assert "-o FOLDER/" in command("convert", "in", "-o", "both.dis").err


def test_a_companion_file_replaces_nothing_unrelated(command, cases):
    Path("notes.raw").write_text("Precious.")
    status, _, err = command("convert", cases / "one_segment.rs3", "-o", "notes.pdtb")
    assert status == 1 and "notes.raw" in err
    assert Path("notes.raw").read_text() == "Precious." and not Path("notes.pdtb").exists()


def test_a_table_of_several_documents_has_one_header(command, cases):
    out = command(
        "convert", cases / "nary_multinuclear.rs3", cases / "ids_out_of_order.rs3", "--to", "rels"
    ).out
    names = [line.split("\t")[0] for line in out.splitlines()]
    assert names == ["doc", *["nary_multinuclear"] * 4, *["ids_out_of_order"] * 2]
