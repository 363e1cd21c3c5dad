"""/goals."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, begin, court_view, own_view, reply
from demesne_bot.cogs.options import for_a_domain
from demesne_bot.render.cards import cards
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.goals.campaign_end import CampaignEnd
from demesne_rules.realm.views.chronicle.campaign_end import standings_report
from demesne_rules.realm.views.chronicle.goals import court_goals, every_goal


class GoalCommands(Cog):
    @app_commands.command(description="Show your goals, how you stand, and when the campaign ends")
    @for_a_domain
    async def goals(self, interaction: Interaction, domain: str | None = None) -> None:
        caller = await begin(interaction)
        view, actor = await own_view(interaction, caller), caller.actor
        is_ruler = not actor.is_dm and any(actor.user in d.players for d in view.all(Domain))
        if domain or caller.court or is_ruler:
            stack = cards(court_goals(*await court_view(interaction, caller, domain)))
        else:
            stack = cards(every_goal(view))
        if standings := view.one(CampaignEnd).standings:
            stack += cards(standings_report(view, standings))
        await reply(interaction, stack)
