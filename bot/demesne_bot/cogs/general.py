"""Commands for everyone."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, begin, own_view, reply
from demesne_bot.render.cards import Card, cards
from demesne_bot.service.clock import outlook
from demesne_rules.core.calendar import date_name
from demesne_rules.core.reports import Line, Report, Section

FOR_THE_DM = ("campaign", "clock", "dm", "events", "bestiary", "mandate-dm")


class GeneralCommands(Cog):
    @app_commands.command(name="help", description="List the commands")
    async def help_(self, interaction: Interaction) -> None:
        await interaction.response.defer(ephemeral=True, thinking=True)
        rulers: list[Line] = []
        dms: list[Line] = []
        for command in sorted(self.bot.tree.walk_commands(), key=lambda c: c.qualified_name):
            if isinstance(command, app_commands.Command):
                group = dms if command.qualified_name.split()[0] in FOR_THE_DM else rulers
                group.append(Line(f"/{command.qualified_name}", working=command.description))
        text = "Rule a domain by slash command. I keep the books, and the DM judges."
        sections = [Section("For players", rulers), Section("For the DM", dms)]
        await reply(interaction, cards(Report("Demesne", text, sections=sections)))

    @app_commands.command(description="Show the date, and when the next turn runs")
    async def calendar(self, interaction: Interaction) -> None:
        caller = await begin(interaction)
        view = await own_view(interaction, caller)
        body = f"This is turn {view.turn}. {outlook(caller.campaign)}"
        await reply(interaction, [Card(title=date_name(view.week), body=body)])
