"""Giving an order whose fields are a command's options, name for name."""

from demesne_bot.cogs.base import Interaction, give
from demesne_rules.engine.orders import Order


async def forward(interaction: Interaction, kind: type[Order], **more: object) -> None:
    """An option that was left out takes the order's own default."""
    # A namespace answers to every attribute, so `dict` would take it for a mapping.
    await give(interaction, kind(**dict(iter(interaction.namespace)), **more))
