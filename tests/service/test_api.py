import json
import random
import threading
from concurrent.futures import ThreadPoolExecutor

import jsonschema
import pytest

from rhetora import Corrections, Parser
from rhetora.core.errors import warn
from rhetora.service.offsets import Utf16


def result(client, operation, **body):
    answer = client.post(
        f"/api/{operation}", content=json.dumps(body), headers={"Content-Type": "application/json"}
    )
    assert answer.status_code == 200, answer.text
    return answer.json()["result"]


def sliced(text, start, end):
    """As JavaScript's `slice`."""
    return text.encode("utf-16-le")[2 * start : 2 * end].decode("utf-16-le")


def test_each_result_is_the_librarys_and_fits_its_schema(serve, parser, text):
    client, doc = serve(), parser.parse(text)
    chunks = doc.chunks(14, overlap=1, context=True)
    expected = {
        "parse": ({}, doc.to_dict()),
        "segment": ({}, parser.segment(text).to_dict()),
        "chunk": ({"max_size": 14, "overlap": 1, "context": True}, [each.to_dict() for each in chunks]),
        "summarize": ({"words": 10}, doc.summary(words=10).to_dict()),
        "causes": ({"kind": ["cause"]}, doc.causes(kind="cause").to_dict()),
        "features": ({"per": "sentence"}, [row.to_dict() for row in doc.features(per="sentence")]),
    }
    openapi = client.get("/openapi.json").json()
    assert set(openapi["paths"]) == {f"/api/{name}" for name in (*expected, "read")}
    for name, (options, wanted) in expected.items():
        assert result(client, name, text=text, **options) == wanted
        assert result(client, name, document={"text": text}, **options) == wanted
        described = openapi["paths"][f"/api/{name}"]["post"]["responses"]["200"]["content"][
            "application/json"
        ]
        jsonschema.validate({"result": wanted, "warnings": []}, described["schema"] | openapi)


def test_what_is_given_is_kept(serve, parser, text):
    client, fixed = serve(), {"joins": [24], "nodes": [[0, 43, len(text), "NS", "mine"]]}
    assert (
        result(client, "parse", text=text, corrections=fixed)
        == parser.parse(text, corrections=Corrections(**fixed)).to_dict()
    )
    assert len(result(client, "parse", text="It rained, so we left.", edus=["It", [3, 22]])["edus"]) == 2
    assert result(client, "segment", text="Hello there, friend.", lang="th")["language"] == "th"
    assert result(client, "parse", text="A lone \ud83d half.")["text"] == "A lone \ud83d half."


def stretches(value):
    """Every `start` and `end`, and every pair, in order."""
    if isinstance(value, list):
        return [found for item in value for found in stretches(item)]
    if not isinstance(value, dict):
        return []
    own = [(value["start"], value["end"])] if "start" in value else []
    own += [pair for key in ("spans", "connective", "arg1", "arg2") for pair in value.get(key, ())]
    return own + stretches(list(value.values()))


@pytest.mark.parametrize("operation", ["parse", "segment", "chunk", "summarize", "causes", "features"])
def test_utf16_offsets_slice_the_same_text(serve, text, operation):
    client = serve()
    options = {"features": {"per": "sentence"}, "summarize": {"words": 30}}.get(operation, {})
    points = stretches(result(client, operation, text=text, **options))
    units = stretches(result(client, operation, text=text, offsets="utf-16", **options))
    assert points != units
    assert [sliced(text, *pair) for pair in units] == [text[start:end] for start, end in points]


def test_utf16_offsets_are_read_too(serve, text):
    client, fixed = serve(), {"starts": [12], "joins": [25], "nodes": [[0, 12, 43, "NS", "mine"]]}
    document = {"text": text, "meta": {"start": 50}}
    parsed = result(client, "parse", document=document, offsets="utf-16", corrections=fixed)
    assert sliced(text, **parsed["edus"][1]) == "was flooded, so we turned back."
    assert parsed["meta"] == {"start": 50, "fixed": fixed | {"relations": [], "removed": []}}
    again = result(client, "parse", document=parsed, offsets="utf-16", corrections=parsed["meta"]["fixed"])
    assert again == parsed
    halved = client.post(
        "/api/parse", json={"text": text, "offsets": "utf-16", "corrections": {"starts": [10]}}
    )
    assert halved.json() == {"message": "the UTF-16 offset 10 lies inside a character"}


