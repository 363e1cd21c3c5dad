"""The commands of the dominion rules."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, give
from demesne_bot.cogs.options import for_a_domain
from demesne_rules.dominion.holidays import DeclareHoliday


class DominionCommands(Cog):
    @app_commands.command(
        name="declare-holiday",
        description="Pay for a feast day, and raise your people's confidence",
    )
    @app_commands.describe(name="What the holiday is called")
    @for_a_domain
    async def declare_holiday(
        self, interaction: Interaction, name: str, domain: str | None = None
    ) -> None:
        await give(interaction, DeclareHoliday(domain=domain, name=name))
