"""A DM and three players play a year of The Marches, using only what Discord would give them."""

import asyncio
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from rich.console import Console

from demesne_bot.app import create_bot
from demesne_bot.demo.server import Server, labels, unexpected_errors
from demesne_bot.demo.transcript import Transcript
from demesne_rules.core.dice import SecretDice

_DOMAINS = ("Ashford", "Carrow", "Dunmere")

# What each ruler types, by the month in which they type it.
_ORDERS: dict[int, list[tuple[str, str, dict[str, str]]]] = {
    1: [("Ashford", "forage", {}), ("Carrow", "declare-holiday", {"name": "Harvest Home"})],
    2: [("Ashford", "forage", {}), ("Ashford", "visit", {})],
    4: [("Carrow", "tax", {"rate": "1 gp 5 sp"})],
    5: [("Dunmere", "declare-holiday", {"name": "The Feast of Eels"})],
    8: [("Ashford", "declare-holiday", {"name": "Shearing Day"}), ("Dunmere", "forage", {})],
}


def show_a_year(seed: int) -> None:
    with TemporaryDirectory(prefix="demesne-demo-") as folder:
        asyncio.run(_play(Path(folder) / "demo.db", seed))


async def _play(database: Path, seed: int) -> None:
    bot = create_bot(database, dice=lambda _: SecretDice(str(seed)))
    console = Console()
    console.width = min(console.width, 100)
    try:
        async with simcord.run(bot, settle_timeout=60) as env:
            # The DM advances these turns by hand.
            bot.scheduler.shutdown()
            await _Table(Server(env), console).play()
            if failures := unexpected_errors(env):
                raise failures[0]
    finally:
        await bot.close()


class _Table:
    def __init__(self, server: Server, console: Console) -> None:
        self._server = server
        self._console = console
        self._transcript = Transcript(server, console)
        self._rulers = {domain: server.join(f"{domain}-player") for domain in _DOMAINS}
        self._verdicts = cycle("✅✅🎲✅✅❌✅✅✅")

    async def play(self) -> None:
        server, dm = self._server, self._server.dm
        self._console.rule("Setting up")
        await self._type(dm, server.hall, "campaign setup", scenario="The Marches")
        for domain, ruler in self._rulers.items():
            await self._type(ruler, server.hall, "domain found", name=domain)
            await self._react(server.waiting(server.desk)[0], "✅")
        await self._type(dm, server.desk, "clock pace", turn="month", days="Sun", time="6pm")
        for month in range(1, 13):
            self._console.rule(f"Month {month}")
            for domain, command, options in _ORDERS.get(month, []):
                await self._type(self._rulers[domain], server.court(domain), command, **options)
            await self._answer_everything()
            await self._type(dm, server.desk, "clock advance")
        self._console.rule("After a year")
        for domain, ruler in self._rulers.items():
            await self._type(ruler, server.court(domain), "domain sheet")
        self._console.print(
            "\nThat was a whole year, played by the real bot on a simulated server. "
            "To play on Discord, set DISCORD_TOKEN and start `demesne run`."
        )

    async def _answer_everything(self) -> None:
        if (summary := self._server.summary()) and "Approve all" in labels(summary):
            await self._server.dm.click(summary, label="Approve all")
            self._transcript.action(self._server.dm, "clicks [Approve all]")
        while prompts := self._server.waiting(self._server.desk):
            await self._react(prompts[0], next(self._verdicts) if _is_event(prompts[0]) else "✅")
        # Dunmere's player never answers, which shows the defaults at work.
        for domain in ("Ashford", "Carrow"):
            for prompt in self._server.waiting(self._server.court(domain)):
                ruler = self._rulers[domain]
                # A label that trails off opens a form.
                label = next(label for label in labels(prompt) if not label.endswith("…"))
                await ruler.click(prompt, label=label)
                self._transcript.action(ruler, f"clicks [{label}] on “{prompt.embeds[0].title}”")

    async def _type(
        self, who: simcord.MemberActor, where: simcord.ChannelHandle, command: str, **options: str
    ) -> None:
        await who.slash(where, command, **options)
        typed = "".join(f" {name}:{value}" for name, value in options.items())
        self._transcript.action(who, f"types /{command}{typed}")

    async def _react(self, prompt: discord.Message, emoji: str) -> None:
        dm = self._server.dm
        await dm.react(prompt, emoji)
        self._transcript.action(dm, f"reacts {emoji} to “{prompt.embeds[0].title}”")


def _is_event(prompt: discord.Message) -> bool:
    return any(reaction.emoji == "🎲" for reaction in prompt.reactions)
