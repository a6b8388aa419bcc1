import pytest

from companion.vision import Recogniser


@pytest.fixture(scope="session")
def recogniser():
    return Recogniser()
