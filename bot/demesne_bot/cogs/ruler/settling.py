"""/settle: claiming free land."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, give
from demesne_bot.cogs.guide import needs
from demesne_bot.cogs.options import for_a_domain, from_court
from demesne_rules.realm.land.settling import Settle, regions_to_settle
from demesne_rules.realm.subjects import Subject

_free = from_court(lambda view, own: (region.name for region in regions_to_settle(view, own.id)))


class SettleCommands(Cog):
    @app_commands.command(description="Send families to claim a free region beside your land")
    @app_commands.describe(
        region="Its name or one of its hexes, if several lie free",
        families="How many go; by default the fewest that can claim it",
    )
    @app_commands.autocomplete(region=_free)
    @for_a_domain
    @needs(Subject.LAND)
    async def settle(
        self,
        interaction: Interaction,
        region: str | None = None,
        families: str | None = None,
        domain: str | None = None,
    ) -> None:
        await give(interaction, Settle(domain=domain, region=region, families=families))
