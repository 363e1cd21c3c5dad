"""A DM and three players play a year of The Marches, using only what Discord would give them."""

import asyncio
from itertools import cycle

import discord
import simcord
from rich.console import Console

from demesne_bot.demo.server import Server, labels, menus, plain_answer
from demesne_bot.demo.simulation import simulation
from demesne_bot.demo.transcript import Transcript

_DOMAINS = ("Ashford", "Carrow", "Dunmere")

# What each ruler types, by the month in which they type it.
_ORDERS: dict[int, list[tuple[str, str, dict[str, str]]]] = {
    1: [("Ashford", "forage", {}), ("Carrow", "declare-holiday", {"name": "Harvest Home"})],
    2: [("Ashford", "forage", {}), ("Ashford", "visit", {})],
    4: [("Carrow", "tax", {"rate": "1 gp 5 sp"})],
    5: [("Dunmere", "declare-holiday", {"name": "The Feast of Eels"})],
    8: [("Ashford", "declare-holiday", {"name": "Shearing Day"}), ("Dunmere", "forage", {})],
}

_CLOSE_UP = ("general", "chronicle", "dm-desk", "court-ashford")

# A whole year in every channel is 4,000 lines. From each of these months on: what is said of it,
# and the channels that are printed.
_CHAPTERS = {
    1: ("We follow the chronicle, the DM's desk and Ashford's private court.", _CLOSE_UP),
    4: ("Play goes on in the same way. From here we read only the chronicle.", ("chronicle",)),
    12: (
        "The year ends. We look into the court of Dunmere, whose player has answered nothing.",
        ("chronicle", "court-dunmere"),
    ),
}


def show_a_year(seed: int, *, full: bool = False) -> None:
    asyncio.run(_play(seed, full))


async def _play(seed: int, full: bool) -> None:
    console = Console()
    console.width = min(console.width, 100)
    async with simulation(seed) as server:
        await _Table(server, console, full).play()


class _Table:
    def __init__(self, server: Server, console: Console, full: bool) -> None:
        self._server = server
        self._console = console
        self._full = full
        self._transcript = Transcript(server, console)
        self._rulers = {domain: server.join(f"{domain}-player") for domain in _DOMAINS}
        self._verdicts = cycle("✅🎲✅❌✅✅✅")

    async def play(self) -> None:
        server, dm = self._server, self._server.dm
        self._console.rule("Setting up")
        await self._type(dm, server.hall, "campaign setup", scenario="The Marches")
        for domain, ruler in self._rulers.items():
            await self._type(ruler, server.hall, "domain found", name=domain)
            await self._react(server.waiting(server.desk)[0], "✅")
            if domain == _DOMAINS[0]:
                self._follow("Two more players take Carrow and Dunmere in the same way.", ())
        self._follow("The DM sets the pace, but will run this year's turns by hand.", ("dm-desk",))
        await self._type(dm, server.desk, "clock pace", turn="month", days="Sun", time="6pm")
        for month in range(1, 13):
            self._console.rule(f"Month {month}")
            if month in _CHAPTERS:
                self._follow(*_CHAPTERS[month])
            for domain, command, options in _ORDERS.get(month, []):
                await self._type(self._rulers[domain], server.court(domain), command, **options)
            await self._clear_the_desk()
            await self._decide()
            await self._type(dm, server.desk, "clock advance")
        self._console.rule("After a year")
        self._follow("The DM sees what waits, and Ashford's player how things stand.", _CLOSE_UP)
        await self._type(dm, server.desk, "inbox")
        for command in ("inbox", "domain sheet"):
            await self._type(self._rulers["Ashford"], server.court("Ashford"), command)
        self._console.print(
            "\nThat was a whole year, played by the real bot on a simulated server.\n"
            "  demesne demo --browser   lets you play, as a ruler and as the DM\n"
            "  demesne demo --full      prints every message of the year\n"
            "  demesne run              plays on Discord, once DISCORD_TOKEN is set",
            highlight=False,
        )

    def _follow(self, why: str, channels: tuple[str, ...]) -> None:
        if not self._full:
            self._console.print(f"\n{why}", style="italic")
            self._transcript.following = channels

    async def _clear_the_desk(self) -> None:
        """From a summary the DM opens the last matter to read it, and approves the rest at once."""
        server = self._server
        if summary := server.summary():
            option = menus(summary)[-1].options[-1]
            await server.dm.select(summary, [option.value])
            self._report(server.dm, summary, f"opens “{option.label}” from the summary's menu")
            await self._react(server.waiting(server.desk)[-1], "❌")
        if (summary := server.summary()) and "Approve all" in labels(summary):
            await server.dm.click(summary, label="Approve all")
            self._report(server.dm, summary, "clicks [Approve all]")
        while prompts := server.waiting(server.desk):
            await self._react(prompts[0], next(self._verdicts) if _is_event(prompts[0]) else "✅")

    async def _decide(self) -> None:
        # Dunmere's player never answers, which shows the defaults at work.
        for domain in ("Ashford", "Carrow"):
            for prompt in self._server.waiting(self._server.court(domain)):
                ruler, label = self._rulers[domain], plain_answer(prompt)
                await ruler.click(prompt, label=label)
                self._report(ruler, prompt, f"clicks [{label}] on “{prompt.embeds[0].title}”")

    async def _type(
        self, who: simcord.MemberActor, where: simcord.ChannelHandle, command: str, **options: str
    ) -> None:
        await who.slash(where, command, **options)
        typed = "".join(f" {name}:{value}" for name, value in options.items())
        self._transcript.action(who, where.id, f"types /{command}{typed}")

    async def _react(self, prompt: discord.Message, emoji: str) -> None:
        dm = self._server.dm
        await dm.react(prompt, emoji)
        self._report(dm, prompt, f"reacts {emoji} to “{prompt.embeds[0].title}”")

    def _report(self, who: simcord.MemberActor, message: discord.Message, what: str) -> None:
        self._transcript.action(who, message.channel.id, what)


def _is_event(prompt: discord.Message) -> bool:
    return any(reaction.emoji == "🎲" for reaction in prompt.reactions)
