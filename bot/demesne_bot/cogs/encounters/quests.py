"""Quests, lairs and belongings."""

from typing import Literal

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, begin, give, identify, own_view, reply, show
from demesne_bot.cogs.options import for_a_domain, from_court, own_domains
from demesne_bot.cogs.tree import subcommand
from demesne_bot.render.cards import cards
from demesne_rules.realm.domains.domains import Domain, Estate
from demesne_rules.realm.incidents.at_large import uncleared
from demesne_rules.systems.encounters.quests.quests import ClaimQuest, FinishQuest, quests_of
from demesne_rules.systems.encounters.views.quests import quest_report
from demesne_rules.systems.encounters.visitors.belongings import UseBelonging
from demesne_rules.systems.encounters.wilderness.lairs import ClearLair

_quests = from_court(lambda view, own: (quest.name for quest in quests_of(view, own.id)))
_lairs = from_court(lambda view, own: (hex_.id for hex_ in uncleared(view, own.id)))
_belongings = from_court(lambda view, own: view.get(Estate, own.id).belongings)


class EncounterCommands(Cog):
    @app_commands.command(
        description="List your quests, with their rewards and time left; a DM sees every domain's"
    )
    @for_a_domain
    async def quests(self, interaction: Interaction, domain: str | None = None) -> None:
        caller = await identify(interaction)
        if caller.actor.is_dm and not (domain or caller.court):
            view = await own_view(interaction, await begin(interaction))
            await reply(interaction, cards(quest_report(view, view.all(Domain)), view.today))
        else:
            await show(interaction, domain, lambda view, own: quest_report(view, [own]))

    @subcommand("domain quest-done", "Tell the DM that you have done a quest, for its reward")
    @app_commands.describe(quest="Which quest, if you have several", how="How you did it")
    @app_commands.autocomplete(quest=_quests)
    @for_a_domain
    async def claim_quest(
        self,
        interaction: Interaction,
        quest: str | None = None,
        how: str = "",
        domain: str | None = None,
    ) -> None:
        await give(interaction, ClaimQuest(domain=domain, quest=quest, how=how))

    @subcommand(
        "domain clear-lair",
        "Drive creatures out of a lair in your land; shows the odds first",
    )
    @app_commands.describe(
        hex="Which hex, if several have lairs",
        how="A plan for the DM to judge, in place of a fight",
    )
    @app_commands.autocomplete(hex=_lairs)
    @for_a_domain
    async def clear_lair(
        self,
        interaction: Interaction,
        hex: str | None = None,
        how: str = "",
        domain: str | None = None,
    ) -> None:
        await give(interaction, ClearLair(domain=domain, hex=hex, how=how))

    @subcommand("domain use", "Follow a treasure map, or use up something else on your sheet")
    @app_commands.describe(
        item="Which item, map or service",
        how="What you do with it, for the DM",
        discard="Give it up unused, and cross it off your sheet",
    )
    @app_commands.autocomplete(item=_belongings)
    @for_a_domain
    async def use(
        self,
        interaction: Interaction,
        item: str | None = None,
        how: str = "",
        discard: bool = False,
        domain: str | None = None,
    ) -> None:
        await give(interaction, UseBelonging(domain=domain, item=item, how=how, discard=discard))

    @subcommand("dm quest", "Mark a quest done and pay its reward, or mark it failed")
    @app_commands.describe(
        domain="Whose quest",
        quest="Which quest, if they have several",
        outcome="How it ended; done unless you say",
        words="What the players read",
    )
    @app_commands.autocomplete(domain=own_domains, quest=_quests)
    async def finish_quest(
        self,
        interaction: Interaction,
        domain: str,
        quest: str | None = None,
        outcome: Literal["done", "failed"] = "done",
        words: str = "",
    ) -> None:
        order = FinishQuest(domain=domain, quest=quest, outcome=outcome, words=words)
        await give(interaction, order)
