"""Routing clicks and submitted forms by their custom ids, which are `verb:argument:…`.

discord.py's own views and modals live in memory and die with a restart. These do not.
"""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from demesne_bot.cogs.base import Cog, Interaction
from demesne_bot.cogs.errors import explain
from demesne_bot.cogs.throttle import admitted

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)

HANDLERS: dict[str, Handler] = {}


def handles(verb: str) -> Callable[[H], H]:
    """Marks the method of a cog that takes the interaction and the custom id's arguments."""

    def register(method: H) -> H:
        HANDLERS[verb] = method
        return method

    return register


class Router(Cog):
    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        verb, *arguments = (interaction.custom_id or "").split(":")
        if (method := HANDLERS.get(verb)) is None:
            return
        try:
            if await admitted(interaction):
                cog = self.bot.get_cog(method.__qualname__.partition(".")[0])
                await method(cog, interaction, *arguments)
        except Exception as error:
            await explain(interaction, error)
