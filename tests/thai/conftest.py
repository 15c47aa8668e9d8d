import pytest

from rhetora import Parser
from rhetora.thai.model import Model


@pytest.fixture(scope="session")
def parser():
    return Parser(lang="th")


@pytest.fixture(scope="session")
def model():
    return Model.load()
