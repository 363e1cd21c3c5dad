import pytest


@pytest.fixture
async def event(table, ashford, dice):
    """The prompt of a caravan at Ashford, which waits on the desk in turn 2."""
    dice.visitor(1)
    await table.advance()
    return table.waiting(table.desk)[0]


@pytest.fixture
async def running(table, ashford):
    """A turn runs every Sunday at 18:00 UTC."""
    await table.dm.slash(table.desk, "clock pace")
    return table
