"""/pact: marriages, alliances and trade agreements."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, give, show
from demesne_bot.cogs.options import choices, for_a_domain, from_court, other_domains
from demesne_bot.cogs.ruler.tribute import PAYMENT_OPTIONS, THEY_PAY
from demesne_rules.systems.liege.pacts.offers import EndPact, ProposePact, partners_of
from demesne_rules.systems.liege.pacts.pacts import PactKind
from demesne_rules.systems.liege.views.pacts import register

_partners = from_court(lambda view, own: (d.name for d in partners_of(view, own.id)))
_KINDS = choices(PactKind)


class PactCommands(Cog):
    pact = app_commands.Group(name="pact", description="Marriages, alliances and trade agreements")

    @pact.command(name="list", description="Show your pacts, and how far each has come")
    @for_a_domain
    async def list_(self, interaction: Interaction, domain: str | None = None) -> None:
        await show(interaction, domain, register)

    @pact.command(description="Offer another domain a marriage, alliance or trade agreement")
    @app_commands.describe(
        partner="The other domain",
        kind="An alliance, unless you say otherwise",
        terms="What each side promises; only you two and the DM can read it",
        at_once="Break with custom, and seal it as soon as it is accepted",
        they_pay=THEY_PAY,
        **PAYMENT_OPTIONS,
    )
    @app_commands.choices(kind=_KINDS)
    @app_commands.autocomplete(partner=other_domains)
    @for_a_domain
    async def propose(
        self,
        interaction: Interaction,
        partner: str,
        kind: str = PactKind.ALLIANCE.value,
        terms: str = "",
        at_once: bool = False,
        coin: str = "0",
        tribute: str = "0",
        months: int | None = None,
        they_pay: bool = False,
        domain: str | None = None,
    ) -> None:
        payment = {"coin": coin, "tribute": tribute, "months": months, "they_pay": they_pay}
        order = ProposePact(
            domain=domain, partner=partner, kind=kind, terms=terms, at_once=at_once, **payment
        )
        await give(interaction, order)

    @pact.command(description="Break off a pact, or take back an offer of one")
    @app_commands.describe(
        partner="The other domain, if you have several pacts", kind="Which of your pacts with it"
    )
    @app_commands.choices(kind=_KINDS)
    @app_commands.autocomplete(partner=_partners)
    @for_a_domain
    async def end(
        self,
        interaction: Interaction,
        partner: str | None = None,
        kind: str | None = None,
        domain: str | None = None,
    ) -> None:
        await give(interaction, EndPact(domain=domain, partner=partner, kind=kind))
