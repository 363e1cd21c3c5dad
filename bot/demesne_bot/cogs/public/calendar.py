"""/calendar."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, begin, own_view, reply
from demesne_bot.render.cards import Card, escape, markdown
from demesne_bot.service.turns.clock import outlook
from demesne_rules.campaign.views.running import calendar_lines
from demesne_rules.realm.views.chronicle.goals import the_end


class CalendarCommands(Cog):
    @app_commands.command(description="Show the date, and when the next turn runs")
    async def calendar(self, interaction: Interaction) -> None:
        caller = await begin(interaction)
        view = await own_view(interaction, caller)
        body = f"This is turn {view.turn}. {outlook(caller.campaign)}"
        body = "\n".join([body, *map(markdown, calendar_lines(view.calendar))])
        if not caller.campaign.agenda.ended:
            body = f"{body} {escape(the_end(view))}".strip()
        await reply(interaction, [Card(title=escape(view.today.name), body=body)])
