"""Sizes and processor times of an export: of 40,000 hexes, and of ten years of 24 domains."""

import asyncio
import gzip
import sys
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.large_map import spreadsheet
from demesne_bot.service import campaigns, clock, exporting, importing, orders
from demesne_bot.service.store import Store
from demesne_rules.core.answers import ApproveAll
from demesne_rules.core.audience import DM, REFEREE
from demesne_rules.core.corulers import HandOver
from demesne_rules.core.dice import SecretDice
from demesne_rules.core.matters import Matter
from demesne_rules.core.orders import Order
from demesne_rules.maps.files import read_map
from demesne_rules.maps.importing import import_of
from demesne_rules.scenario import new_scenario, read_scenario
from demesne_rules.systems import SYSTEMS
from tests.harness.crowd import NAMES, crowded


async def give(store: Store, order: Order) -> None:
    async with store.holding(1) as held:
        await orders.carry_out(store, held, REFEREE, order, str(held.campaign.revision))


async def play(store: Store, months: int) -> None:
    for month in range(months):
        waiting = (await store.snapshot(1)).world.where(Matter, "audience", DM)
        await give(store, ApproveAll(matters=[matter.id for matter in waiting]))
        # As the courier would, or no decision's time would ever begin.
        async with store.database.write() as db:
            await db.exec_driver_sql("UPDATE posts SET message_id = id WHERE message_id IS NULL")
        await clock.advance(store, 1, REFEREE, f"month {month}")


async def large_map(store: Store) -> None:
    await campaigns.start(store, 1, new_scenario(None, None), None)
    await give(
        store, import_of(read_map("a.csv", spreadsheet()), None, overwrite=False, prune=False)
    )
    await play(store, 6)


async def ten_years(store: Store) -> None:
    every = ", ".join(system.name for system in SYSTEMS)
    await campaigns.start(store, 1, new_scenario(None, read_scenario(crowded(24)[1]), every), None)
    for user, name in enumerate(NAMES, 2**60):
        await give(store, HandOver(domain=name, user=user, heir=f"Ruler of {name}"))
    await play(store, 120)


async def measure(database: Path, case: str) -> None:
    store = Store(database, lambda: datetime.now(UTC), lambda _: SecretDice("benchmark"))
    await store.database.migrate()
    try:
        await {"map": large_map, "years": ten_years}[case](store)
        start = process_time()
        export = await exporting.for_discord(store, 1, REFEREE)
        middle, text = process_time(), gzip.decompress(export.data)
        size = f"{len(export.data) / 2**20:.1f} MiB ({len(text) / 2**20:.0f} unpacked)"
        print(f"{size}, whole: {export.whole}, export {middle - start:.0f} s", flush=True)
        await importing.bring_in(store, 2, await importing.read(export.data, None), None)
        print(f"import {process_time() - middle:.0f} s")
    finally:
        await store.database.close()


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder) / "benchmark.db", sys.argv[1]))
