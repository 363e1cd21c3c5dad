"""The commands of the LIEGE rules."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, give
from demesne_bot.cogs.options import for_a_domain, from_court
from demesne_rules.core.forces import forces_of
from demesne_rules.liege.forage import Forage
from demesne_rules.liege.revolts import Suppress, regions_in_revolt

_forces = from_court(lambda view, own: (force.name for force in forces_of(view, own.id)))
_revolts = from_court(lambda view, own: (region.name for region in regions_in_revolt(view, own.id)))


class LiegeCommands(Cog):
    @app_commands.command(description="Gather supplies; after the year's first, it adds unrest")
    @app_commands.describe(force="Which force, if yours stand in different hexes")
    @app_commands.autocomplete(force=_forces)
    @for_a_domain
    async def forage(
        self, interaction: Interaction, force: str | None = None, domain: str | None = None
    ) -> None:
        await give(interaction, Forage(domain=domain, force=force))

    @app_commands.command(description="Move against a revolt; the DM rules on how it goes")
    @app_commands.describe(region="Which region, if several are in revolt")
    @app_commands.autocomplete(region=_revolts)
    @for_a_domain
    async def suppress(
        self, interaction: Interaction, region: str | None = None, domain: str | None = None
    ) -> None:
        await give(interaction, Suppress(domain=domain, region=region))
