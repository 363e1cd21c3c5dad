"""Routing clicks and submitted forms by their custom ids, which are `verb:argument:…`.

discord.py's own views and modals live in memory and die with a restart. These do not.
"""

from collections.abc import Awaitable, Callable, Mapping

from demesne_bot.cogs.base import Interaction
from demesne_bot.cogs.errors import explain

Handlers = Mapping[str, Callable[..., Awaitable[None]]]


async def route(interaction: Interaction, handlers: Handlers) -> None:
    """Call the verb's handler, if it is one of these, with the interaction and the arguments."""
    verb, *arguments = (interaction.custom_id or "").split(":")
    if verb in handlers:
        try:
            await handlers[verb](interaction, *arguments)
        except Exception as error:
            await explain(interaction, error)
