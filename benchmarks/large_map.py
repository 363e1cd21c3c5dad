"""Times the map commands at the limit of 40,000 hexes, through the bot on the simulated server."""

import asyncio
from collections.abc import Awaitable
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import TypeVar

import simcord

from demesne_bot.app import create_bot
from demesne_bot.demo.server import Server, unexpected_errors

T = TypeVar("T")

SIDE = 200
TERRAINS = ("plains", "forest", "hills", "swamp")


def spreadsheet() -> bytes:
    """A hundred domains of a hundred hexes, in unclaimed land."""
    rows = ["hex,terrain,domain,people"]
    for column in range(SIDE):
        for row in range(SIDE):
            held = column % 20 < 10 and row % 20 < 10
            holder = f"Realm {column // 20}-{row // 20},500" if held else ","
            rows.append(
                f"{column + 1:03}.{row + 1:03},{TERRAINS[(column // 7 + row // 5) % 4]},{holder}"
            )
    return "\n".join(rows).encode()


async def timed(label: str, step: Awaitable[T]) -> T:
    stalls = [0.0]

    async def watch() -> None:
        while True:
            asleep = perf_counter()
            await asyncio.sleep(0.01)
            stalls.append(perf_counter() - asleep - 0.01)

    watcher, start = asyncio.create_task(watch()), perf_counter()
    result = await step
    watcher.cancel()
    print(f"| {label} | {perf_counter() - start:.1f} s | {max(stalls):.1f} s |")
    return result


async def measure(database: Path) -> None:
    async with simcord.run(create_bot(database), settle_timeout=300) as env:
        server = Server(env)
        dm, hall = server.dm, server.hall
        await dm.slash(hall, "campaign setup")
        importing = dm.slash(hall, "campaign import", file=("map.csv", spreadsheet()))
        preview = await timed("`/campaign import` of a CSV, to its preview", importing)
        await timed("Confirm", dm.click(preview.response, label="Confirm"))
        await timed("`/map`", dm.slash(hall, "map"))
        await timed("`/map`, centred", dm.slash(hall, "map", centre="0505"))
        await timed("`/campaign export-map`", dm.slash(hall, "campaign export-map"))
        offer = await dm.slash(hall, "dm undo")
        await timed("Undoing the import", dm.click(offer.response, label="Undo"))
        if failures := unexpected_errors(env):
            raise failures[0]


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder) / "benchmark.db"))
