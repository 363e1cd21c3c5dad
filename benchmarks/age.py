"""Reading a campaign's past after thirty years, beside doing so after one."""

import asyncio
import os
from functools import partial
from pathlib import Path

import simcord

from benchmarks.campaigns import Played
from benchmarks.maps import serving
from benchmarks.measuring import medians, ms, row, scratch
from demesne_bot.demo.server import Server
from demesne_bot.service.lifecycle import campaigns
from demesne_rules.campaign.scenario import bundled_scenarios
from demesne_rules.realm.domains.corulers import HandOver

YEARS = int(os.environ.get("DEMESNE_YEARS", "30"))
_COMMANDS = ("chronicle", "domain ledger", "domain history", "inbox", "home")
_ROUNDS = 25


async def aged(server: Server, years: int) -> simcord.MemberActor:
    """Returns one of its rulers, who has read their inbox up to the last month."""
    (marches,) = (each for each in bundled_scenarios() if each.name == "The Marches")
    bot = server.env.bot
    campaign = await campaigns.start(bot.store, server.guild.id, marches, None)
    played = Played(bot.store, campaign.id)
    await campaigns.set_dm_role(bot.store, played.id, server.guild.create_role("DM").id)
    for domain in marches.domains:
        ruler = server.join(domain.name)
        await played.give(HandOver(domain=domain.name, user=ruler.id))
    await bot.deliver(played.id)
    await played.play(12 * years - 1)
    await ruler.slash(server.hall, "inbox")
    await played.play(1)
    return ruler


async def measure(database: Path) -> None:
    async with serving(database) as first:
        ages = ((first, 1), (Server(first.env, "Old"), YEARS))
        seats = [(server, await aged(server, years)) for server, years in ages]
        for command in _COMMANDS:
            steps = (partial(ruler.slash, server.hall, command) for server, ruler in seats)
            young, old = await medians(_ROUNDS, *steps)
            result = f"{ms(old)}, {old / young:.2f}× after one year"
            row(f"`/{command}` after {YEARS} years", result, "1.5×", old <= 1.5 * young)


def main() -> None:
    with scratch() as folder:
        asyncio.run(measure(folder / "age.db"))
