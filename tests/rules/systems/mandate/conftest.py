import pytest

from tests.rules.systems.mandate.scenes import CITY, NATION, Nations


@pytest.fixture
def w():
    """A world of the five samples."""
    return Nations()


@pytest.fixture
def war(w):
    w.relate(NATION, CITY, "war")
    return w
