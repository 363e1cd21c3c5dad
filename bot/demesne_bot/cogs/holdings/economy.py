"""/requisition and /trade."""

from typing import Literal

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, give, identify
from demesne_bot.cogs.options import for_a_domain, from_campaign, from_court, other_domains
from demesne_rules.realm.diplomacy.trade import trading_partners
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.holdings.settlements.requisition import (
    AskRetiree,
    Requisition,
    retreats_of,
)
from demesne_rules.systems.holdings.settlements.trading import EndTrade, OfferTrade

_retreats = from_campaign(lambda view, who: (d.name for d in retreats_of(view, who.actor.user)))
_partners = from_court(lambda view, own: (name_of(view, d) for d in trading_partners(view, own.id)))


class EconomyCommands(Cog):
    trade = app_commands.Group(name="trade", description="Agreements that open borders to trade")

    @app_commands.command(description="Ask your people for goods or services, as tax in kind")
    @app_commands.describe(
        what="What the party needs",
        value="What it is worth, such as 15 or 2 gp 5 sp",
        rarity="From 1, common, to 5, the rarest; by default 1",
        kind="Goods, unless you say otherwise",
        retired="Ask it as a favour of a domain that a character of yours retired to",
    )
    @app_commands.autocomplete(retired=_retreats)
    @for_a_domain
    async def requisition(
        self,
        interaction: Interaction,
        what: str,
        value: str,
        rarity: app_commands.Range[int, 1, 5] = 1,
        kind: Literal["goods", "services"] = "goods",
        retired: str | None = None,
        domain: str | None = None,
    ) -> None:
        turn = (await identify(interaction)).campaign.pace.length
        need = {"what": what, "value": value, "rarity": rarity, "kind": kind, "turn": turn}
        order = (
            AskRetiree(retreat=retired, **need) if retired else Requisition(domain=domain, **need)
        )
        await give(interaction, order)

    @trade.command(
        description="Offer a trade agreement, so that your settlements support each other's"
    )
    @app_commands.describe(partner="The other domain", terms="What each side promises")
    @app_commands.autocomplete(partner=other_domains)
    @for_a_domain
    async def offer(
        self, interaction: Interaction, partner: str, terms: str = "", domain: str | None = None
    ) -> None:
        await give(interaction, OfferTrade(domain=domain, partner=partner, terms=terms))

    @trade.command(description="End a trade agreement")
    @app_commands.describe(partner="The other domain")
    @app_commands.autocomplete(partner=_partners)
    @for_a_domain
    async def end(self, interaction: Interaction, partner: str, domain: str | None = None) -> None:
        await give(interaction, EndTrade(domain=domain, partner=partner))
