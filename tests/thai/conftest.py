import pytest

from rhetora import Parser
from rhetora.thai.model import ThaiModel


@pytest.fixture(scope="session")
def parser():
    return Parser("th", lang="th")


@pytest.fixture(scope="session")
def model():
    return ThaiModel.load()
