"""Trim the pretrained encoder's vocabulary to Rhetora's languages.

    python -m recipes.multilingual.vocabulary DATA OUTPUT

OUTPUT is a Hugging Face folder.
"""

import gzip
import json
import sys
from itertools import islice
from pathlib import Path

import numpy as np
import regex
import torch
import transformers
import wordfreq
from tokenizers import Tokenizer

from rhetora.training.embeddings import PackedEmbedding

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
LANGUAGES = ("cs", "de", "en", "es", "eu", "fa", "fr", "it", "nl", "pt", "ru", "th", "tr", "zh")
SIZE = 80_000

_SPECIAL = 4  # the first rows: start, padding, end and unknown
_LISTED_WORDS = 40_000
_CHARACTERS_READ = 700_000  # from each file
_HIDES_A_START = regex.compile(r"(?<!目)的\p{Han}|[^▁][(《「]|[,。;:)]\p{Han}")
_SCRIPTS = regex.compile(
    r"▁?[\p{Latin}\p{Cyrillic}\p{Arabic}\p{Thai}\p{Han}\p{Greek}\p{Common}\p{Inherited}]?"
)


def main(data: Path, output: Path) -> None:
    wrapper = transformers.AutoTokenizer.from_pretrained(ENCODER)
    tokenizer = Tokenizer.from_str(wrapper.backend_tokenizer.to_str())
    tokenizer.no_truncation()
    tokenizer.no_padding()
    model = transformers.AutoModel.from_pretrained(ENCODER).eval()
    shares = {language: subword_shares(tokenizer, data, language) for language in LANGUAGES}
    settings = json.loads(tokenizer.to_str())
    pieces = settings["model"]["vocab"]
    kept = choose(pieces, shares)
    for language, own in shares.items():
        print(f"{language}: {own[kept].sum():.1%} of subwords are kept")

    settings["model"]["vocab"] = [[pieces[index][0], _score(*pieces[index])] for index in kept]
    settings["added_tokens"] = settings["added_tokens"][:_SPECIAL]
    transformers.PreTrainedTokenizerFast(
        tokenizer_object=Tokenizer.from_str(json.dumps(settings)), unk_token="<unk>"
    ).save_pretrained(output)
    # Rounded now as the export will round it, so that training meets the table that ships.
    table = PackedEmbedding(model.get_input_embeddings().weight.detach()[kept])(torch.arange(len(kept)))
    model.set_input_embeddings(torch.nn.Embedding.from_pretrained(table))
    model.config.vocab_size = len(kept)
    model.save_pretrained(output)


def _score(piece: str, score: float) -> float:
    """A subword that would hide the start of a Chinese unit is made too unlikely ever to be chosen."""
    return -100.0 if _HIDES_A_START.search(piece) else round(score, 3)


def subword_shares(tokenizer: Tokenizer, data: Path, language: str) -> np.ndarray:
    """Each subword's share of a language's text, from its raw text, its training split and a word list."""
    size = tokenizer.get_vocab_size()
    files = [*data.glob(f"raw_more/{language}/*.gz"), *data.glob(f"treebanks/{language}.*.train.jsonl")]
    counts = np.zeros(size)
    for file in sorted(files):
        with (gzip.open if file.suffix == ".gz" else open)(file, "rt", encoding="utf-8") as lines:
            text = " ".join(json.loads(line)["text"][:20_000] for line in islice(lines, 2000))
        ids = tokenizer.encode(text[:_CHARACTERS_READ], add_special_tokens=False).ids
        counts += np.bincount(ids, minlength=size)
    counts /= counts.sum()
    if language in wordfreq.available_languages() and language != "zh":
        listed = list(islice(wordfreq.get_frequency_dict(language).items(), _LISTED_WORDS))
        for spell, weight in (str.lower, 1.0), (str.capitalize, 1.0 if language == "de" else 0.2):
            encodings = tokenizer.encode_batch([spell(word) for word, _ in listed], add_special_tokens=False)
            for (_, frequency), encoding in zip(listed, encodings, strict=True):
                counts[encoding.ids] += weight * frequency
    return counts / counts.sum()


def choose(pieces: list[tuple[str, float]], shares: dict[str, np.ndarray]) -> list[int]:
    """The special subwords, the single characters of the languages' scripts, and then the most frequent."""
    merit = sum(shares.values()) + 0.5 * np.exp([min(score, -5) for _, score in pieces])
    merit += [bool(_SCRIPTS.fullmatch(piece)) and len(piece) == 1 for piece, _ in pieces]
    merit[:_SPECIAL] = np.inf
    merit[-1] = 0  # the mask
    return sorted(np.argsort(-merit)[:SIZE].tolist())


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
