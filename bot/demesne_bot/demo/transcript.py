"""A simulated server's messages, printed for a terminal."""

import re
from collections.abc import Container
from datetime import UTC, datetime

import discord
import simcord
from rich.console import Console, Group, RenderableType
from rich.markdown import Markdown
from rich.panel import Panel
from rich.text import Text

from demesne_bot.demo.server import Server, labels, menus


class Transcript:
    def __init__(self, server: Server, console: Console) -> None:
        self._server = server
        self._console = console
        self._last_printed = 0
        self.following: Container[str | None] | None = None
        """The names of the channels to print, if not all."""

    def action(self, who: simcord.MemberActor, channel_id: int, what: str) -> None:
        """Say what someone did in a channel, then print the messages that followed from it."""
        if self._follows(self._server.env.backend.get_channel(channel_id).name):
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
            if self._follows(channel_name):
                title = f"#{channel_name}"
                if message.flags.ephemeral:
                    title += " (private reply)"
                self._console.print(Panel(self._body(message), title=title, title_align="left"))

    def _follows(self, channel_name: str | None) -> bool:
        return self.following is None or channel_name in self.following

    def _body(self, message: discord.Message) -> Group:
        parts: list[RenderableType] = [self._markdown(message.content)] if message.content else []
        for number, embed in enumerate(message.embeds):
            heading = f"**{embed.title}**\n" if embed.title else ""
            if number:
                parts.append("")
            parts.append(self._markdown(heading + (embed.description or "")))
            if embed.footer.text:
                parts.append(Text(embed.footer.text, style="dim"))
        if buttons := labels(message):
            parts.append(Text(" ".join(f"[{label}]" for label in buttons), style="blue"))
        parts += [Text(f"[{menu.placeholder} ▾]", style="blue") for menu in menus(message)]
        return Group(*parts)

    def _markdown(self, text: str) -> Markdown:
        readable = re.sub(r"<(@&|@|#|t:)(\d+)(?::[FR])?>", self._name, text)
        unlinked = re.sub(r" ?\[open\]\(\S+?\)", "", readable)
        return Markdown(unlinked.replace("\n", "  \n"))

    def _name(self, mention: re.Match[str]) -> str:
        sign, number = mention[1], int(mention[2])
        guild = self._server.guild
        if sign == "t:":
            return f"{datetime.fromtimestamp(number, UTC):%A %d %B, %H:%M} UTC"
        if sign == "@":
            return f"@{self._server.env.backend.get_user(number).name}"
        things = guild.roles if sign == "@&" else guild.channels
        return sign[0] + next(name for name, thing in things.items() if thing.id == number)
