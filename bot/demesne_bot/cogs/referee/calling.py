"""The DM's calling for any event out of turn, and reading of those that needed no approval."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, begin, give, own_view, reply
from demesne_bot.cogs.encounters.suggestions import creatures, own_hexes
from demesne_bot.cogs.options import from_campaign, own_domains
from demesne_bot.cogs.tree import subcommand
from demesne_bot.render.cards import cards
from demesne_rules.campaign.calling import CallEvent, callable_events
from demesne_rules.realm.views.desk import published_report

_events = from_campaign(lambda view, _: (each.label for each in callable_events(view)))


class CallingCommands(Cog):
    @subcommand("dm event", "Roll any event or check now, or enter a roll made at the table")
    @app_commands.describe(
        event="Such as weather, raid, flood, quest or confidence check; type to search",
        domain="Whom it befalls; leave out to roll the seasons for the whole map",
        roll="What the dice showed at the table, before any modifier",
        hex="Where it happens: the hex, its region or its fort",
        creature="The creature in an encounter",
        month="Plan a dominion event for a month from 1, the first of fall, to 12",
    )
    @app_commands.autocomplete(event=_events, domain=own_domains, hex=own_hexes, creature=creatures)
    async def event(
        self,
        interaction: Interaction,
        event: str,
        domain: str | None = None,
        roll: int | None = None,
        hex: str | None = None,
        creature: str | None = None,
        month: int | None = None,
    ) -> None:
        order = CallEvent(
            event=event, domain=domain, roll=roll, hex=hex, creature=creature, month=month
        )
        await give(interaction, order)

    @subcommand(
        "events published", "Show the latest events that were published without your approval"
    )
    async def published(self, interaction: Interaction) -> None:
        caller = await begin(interaction)
        caller.actor.must_be_dm()
        await reply(interaction, cards(published_report(await own_view(interaction, caller))))
