"""/dm succession."""

import discord
from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, give
from demesne_bot.cogs.options import choices, own_domains
from demesne_bot.cogs.tree import subcommand
from demesne_rules.campaign.succession import Succession
from demesne_rules.engine.refusal import Refusal
from demesne_rules.systems.dominion.tables import Alignment


class SuccessionCommands(Cog):
    @subcommand("dm succession", "Pass a domain to its heir, or to another new ruler")
    @app_commands.describe(
        domain="Which domain",
        name="The new ruler's name, if not the named heir",
        alignment="The new ruler's; neutral unless you say",
        abilities="The sum of the new ruler's six ability scores; otherwise they are rolled",
        player="Who plays the new ruler, if not the same player",
        heir="The new ruler inherits the title; unless you say, only if the player stays",
    )
    @app_commands.choices(alignment=choices(Alignment))
    @app_commands.autocomplete(domain=own_domains)
    async def succession(
        self,
        interaction: Interaction,
        domain: str,
        alignment: str = Alignment.NEUTRAL.value,
        abilities: int | None = None,
        player: discord.Member | None = None,
        heir: bool | None = None,
        name: str | None = None,
    ) -> None:
        if player is not None and player.bot:
            raise Refusal("A bot cannot play a ruler.")
        user = player.id if player else None
        order = Succession(
            domain=domain,
            name=name,
            alignment=alignment,
            abilities=abilities,
            player=user,
            heir=heir,
        )
        await give(interaction, order)