def test_a_chunks_overlap_is_in_the_same_units(serve):
    body = {"text": "We 😀 left. They 😀 stayed. It 😀 rained. All 😀 slept.", "max_size": 7, "overlap": 1}
    client = serve()
    points, units = (result(client, "chunk", **body, offsets=each) for each in ("code-points", "utf-16"))
    repeated = [each["text"][: each["overlap"]] for each in points]
    assert any("😀" in each for each in repeated)
    assert [sliced(each["text"], 0, each["overlap"]) for each in units] == repeated


def test_offsets_convert_both_ways():
    chance = random.Random(0)
    for _ in range(50):
        text = "".join(chance.choices("aก😀𝒳", k=12))
        for offset in range(13):
            assert Utf16(text).from_points(offset) == (units := len(text[:offset].encode("utf-16-le")) // 2)
            assert Utf16(text).to_points(units) == offset


def test_a_file_is_read_in_any_format(serve):
    table = "key;words\nx;Café was shut.\ny;We left.\n".encode("cp1252")
    query = {"name": "t.csv", "text_column": "words", "id_column": "key", "encoding": "cp1252"}
    records = serve().post("/api/read", params=query, content=table).json()["result"]
    assert [(each["id"], each["text"]) for each in records] == [("x", "Café was shut."), ("y", "We left.")]


@pytest.mark.parametrize(
    ("path", "body", "message"),
    [
        ("parse", "{", "the body is not JSON"),
        ("parse", "[]", "must be a JSON object"),
        ("parse", "{}", 'give either "text"'),
        ("parse", '{"text": 5}', "text: Input should be a valid string"),
        ("parse", '{"text": "Hi.", "model": "/some/folder"}', "model: Extra inputs are not permitted"),
        ("parse", '{"text": "Hi.", "lang": "xx"}', "lang must be"),
        ("parse", '{"document": {"text": "Hi.", "edus": [[0, 9]]}}', "outside the text"),
        ("parse", '{"text": "Hi.", "corrections": {"start": [1]}}', "unknown field"),
        ("summarize", '{"text": "Hi.", "ratio": 2}', "ratio must be from 0 to 1"),
        ("causes", '{"text": "Hi.", "kind": "why"}', "why"),
        ("read?name=a.pdf", "%PDF-1.4 and no more", "a.pdf"),
    ],
)
def test_a_bad_request_gets_one_message(serve, path, body, message):
    answer = serve().post(f"/api/{path}", content=body, headers={"Content-Type": "application/json"})
    assert answer.status_code == 422
    assert message in answer.json()["message"]


class Waiting(Parser):
    """Holds long texts until it is told to go on, and warns of every text's length."""

    def __init__(self):
        super().__init__()
        self.holding, self.go_on = threading.Event(), threading.Event()

    def segment(self, text, *, sentences=None):
        warn(f"{len(text.text)} characters")
        if len(text.text) > 100:
            self.holding.set()
            assert self.go_on.wait(60)
        return text


def test_long_documents_neither_block_a_short_one_nor_share_its_warnings(serve):
    client = serve(parser=(parser := Waiting()), jobs=1)
    with ThreadPoolExecutor(4) as pool:
        sizes = (6_000, 6_001, 60_000, 600_000)
        waiting = [pool.submit(client.post, "/api/segment", json={"text": "a" * size}) for size in sizes]
        assert parser.holding.wait(60)
        assert client.post("/api/segment", json={"text": "Hi."}).json()["warnings"] == ["3 characters"]
        assert not any(each.done() for each in waiting)
        parser.go_on.set()
        assert [each.result().json()["warnings"] for each in waiting] == [[f"{n} characters"] for n in sizes]


def test_a_bug_is_answered_without_its_details(serve, monkeypatch):
    monkeypatch.setattr(parser := Parser(), "segment", lambda *_, **__: {}["private"])
    answer = serve(parser=parser).post("/api/segment", json={"text": "Hi."})
    assert answer.status_code == 500 and "KeyError" in answer.text and "private" not in answer.text
