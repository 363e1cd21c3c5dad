import pytest


@pytest.fixture
async def ashford(wire):
    """The player of Ashford, in a campaign whose turn runs every Sunday at 18:00 UTC."""
    await wire.start_bot()
    await wire.set_up()
    player = await wire.found("Ashford")
    await wire.dm.slash(wire.desk, "clock pace")
    return player
