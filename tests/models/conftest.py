from functools import lru_cache

import pytest

from rhetora import Parser
from rhetora.store.cache import export_folder
from rhetora.store.catalogue import find_model


@pytest.fixture(scope="session")
def parser_for():
    """Gives the parser of a shipped model. One that needs a download is skipped unless it is cached."""

    @lru_cache(maxsize=4)  # each holds its own copy of its model
    def load(model, language):
        if not export_folder(find_model(model)).is_dir():
            pytest.skip(f"{model} is not in the cache")
        return Parser(model, lang=language).load()

    return load
