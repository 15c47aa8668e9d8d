"""Choosing models by name, folder and language."""

import json
import shutil

import pytest

from rhetora import LanguageError, ModelError, Parser
from rhetora.store.catalogue import DEFAULT_MODELS, choose_model, find_model

ENGLISH = "The road was flooded, so we turned back. Nobody complained."
THAI = "ฝนตกหนักมาก เราจึงอยู่บ้านทั้งวัน"
GERMAN = "Wir kehrten um, weil die Straße überflutet war."


def copy_of(name, folder, /, **changes):
    path = shutil.copytree(find_model(name), folder) / "config.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes), encoding="utf-8")
    return folder


@pytest.mark.parametrize(("language", "name"), DEFAULT_MODELS.items())
def test_each_default_reads_its_language(language, name):
    assert language in choose_model(name).manifest.languages


@pytest.mark.parametrize(
    ("model", "text", "recorded"),
    [
        (None, ENGLISH, "en-small-2"),
        ("default", THAI, "th-2+multi-2"),
        ("th", THAI, "th-2"),
        ("th-paper-ward", THAI, "th-2+hmm+ward+no-binding"),
        ("th+distance-3", THAI, "th-2+distance-3"),
        ("th-hmm", f"{ENGLISH}\n\n{THAI} {THAI}", "en-small-2 th-2+hmm"),
        ("small th-hmm", f"{THAI}\n\n{ENGLISH}", "th-2+hmm en-small-2"),
    ],
)
def test_a_document_s_model_can_be_passed_back(model, text, recorded):
    document = Parser(model).parse(text)
    assert document.model == recorded
    assert Parser(recorded).parse(text) == document


@pytest.mark.parametrize("folder", ["mine", "my models/a+b@c", "small", "th", "th-law"])
@pytest.mark.parametrize("own_name", [None, "th-2"])
def test_a_folder_s_name_finds_that_folder_again(tmp_path, monkeypatch, folder, own_name):
    monkeypatch.chdir(tmp_path)
    copy_of("th", tmp_path / folder, name=own_name or folder)
    name = choose_model(f"./{folder}").name
    assert choose_model(f"{name}+hmm").folder == tmp_path / folder
    assert Parser(f"small {name}").parse(THAI).model == name


def test_a_model_that_does_not_read_the_text_is_never_replaced(tmp_path):
    with pytest.raises(ModelError, match=r'small reads en, not th.*"small th\+multi"'):
        Parser("small").parse(f"{ENGLISH}\n\n{THAI} {THAI}")
    with pytest.raises(LanguageError, match="th-paper reads th, not en"):
        Parser("th-paper").classify("It rained.", "We left.")
    german = copy_of("small", tmp_path / "de", languages=["de"])
    with pytest.raises(ModelError, match="reads de, not en"):
        Parser(german, lang="en").load()
    assert Parser(german, lang="de").parse(GERMAN).language == "de"


def test_the_engine_is_the_manifest_s_and_the_language_the_text_s(tmp_path):
    both = copy_of("small", tmp_path / "both", languages=["en", "th"], name="both")
    parser = Parser(both)
    for text, language in (ENGLISH, "en"), (THAI, "th"), (f"{ENGLISH}\n\n{THAI} {THAI}", "th"):
        document = parser.parse(text)
        assert (document.language, document.model) == (language, both.as_posix())
    assert Parser(f"{both} th").parse(THAI).model == "th-2"


@pytest.mark.parametrize(
    ("model", "message"),
    [
        ("tiny", "tiny: no such model"),
        ("en-small-9", "no such model"),
        ("small tiny", "tiny: no such model"),
        ("small+hmm", "no option 'hmm'"),
        ("small accurate", "two models for en"),
        ("vectors-en", "of kind 'vectors'"),
    ],
)
def test_wrong_names_are_refused(model, message):
    with pytest.raises(ModelError, match=message):
        Parser(model).load()
