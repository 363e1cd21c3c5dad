"""Pictures and suggestions, through the bot on the simulated server."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import quantiles
from time import perf_counter

import simcord

from benchmarks.campaigns import export_and_check, reference
from benchmarks.measuring import Step, ms, row, scratch, stalls, timed
from demesne_bot.app import create_bot
from demesne_bot.demo.server import Server, unexpected_errors
from demesne_bot.heavy.queue import HeavyQueue
from demesne_bot.heavy.sharing import share_the_interpreter
from demesne_bot.service.lifecycle import campaigns
from demesne_bot.service.store import Store

SIDE = int(os.environ.get("DEMESNE_SIDE", "200"))
HEXES = f"{SIDE**2:,} hexes"
_TERRAINS = ("plains", "forest", "hills", "swamp")


def spreadsheet() -> bytes:
    """Domains of a hundred hexes, which hold a quarter of the land."""
    rows = ["hex,terrain,domain,people"]
    for x in range(SIDE):
        for y in range(SIDE):
            holder = f"Realm {x // 20}-{y // 20},500" if x % 20 < 10 and y % 20 < 10 else ","
            rows.append(f"{x + 1:03}.{y + 1:03},{_TERRAINS[(x // 7 + y // 5) % 4]},{holder}")
    return "\n".join(rows).encode()


@asynccontextmanager
async def serving(database: Path) -> AsyncIterator[Server]:
    bot = create_bot(database)
    async with simcord.run(bot, settle_timeout=300) as env:
        # As the bot does on connecting, which simcord skips.
        share_the_interpreter()
        bot.heavy.stand_by()
        async with bot.heavy.turn(0) as worker:
            await worker.run(int)
        yield Server(env)
        if failures := unexpected_errors(env):
            raise failures[0]
    await bot.close()


async def watched(label: str, step: Step, target: float | None = None) -> None:
    async with stalls() as late:
        time = await timed(step)
    result = f"{ms(time)}; the event loop stalled for at most {ms(max(late))}"
    row(label, result, f"{target:.0f} s" if target else "", time <= target if target else None)


async def small(database: Path) -> None:
    async with serving(database) as server:
        await campaigns.start(server.env.bot.store, server.guild.id, reference(), None)
        await server.dm.slash(server.hall, "campaign setup")
        await watched("A worker's first `/map`", lambda: server.dm.slash(server.desk, "map"))
        await watched(
            "`/map` of the reference campaign", lambda: server.dm.slash(server.desk, "map"), 1
        )


async def large(database: Path) -> None:
    async with serving(database) as server:
        dm, hall, ruler = server.dm, server.hall, server.join("ruler")

        async def confirmed(command: str, **options: object) -> None:
            await dm.click((await dm.slash(hall, command, **options)).response, label="Confirm")

        await dm.slash(hall, "campaign setup")
        file = ("map.csv", spreadsheet())
        await watched(
            f"Importing {HEXES}, with its preview",
            lambda: confirmed("campaign import", file=file),
        )
        await watched(f"`/map` of {HEXES}", lambda: dm.slash(hall, "map"))
        await exported(server.env.bot.store, server.env.bot.heavy)
        await confirmed("dm handover", domain="Realm 0-0", player=ruler)
        times = await suggestions(server, ruler)
    slow = quantiles(times, n=100)[-1]
    result = f"99% within {ms(slow)}; the slowest of {len(times):,} took {ms(max(times))}"
    row(f"Autocomplete on {HEXES}", result, "100 ms", slow <= 0.1)


async def exported(store: Store, heavy: HeavyQueue) -> None:
    start = perf_counter()
    async with heavy.turn(0) as worker:
        size = await worker.run(partial(export_and_check, store.database.path, 1))
    result = f"{size / 1e6:.1f} MB; checked in {perf_counter() - start:.0f} s"
    row(f"An export of {HEXES}", result)


async def suggestions(server: Server, ruler: simcord.MemberActor) -> list[float]:
    """Every option that suggests, for a DM and a ruler. An order before each spoils caches."""
    offered = server.dm.available_commands(server.hall)
    options = [
        (command.qualified_name, parameter.display_name)
        for command in server.env.bot.tree.walk_commands()
        for parameter in getattr(command, "parameters", ())
        if parameter.autocomplete and parameter.display_name != "domain"
        if command.qualified_name in offered
    ]
    times, rates, court = [], cycle(("2", "1")), server.guild.channels["court-realm-0-0"]
    for who in (server.dm, ruler):
        for command, option in options:
            await ruler.slash(court, "tax", rate=next(rates))
            for typed in ("", "1", "19", "199.1", "zq"):
                asking = partial(who.autocomplete, court, command, option, typed)
                times.append(await timed(asking))
    return times


def main() -> None:
    with scratch() as folder:
        asyncio.run(small(folder / "small.db"))
        asyncio.run(large(folder / "large.db"))
