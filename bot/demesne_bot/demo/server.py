"""A simulated server with the bot on it, and a member who can manage it."""

from collections.abc import Callable

import discord
import simcord
from simcord.backend.models import Message
from simcord.results import to_discord_message

from demesne_bot.delivery.permissions import NEEDED
from demesne_bot.render.messages import OPEN_HOME
from demesne_rules.engine.refusal import Refusal


class Server:
    def __init__(self, env: simcord.Env, name: str = "Game night") -> None:
        self.env = env
        self.guild = env.create_guild(name)
        self.hall = self.guild.create_text_channel("general")
        staff = self.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
        self.dm = self.guild.add_member(env.create_user("DM"), roles=[staff])
        self.allow_bot(NEEDED)

    def allow_bot(self, permissions: discord.Permissions) -> None:
        """Give the bot's role these permissions alone, as its invite link would."""
        backend = self.env.backend
        role = self.guild.roles[backend.bot_user.name]
        backend.edit_role(self.guild.id, role.id, {"permissions": permissions.value})

    def join(self, name: str) -> simcord.MemberActor:
        return self.guild.add_member(self.env.create_user(name))

    @property
    def chronicle(self) -> simcord.ChannelHandle:
        return self.guild.channels["chronicle"]

    @property
    def desk(self) -> simcord.ChannelHandle:
        return self.guild.channels["dm-desk"]

    def court(self, domain: str) -> simcord.ChannelHandle:
        return self.guild.channels[f"court-{domain.lower()}"]

    def waiting(self, channel: simcord.ChannelHandle) -> list[discord.Message]:
        """The prompts that can still be answered, oldest first."""
        return self.messages(channel, lambda stored: _is_live(stored) and not _is_summary(stored))

    def unanswered(self, channel: simcord.ChannelHandle) -> int:
        """How many prompts and summaries can still be answered."""
        return sum(map(_is_live, self.env.backend.messages.get(channel.id, {}).values()))

    def summary(self) -> discord.Message | None:
        """The desk's list of what waits, if a busy turn has left one."""
        found = self.messages(self.desk, lambda stored: _is_live(stored) and _is_summary(stored))
        return found[-1] if found else None

    def messages(
        self, channel: simcord.ChannelHandle, keep: Callable[[Message], object]
    ) -> list[discord.Message]:
        """Like `channel.history()`, but converts only the messages that are wanted."""
        stored = self.env.backend.messages.get(channel.id, {})
        return [to_discord_message(self.env, stored[n]) for n in sorted(stored) if keep(stored[n])]


def _is_live(stored: Message) -> bool:
    ids = {part.get("custom_id") for row in stored.components for part in row["components"]}
    return bool(ids - {OPEN_HOME}) and not stored.is_ephemeral


def _is_summary(stored: Message) -> bool:
    return any(part.get("options") for row in stored.components for part in row["components"])


def unexpected_errors(env: simcord.Env) -> list[BaseException]:
    """simcord counts every refused command as an error. These are the rest."""
    return [error for error in env.errors if not is_refusal(error)]


def is_refusal(error: BaseException) -> bool:
    return isinstance(error.__cause__ or error, Refusal)


def labels(message: discord.Message) -> list[str]:
    return [part.label or "" for part in _controls(message) if isinstance(part, discord.Button)]


def plain_answer(prompt: discord.Message) -> str:
    """The first button that opens no form. The label of one that does trails off."""
    return next(label for label in labels(prompt) if not label.endswith("…"))


def menus(message: discord.Message) -> list[discord.SelectMenu]:
    return [part for part in _controls(message) if isinstance(part, discord.SelectMenu)]


def _controls(message: discord.Message) -> list[discord.Component]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return [part for row in rows for part in row.children]
