"""/rules: the rules as this campaign plays them."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, begin, identify, own_view, reply
from demesne_bot.cogs.options import Choices, matching
from demesne_bot.render.cards import cards
from demesne_rules.campaign.views.rulebook import rules_report, topics_like
from demesne_rules.engine.refusal import Refusal


async def _topics(interaction: Interaction, typed: str) -> Choices:
    """Not `from_campaign`, which offers only the names that hold what was typed."""
    try:
        caller = await identify(interaction)
        view = await own_view(interaction, caller)
        return matching(topics_like(view, typed, for_dm=caller.actor.is_dm), "")
    except Refusal:
        return []


class RulesCommands(Cog):
    @app_commands.command(description="Look up a rule or table as this campaign plays it")
    @app_commands.describe(topic="Any word from the rules; leave out for the index")
    @app_commands.autocomplete(topic=_topics)
    async def rules(self, interaction: Interaction, topic: str | None = None) -> None:
        caller = await begin(interaction)
        view = await own_view(interaction, caller)
        await reply(interaction, cards(rules_report(view, topic, for_dm=caller.actor.is_dm)))
