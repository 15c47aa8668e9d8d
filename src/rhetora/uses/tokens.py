"""A tokenizer's file as a length function."""

from pathlib import Path

from rhetora.core.errors import InputError
from rhetora.core.files import StrPath, read_bytes


class TokenCounter:
    """Counts the tokens, special ones included, that a `tokenizer.json` gives a text.

    Any truncation or padding saved in the file is turned off, since either would hide the true length.
    `path` may also be the file's folder. Raises `InputError` if the file is missing, or is no tokenizer.
    """

    def __init__(self, path: StrPath) -> None:
        from tokenizers import Tokenizer

        path = Path(path, "tokenizer.json") if Path(path).is_dir() else path
        data = read_bytes(path)
        try:
            self._tokenizer = Tokenizer.from_buffer(data)
        except ValueError as error:
            raise InputError(f"{path}: not a tokenizer.json ({error})") from error
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()

    def __call__(self, text: str) -> int:
        return len(self._tokenizer.encode(text))
