"""How much a campaign adds to the database in a game year, once undo has stopped growing."""

import asyncio
from pathlib import Path
from time import perf_counter

from benchmarks.campaigns import Played, export_and_check, open_store, reference
from benchmarks.measuring import row, scratch
from demesne_rules.campaign.scenario import Scenario, bundled_scenarios

_YEARS = 3
_IN_USE = """
    SELECT (page_count - freelist_count) * page_size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size
"""


async def megabytes(campaign: Played, query: str) -> float:
    async with campaign.store.database.read() as db:
        return float((await db.exec_driver_sql(query)).scalar_one()) / 1e6


async def measure(path: Path, label: str, scenario: Scenario) -> None:
    campaign = await Played.begin(await open_store(path), scenario)
    await campaign.play(12)
    start = await megabytes(campaign, _IN_USE)
    await campaign.play(12 * _YEARS)
    growth = (await megabytes(campaign, _IN_USE) - start) / _YEARS
    undo = await megabytes(campaign, "SELECT sum(length(body)) FROM before_images")
    row(f"Database growth, {label}", f"{growth:.2f} MB a game year; undo keeps {undo:.2f} MB")
    start = perf_counter()
    size = export_and_check(campaign.store.database.path, campaign.id)
    result = f"{size / 1e6:.2f} MB; checked in {perf_counter() - start:.1f} s"
    row(f"Its export after {_YEARS + 1} years", result)
    await campaign.store.database.close()


def main() -> None:
    (marches,) = (each for each in bundled_scenarios() if each.name == "The Marches")
    with scratch() as folder:
        asyncio.run(measure(folder / "small.db", "three domains", marches))
        asyncio.run(measure(folder / "reference.db", "the reference campaign", reference()))
