"""The DM's commands: the secret list of events, confidence, rulers and land."""

from collections.abc import Callable, Iterable
from typing import Any

from discord import app_commands

from demesne_bot.cogs.base import Caller, Cog, Interaction, begin, give, own_view, reply
from demesne_bot.cogs.options import choices, from_campaign, own_domains, suggester
from demesne_bot.cogs.tree import subcommand
from demesne_bot.render.cards import cards
from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.words.text import Named
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import called
from demesne_rules.realm.land.hexes import Location
from demesne_rules.realm.land.places import place_names
from demesne_rules.systems.dominion.confidence.bands import Clan
from demesne_rules.systems.dominion.dm.refereeing import (
    JudgeConfidence,
    SetClan,
    SetMilitia,
    Survey,
)
from demesne_rules.systems.dominion.events.plans import ChangePlan, plans_of
from demesne_rules.systems.dominion.views.events import plan_report

_WHICH = "Which domain"
_MONTH = "The new month, from 1, the first of the year, to 12"


def _of_the_domain(things: Callable[[World, DomainId], Iterable[Named]]) -> Any:
    """Suggests what the command's `domain` has, as far as the caller may know of it."""

    async def names(interaction: Interaction, caller: Caller) -> list[str]:
        view = await own_view(interaction, caller)
        domain = called(view, interaction.namespace.domain or "")
        return [thing.name for thing in things(view, domain.id)] if domain else []

    return suggester(names)


_planned = _of_the_domain(plans_of)
_clans = _of_the_domain(lambda view, domain: view.where(Clan, "domain", domain))
_places = from_campaign(lambda view, _: place_names(view))


class DominionDmCommands(Cog):
    @subcommand("events list", "Show the events to come, and any spies at large")
    @app_commands.describe(domain="Only this domain's")
    @app_commands.autocomplete(domain=own_domains)
    async def list_events(self, interaction: Interaction, domain: str | None = None) -> None:
        caller = await begin(interaction)
        caller.actor.must_be_dm()
        await reply(interaction, cards(plan_report(await own_view(interaction, caller), domain)))

    @subcommand("events move", "Move a planned event to another month")
    @app_commands.describe(domain=_WHICH, event="Which event", month=_MONTH)
    @app_commands.autocomplete(domain=own_domains, event=_planned)
    async def move(self, interaction: Interaction, domain: str, event: str, month: int) -> None:
        await give(interaction, ChangePlan(domain=domain, event=event, month=month))

    @subcommand("events veto", "Strike a planned event off the list")
    @app_commands.describe(domain=_WHICH, event="Which event")
    @app_commands.autocomplete(domain=own_domains, event=_planned)
    async def veto(self, interaction: Interaction, domain: str, event: str) -> None:
        await give(interaction, ChangePlan(domain=domain, event=event))

    @subcommand("dm confidence", "Adjust a domain's confidence, or make a check")
    @app_commands.describe(
        domain=_WHICH,
        reason="Why; the ruler reads this",
        points="What to add to the score, such as 5 or -10",
        past_caps="Ignore the caps of 10 an item and 50 a month",
        check="Also set the band from the score now, as when an enemy invades",
    )
    @app_commands.autocomplete(domain=own_domains)
    async def confidence(
        self,
        interaction: Interaction,
        domain: str,
        reason: str,
        points: int = 0,
        past_caps: bool = False,
        check: bool = False,
    ) -> None:
        order = JudgeConfidence(
            domain=domain, reason=reason, points=points, past_caps=past_caps, check=check
        )
        await give(interaction, order)

    @subcommand("dm militia", "Say whether an unhappy domain's peasant militia is in the field")
    @app_commands.describe(domain=_WHICH, afield="In the field, it cuts income further")
    @app_commands.autocomplete(domain=own_domains)
    async def militia(self, interaction: Interaction, domain: str, afield: bool) -> None:
        await give(interaction, SetMilitia(domain=domain, afield=afield))

    @subcommand("dm clan", "Record a demi-human clan in or beside a domain")
    @app_commands.describe(
        domain=_WHICH, name="Such as The Deepdelve dwarves", gone="Remove the clan instead"
    )
    @app_commands.autocomplete(domain=own_domains, name=_clans)
    async def clan(
        self, interaction: Interaction, domain: str, name: str, gone: bool = False
    ) -> None:
        await give(interaction, SetClan(domain=domain, name=name, gone=gone))

    @subcommand("dm survey", "Set a region's type, and roll the people and resources it lacks")
    @app_commands.describe(
        hex="The region's name, or one of its hexes",
        location="Its type, which sets its starting people; as the rules suggest unless you say",
    )
    @app_commands.autocomplete(hex=_places)
    @app_commands.choices(location=choices(Location))
    async def survey(self, interaction: Interaction, hex: str, location: str | None = None) -> None:
        await give(interaction, Survey(hex=hex, location=location))
