"""A simulated server's messages, printed for a terminal."""

import re
from datetime import UTC, datetime

import discord
import simcord
from rich.console import Console, Group, RenderableType
from rich.markdown import Markdown
from rich.panel import Panel
from rich.text import Text

from demesne_bot.demo.server import Server, labels


class Transcript:
    def __init__(self, server: Server, console: Console) -> None:
        self._server = server
        self._console = console
        self._last_printed = 0

    def action(self, who: simcord.MemberActor, what: str) -> None:
        """Say what someone did, then print the messages that followed from it."""
        self._console.print(Text(f"\n» {who.name} {what}", style="bold cyan"))
        fresh = [
            (message, name)
            for name, channel in self._server.guild.channels.items()
            for message in self._server.messages(
                channel, lambda stored: stored.id > self._last_printed
            )
        ]
        for message, channel_name in sorted(fresh, key=lambda pair: pair[0].id):
            self._last_printed = message.id
            title = f"#{channel_name}" + " (private reply)" * message.flags.ephemeral
            self._console.print(Panel(self._body(message), title=title, title_align="left"))

    def _body(self, message: discord.Message) -> Group:
        parts: list[RenderableType] = [self._markdown(message.content)] * bool(message.content)
        for number, embed in enumerate(message.embeds):
            heading = f"**{embed.title}**\n" if embed.title else ""
            parts += [""] * bool(number)
            parts.append(self._markdown(heading + (embed.description or "")))
            parts += [Text(embed.footer.text or "", style="dim")] * bool(embed.footer.text)
        if buttons := labels(message):
            parts.append(Text(" ".join(f"[{label}]" for label in buttons), style="blue"))
        return Group(*parts)

    def _markdown(self, text: str) -> Markdown:
        readable = re.sub(r"<(@&|@|#|t:)(\d+)(?::[FR])?>", self._name, text)
        return Markdown(readable.replace("\n", "  \n"))

    def _name(self, mention: re.Match[str]) -> str:
        sign, number = mention[1], int(mention[2])
        guild = self._server.guild
        if sign == "t:":
            return f"{datetime.fromtimestamp(number, UTC):%A %d %B, %H:%M} UTC"
        if sign == "@":
            return f"@{self._server.env.backend.get_user(number).name}"
        things = guild.roles if sign == "@&" else guild.channels
        return sign[0] + next(name for name, thing in things.items() if thing.id == number)
