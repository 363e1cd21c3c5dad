"""Routing clicks and submitted forms by their custom ids, which are `verb:argument:…`.

discord.py's own views and modals live in memory and die with a restart. These do not.
"""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from demesne_bot.client import Demesne
from demesne_bot.cogs.base import Cog, Interaction
from demesne_bot.cogs.errors import explain
from demesne_bot.cogs.forms import reopen_form
from demesne_bot.cogs.throttle import admitted

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)


def handles(verb: str) -> Callable[[H], H]:
    """Marks the method of a cog that takes the interaction and the custom id's arguments."""

    def mark(method: H) -> H:
        vars(method)["verb"] = verb
        return method

    return mark


def handlers(bot: Demesne) -> dict[str, Handler]:
    """The marked methods of the bot's cogs, by their verbs."""
    return {
        member.verb: getattr(cog, name)
        for cog in bot.cogs.values()
        for name, member in vars(type(cog)).items()
        if hasattr(member, "verb")
    }


class Router(Cog):
    @handles("reopen")
    async def _reopen(self, interaction: Interaction, submission: str) -> None:
        await reopen_form(interaction, submission)

    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if not interaction.custom_id:
            return
        verb, *arguments = interaction.custom_id.split(":")
        if (handler := handlers(self.bot).get(verb)) is None:
            return
        try:
            if await admitted(interaction):
                await handler(interaction, *arguments)
        except Exception as error:
            await explain(interaction, error)
