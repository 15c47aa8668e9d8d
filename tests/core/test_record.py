import json
from pathlib import Path

import jsonschema
import pytest

from rhetora import Document, InputError, formats
from rhetora.core.spans import Origin, Place
from rhetora.formats.align import merge

# Written by Rhetora 0.1.0. Never regenerate it.
STORED = (Path(__file__).parent / "stored" / "format1.jsonl").read_text("utf-8").splitlines()
TEXT = "It rained, so we left."


def paged():
    relation = {"connective": [[11, 13]], "arg1": [[0, 10]], "arg2": [[14, 22]]}
    record = {"format": 1, "text": TEXT, "edus": [[0, 10], [11, 22]], "relations": [relation]}
    document = Document.from_dict(record | {"paragraphs": [{"start": 0, "end": 22}], "source": "a.pdf"})
    document.origins = [Origin(0, 10, TEXT, Place(page=1)), Origin(11, 22, TEXT, Place(page=2))]
    return document


@pytest.mark.parametrize("line", STORED, ids=range(len(STORED)))
def test_a_released_record_opens_whole_and_meets_the_schema(line):
    record = json.loads(line)
    assert formats.dumps(Document.from_dict(record), "json") == line + "\n"
    assert Document.from_dict(record).to_dict() == record
    jsonschema.validate(record, Document.json_schema())


def test_the_schema_refuses_a_bad_record():
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"text": "a", "edus": [{"start": 0}]}, Document.json_schema())


def test_places_are_shown_and_only_origins_are_read():
    record = paged().to_dict()
    jsonschema.validate(record, Document.json_schema())
    assert record["edus"][1] == {"start": 11, "end": 22, "page": 2}
    for item in (record["paragraphs"][0], record["relations"][0]):
        assert (item["page"], item["last_page"]) == (1, 2)
    record["edus"][1]["page"] = "iv"
    assert Document.from_dict(record) == paged()


def test_a_bare_records_source_is_its_own_field():
    document = Document.from_dict({"text": TEXT, "source": "reddit"})
    assert (document.source, document.meta) == (None, {"source": "reddit"})


def test_merging_carries_origins_with_their_file():
    merged = merge(Document("It rained ,  so we left .", source="a.rs3"), paged())
    assert (merged.source, merged.place(13, 15)) == ("a.pdf", Place(page=2))


def test_nulls_are_as_good_as_missing_keys():
    relation = {"arg1": [[0, 2]], "arg2": [[3, 9]], "connective": None, "details": None, "other_senses": None}
    document = Document.from_dict({"text": TEXT, "edus": None, "nodes": None, "relations": [relation]})
    assert (document.relations[0].type, document.meta) == ("implicit", {})


@pytest.mark.parametrize("edu", [{"\ud800": 1}, ["\ud800", 1], [True, 2], [0, 1, 2], None])
def test_a_bad_span_gives_one_line(edu):
    with pytest.raises(InputError, match=r"^record: [^\n`]*$"):
        Document.from_dict({"text": TEXT, "edus": [edu]})
