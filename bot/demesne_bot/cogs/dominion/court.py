"""Holidays, guests and tournaments."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, give
from demesne_bot.cogs.options import choices, for_a_domain, other_domains
from demesne_rules.engine.refusal import Refusal
from demesne_rules.systems.dominion.court.holidays import DeclareHoliday
from demesne_rules.systems.dominion.court.tournaments import HoldTournament
from demesne_rules.systems.dominion.court.visits import Entertain, PayVisit
from demesne_rules.systems.dominion.tables import Title

_DAYS = "How long the guests stay, in days; 1 unless you say"
_RETINUE = "How many other titled guests come along"


class CourtCommands(Cog):
    @app_commands.command(
        name="declare-holiday",
        description="Pay for a feast day, and raise your people's confidence",
    )
    @app_commands.describe(
        name="What the holiday is called",
        kings="Bind your vassals too, once a year; a King's first holiday does, unless you say",
    )
    @for_a_domain
    async def declare_holiday(
        self,
        interaction: Interaction,
        name: str,
        kings: bool | None = None,
        domain: str | None = None,
    ) -> None:
        await give(interaction, DeclareHoliday(domain=domain, name=name, kings=kings))

    @app_commands.command(
        description="Visit your liege or another ruler, or pay to house a noble guest"
    )
    @app_commands.describe(
        host="The domain that you visit, which pays for your stay; your liege's unless you say",
        guest="To house guests of your own instead: the highest title among them",
        days=_DAYS,
        retinue=_RETINUE,
        prince="Your guest is a prince as well, which costs more",
    )
    @app_commands.choices(guest=choices(Title))
    @app_commands.autocomplete(host=other_domains)
    @for_a_domain
    async def visit(
        self,
        interaction: Interaction,
        host: str | None = None,
        guest: str | None = None,
        days: int = 1,
        retinue: int = 0,
        prince: bool = False,
        domain: str | None = None,
    ) -> None:
        stay = {"domain": domain, "days": days, "retinue": retinue}
        if guest is None and not prince:
            await give(interaction, PayVisit(host=host, **stay))
        elif host is None:
            await give(interaction, Entertain(title=guest or Title.PRINCE, prince=prince, **stay))
        else:
            raise Refusal("Give a host to visit, or a guest to keep, but not both.")

    @app_commands.command(description="Hold a tournament, and raise your people's confidence")
    @app_commands.describe(
        cost="Coin for the lists and prizes; the least that will do, unless you say",
        guest="The highest title among any foreign guests; you pay for their stay",
        days=_DAYS,
        retinue=_RETINUE,
    )
    @app_commands.choices(guest=choices(Title))
    @for_a_domain
    async def tournament(
        self,
        interaction: Interaction,
        cost: str | None = None,
        guest: str | None = None,
        days: int = 1,
        retinue: int = 0,
        domain: str | None = None,
    ) -> None:
        order = HoldTournament(domain=domain, cost=cost, guest=guest, days=days, retinue=retinue)
        await give(interaction, order)
