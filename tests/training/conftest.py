"""A tiny encoder and a tiny corpus with a rule that can be learnt in seconds, both made here."""

import random

import pytest
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

from rhetora.core.record import from_record

SUBJECTS = ["the cook", "a farmer", "my sister", "the driver", "our guide"]
ACTIONS = ["left early", "sang loudly", "fell asleep", "bought bread", "walked home"]


def story(number):
    """`X because Y. Z but W.` with its tree, two explicit relations and an implicit one."""
    pick = random.Random(number).choice
    a, b, c, d = (f"{pick(SUBJECTS)} {pick(ACTIONS)}" for _ in range(4))
    edus = [a.capitalize(), f"because {b}.", c.capitalize(), f"but {d}."]
    text, spans = " ".join(edus), []
    for edu in edus:
        start = spans[-1][1] + 1 if spans else 0
        spans.append([start, start + len(edu)])

    def explicit(word, sense, first):
        start, end = spans[first + 1]
        marker = [[start, start + len(word)]]
        return {
            "sense": sense,
            "connective": marker,
            "arg1": [spans[first]],
            "arg2": [[start + len(word) + 1, end]],
        }

    implicit = {"sense": "Temporal.Asynchronous.Precedence", "inserted_connective": "then"}
    return from_record(
        {
            "id": f"story{number}",
            "text": text,
            "edus": spans,
            "sentence_starts": [0, 2],
            "nodes": [[0, 2, 4, "NN", "then"], [0, 1, 2, "NS", "why"], [2, 3, 4, "SN", "despite"]],
            "relations": [
                explicit("because", "Contingency.Cause.Reason", 0),
                implicit | {"arg1": [[0, spans[1][1]]], "arg2": [[spans[2][0], len(text)]]},
                explicit("but", "Comparison.Contrast", 2),
            ],
        },
        "story",
    )


@pytest.fixture(scope="session", autouse=True)
def one_thread():
    """Test workers that each take every core spin against each other."""
    import torch

    torch.set_num_threads(1)


@pytest.fixture(scope="session")
def stories():
    return [story(number) for number in range(50)]


@pytest.fixture(scope="session")
def make_encoder():
    import torch
    import transformers

    def make(folder, seed=0):
        words = sorted({word for phrase in SUBJECTS + ACTIONS for word in phrase.split()})
        names = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", "because", "but", *words]
        tokenizer = Tokenizer(models.WordPiece({name: n for n, name in enumerate(names)}, unk_token="[UNK]"))
        tokenizer.normalizer = normalizers.BertNormalizer()
        tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
        wrapper = transformers.PreTrainedTokenizerFast(
            tokenizer_object=tokenizer, unk_token="[UNK]", mask_token="[MASK]"
        )
        wrapper.save_pretrained(folder)
        torch.manual_seed(seed)
        shape = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}
        transformers.BertModel(transformers.BertConfig(vocab_size=len(names), **shape)).save_pretrained(
            folder
        )
        return str(folder)

    return make


@pytest.fixture(scope="session")
def encoder(make_encoder, tmp_path_factory):
    return make_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(scope="session")
def trained(stories, encoder, tmp_path_factory):
    """The folder of a model that `rhetora train` has fitted to the first forty stories."""
    from rhetora.cli.main import main
    from rhetora.formats import write_many

    folder = tmp_path_factory.mktemp("trained")
    write_many(stories[:40], folder / "train.jsonl")
    write_many(stories[40:], folder / "dev.jsonl")
    options = f"--encoder {encoder} --attention-layers 1 --epochs 6 --encoder-rate 3e-3 --head-rate 2e-3"
    paths = [str(folder / "train.jsonl"), "--dev", str(folder / "dev.jsonl"), "-o", str(folder / "toy")]
    with pytest.raises(SystemExit) as stop:
        main(["train", *paths, *options.split(), "--dropout", "0"])
    assert stop.value.code == 0
    return folder / "toy"
