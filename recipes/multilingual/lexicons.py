"""Word-for-word translations of common English words, as the pretrained encoder sees them.

python -m recipes.multilingual.lexicons OUTPUT.json
"""

import csv
import json
import sys
from pathlib import Path

import torch
import transformers
import wordfreq
from pythainlp.corpus import tnc

from recipes.multilingual.vocabulary import ENCODER, LANGUAGES

Lexicon = dict[str, list[str]]

_WORDS = 2_500  # of each language
_LEAST_SIMILARITY = 0.7
_FREQUENCY_BONUS = 0.015  # in similarity, for each step of a word's log rank
_NEAR = 0.025  # translations this close to the best one are kept too


@torch.inference_mode()
def main(output: Path) -> None:
    tokenizer = transformers.AutoTokenizer.from_pretrained(ENCODER)
    model = transformers.AutoModel.from_pretrained(ENCODER).eval()

    def embed(words: list[str]) -> torch.Tensor:
        rows = [tokenizer(word)["input_ids"] for word in words]
        vectors = torch.zeros(len(words), model.config.hidden_size)
        for length in set(map(len, rows)):
            chosen = [index for index, row in enumerate(rows) if len(row) == length]
            states = model(torch.tensor([rows[index] for index in chosen])).last_hidden_state
            vectors[chosen] = states.mean(1)
        return torch.nn.functional.normalize(vectors - vectors.mean(0), dim=1)

    english = common_words("en")
    english_vectors = embed(english)
    lexicons: dict[str, Lexicon] = {}
    for language in sorted(set(LANGUAGES) - {"en", "eu"}):
        words = common_words(language)
        similarities = english_vectors @ embed(words).T
        merits = similarities - _FREQUENCY_BONUS * torch.arange(1, len(words) + 1).log()
        merits[similarities < _LEAST_SIMILARITY] = -1
        lexicons[language] = {}
        for word, row in zip(english, merits, strict=True):
            best = row.topk(3)
            near = best.indices[best.values > max(float(best.values[0]) - _NEAR, 0)].tolist()
            if translations := [words[index] for index in near if words[index] != word]:
                lexicons[language][word] = translations
    output.write_text(json.dumps(lexicons, ensure_ascii=False), encoding="utf-8")


def read_lexicons(path: Path) -> dict[str, Lexicon]:
    """The lexicons in a file, with function words from a model-written table: the encoder confuses those."""
    lexicons = json.loads(path.read_bytes())
    with Path(__file__).with_name("function_words.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            for language, lexicon in lexicons.items():
                lexicon[row["en"]] = row[language].split(",") if row[language] else [row["en"]]
    return lexicons


def common_words(language: str) -> list[str]:
    """The most frequent first, without the English words that have strayed into another language's list."""
    if language == "th":
        ranked = [word for word, _ in sorted(tnc.word_freqs(), key=lambda entry: -entry[1])]
        return [word for word in ranked if not word.isascii()][:_WORDS]
    own, english = wordfreq.get_frequency_dict(language), wordfreq.get_frequency_dict("en")
    words = [word for word in list(own)[: 2 * _WORDS] if word.isalpha()]
    return [word for word in words if english.get(word, 0) < 5 * own[word]][:_WORDS]


if __name__ == "__main__":
    main(Path(sys.argv[1]))
