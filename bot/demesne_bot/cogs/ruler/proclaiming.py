"""/proclaim."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, give
from demesne_bot.cogs.options import for_a_domain
from demesne_rules.realm.chronicle.proclamations import ProclaimAsRuler


class ProclaimCommands(Cog):
    @app_commands.command(description="Speak to the whole realm, under your ruler's name")
    @app_commands.describe(text="What your heralds are to say")
    @for_a_domain
    async def proclaim(
        self, interaction: Interaction, text: str, domain: str | None = None
    ) -> None:
        await give(interaction, ProclaimAsRuler(domain=domain, text=text))
