"""The first use of a model that is stored as weights and a skeleton, with a small stand-in for the hub."""

import hashlib
import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
from safetensors.numpy import load_file, save, save_file

from rhetora import ModelError, Parser
from rhetora.neural.config import Config
from rhetora.neural.skeleton import fill_skeleton
from rhetora.store.cache import export_folder
from rhetora.store.manifest import MANIFEST, SKELETON, WEIGHTS
from rhetora.training import quantising
from rhetora.training.export import export_skeleton
from rhetora.training.run import train
from rhetora.training.settings import Settings

REVISION = "c0ffee" + "0" * 34


@pytest.fixture(scope="module")
def whole(encoder, stories, tmp_path_factory):
    """A model with adapters as training exports it. Its encoder's layers are all `Balanced`."""
    folder = tmp_path_factory.mktemp("adapted") / "whole"
    settings = Settings(encoder=encoder, adapter_rank=2, attention_layers=0, epochs=2, encoder_rate=0.03)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(quantising, "TOLERANCE", 0)
        train(stories[:8], folder, settings)
    return folder


@pytest.fixture
def slim(whole, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (folder := tmp_path / "slim").mkdir()
    for name in MANIFEST, WEIGHTS, SKELETON:
        shutil.copy(whole / name, folder)
    return folder


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.asked.append((self.command, self.path, self.headers["User-Agent"]))
        self.send_response(self.server.status)
        self.send_header("X-Repo-Commit", REVISION)
        self.send_header("X-HF-Warning", "Please log in.")
        self.send_header("ETag", hashlib.sha256(self.server.content).hexdigest())
        self.send_header("Content-Length", len(self.server.content))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.server.content)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(slim, encoder, tmp_path, monkeypatch):
    """Serves the encoder, which `slim` now names as one on the hub."""
    replace(Config.load(slim), encoder="maker/tiny", encoder_revision=REVISION).save(slim)
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked, server.status = [], 200
        server.content = Path(encoder, "model.safetensors").read_bytes()
        for name in [name for name in os.environ if name.startswith("HF_")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_a_filled_skeleton_is_the_export(whole, slim, tmp_path):
    fill_skeleton(slim, tmp_path / "filled")
    for path in [*whole.glob("*.onnx"), whole / "tokenizer.json", whole / MANIFEST]:
        made, exported = (np.fromfile(each, np.int8) for each in (tmp_path / "filled" / path.name, path))
        assert (made != exported).sum() <= 2, path.name  # two libraries' sums may round differently
    assert (slim / SKELETON).stat().st_size < sum(path.stat().st_size for path in whole.glob("*.onnx")) / 4
    with ZipFile(slim / SKELETON) as archive:
        assert b'"pretrained":"encoder.layer.0.output.dense.weight"' in archive.read("plan.json")


def test_first_uses_download_the_pinned_revision_once_and_quietly(whole, slim, hub, stories, capfd):
    with ThreadPoolExecutor() as pool:
        parsed = list(pool.map(lambda model: Parser(model).parse(stories[0].text), [slim, slim, whole]))
    assert parsed[0].edus == parsed[1].edus == parsed[2].edus
    assert parsed[0].tree == parsed[1].tree
    downloads = [path for method, path, _ in hub.asked if method == "GET"]
    assert downloads == [f"/maker/tiny/resolve/{REVISION}/model.safetensors"]
    assert not any("torch" in agent for *_, agent in hub.asked)  # telemetry lists what is installed
    assert capfd.readouterr() == ("", "")

    hub.status = 403
    shutil.rmtree(os.environ["HF_HOME"])
    assert Parser(slim).parse(stories[0].text) == parsed[0]


def test_the_first_use_imports_no_training_library(slim, monkeypatch, capfd):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    Parser(slim).load()
    imported = {line.rpartition("|")[2].strip() for line in capfd.readouterr().err.splitlines()}
    assert "safetensors" in imported
    assert not imported & {"torch", "transformers", "onnx"}


def test_a_refused_download_is_one_line(slim, hub, capfd):
    hub.status = 403
    with pytest.raises(ModelError, match=r"^cannot download maker/tiny, which whole needs: .*403.*\Z"):
        Parser(slim).load()
    assert capfd.readouterr() == ("", "")
    assert [path.name for path in export_folder(slim).parent.iterdir() if path.is_dir()] == []


def test_a_child_whose_parent_is_gone_stops_in_silence(slim, hub):
    command = [sys.executable, "-m", "rhetora.neural.skeleton", slim, export_folder(slim)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.close()
        assert child.stderr.read() == b""
    assert not hub.asked


def test_another_encoder_is_refused(slim, hub, encoder):
    arrays = load_file(Path(encoder, "model.safetensors"))
    hub.content = save({name: array * 2 for name, array in arrays.items()})
    with pytest.raises(ModelError, match="not the weights that whole was trained on"):
        Parser(slim).load()
    assert not export_folder(slim).exists()


@pytest.mark.parametrize(
    ("name", "message"),
    [(WEIGHTS, "not the weights that skeleton.zip was made of"), (SKELETON, "is damaged")],
)
def test_a_cut_file_is_named(slim, tmp_path, name, message):
    (slim / name).write_bytes((slim / name).read_bytes()[:-100])
    with pytest.raises(ModelError, match=f"{name}: .*{message}"):
        fill_skeleton(slim, tmp_path / "filled")


def test_no_skeleton_is_written_that_would_not_give_the_export(whole, make_encoder, tmp_path):
    folder = shutil.copytree(whole, tmp_path / "model", ignore=shutil.ignore_patterns(SKELETON))
    replace(Config.load(folder), encoder=make_encoder(tmp_path / "other", seed=1)).save(folder)
    export_skeleton(folder)
    assert not (folder / SKELETON).exists()


def test_a_checkpoint_may_prefix_its_names(whole, encoder, tmp_path):
    folder = shutil.copytree(whole, tmp_path / "model", ignore=shutil.ignore_patterns(SKELETON))
    arrays = load_file(Path(encoder, "model.safetensors"))
    save_file({f"bert.{name}": array for name, array in arrays.items()}, tmp_path / "model.safetensors")
    replace(Config.load(folder), encoder=str(tmp_path)).save(folder)
    export_skeleton(folder)
    assert (folder / SKELETON).exists()
