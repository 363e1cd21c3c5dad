"""The commands of the encounter rules."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, give
from demesne_bot.cogs.options import from_court, own_domains
from demesne_bot.cogs.tree import subcommand
from demesne_rules.encounters.quests import FinishQuest, quests_of

_quests = from_court(lambda view, own: (quest.name for quest in quests_of(view, own.id)))


class EncounterCommands(Cog):
    @subcommand("dm quest", "Mark a quest done, and pay its reward")
    @app_commands.describe(domain="Whose quest", quest="Which quest")
    @app_commands.autocomplete(domain=own_domains, quest=_quests)
    async def finish_quest(self, interaction: Interaction, domain: str, quest: str) -> None:
        await give(interaction, FinishQuest(domain=domain, quest=quest))
