"""Trim the teacher's pretrained encoder to the subwords of the model that it teaches.

python -m recipes.multilingual.teacher RUNS

It reads RUNS/encoder's tokenizer, and writes the Hugging Face folder RUNS/teacher-encoder.
"""

import sys
from pathlib import Path

import torch
import transformers

TEACHER = "FacebookAI/xlm-roberta-base"


def main(runs: Path) -> None:
    own = transformers.AutoTokenizer.from_pretrained(runs / "encoder")
    rows = transformers.AutoTokenizer.from_pretrained(TEACHER).convert_tokens_to_ids(
        own.convert_ids_to_tokens(range(len(own)))
    )
    model = transformers.AutoModel.from_pretrained(TEACHER, add_pooling_layer=False)
    model.set_input_embeddings(torch.nn.Embedding.from_pretrained(model.get_input_embeddings().weight[rows]))
    model.config.vocab_size = len(rows)
    model.save_pretrained(runs / "teacher-encoder")
    own.save_pretrained(runs / "teacher-encoder")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
