import pytest

from tests.rules.mandate.scenes import Nations


@pytest.fixture
def w():
    """A world of the five samples."""
    return Nations()
