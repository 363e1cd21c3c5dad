"""/campaign calendar."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, give
from demesne_bot.cogs.options import choices
from demesne_bot.cogs.tree import subcommand
from demesne_rules.campaign.dating import SetCalendar
from demesne_rules.engine.calendar import MONTHS


class CalendarNames(Cog):
    @subcommand("campaign calendar", "Number the year, and name the era, seasons and months")
    @app_commands.describe(
        year="The number of the present year, such as 1042",
        era="What follows a year's number, such as AC; or none",
        seasons="Four names with commas, from spring to winter; or none",
        months="Twelve names with commas, from the new year; or none",
        new_year="When the year's number changes; early fall unless you say",
    )
    @app_commands.choices(new_year=choices(MONTHS))
    async def calendar(
        self,
        interaction: Interaction,
        year: int | None = None,
        era: str | None = None,
        seasons: str | None = None,
        months: str | None = None,
        new_year: str | None = None,
    ) -> None:
        order = SetCalendar(year=year, era=era, seasons=seasons, months=months, new_year=new_year)
        await give(interaction, order)
