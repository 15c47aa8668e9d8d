from pathlib import Path

import pytest
from hypothesis import settings

import rhetora  # noqa: F401  (turns onnxruntime's telemetry off before any test imports it)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def cases():
    return Path(__file__).parent / "cases"
