import pytest

from rhetora import InputError
from rhetora.formats import loads


@pytest.fixture
def blocks():
    """The kind, level and text of each block that a file's content is read as."""

    def read(data, name):
        (document,) = loads(data, name=name)
        spans = sorted([*document.paragraphs, *document.non_prose], key=lambda span: span.start)
        return [(span.kind + str(getattr(span, "level", 0) or ""), span.text) for span in spans]

    return read


@pytest.fixture
def refusal():
    """The one line with which a file's content is refused, less the name that it must open with."""

    def read(data, name, **options):
        with pytest.raises(InputError) as caught:
            list(loads(data, name=name, **options))
        message = str(caught.value)
        assert message.startswith(name) and "\n" not in message
        return message.removeprefix(name)

    return read
