"""/tribute: coin demanded, offered and stopped."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, give
from demesne_bot.cogs.options import for_a_domain, other_domains
from demesne_rules.realm.diplomacy.demands import ProposeTribute, StopTribute
from demesne_rules.realm.diplomacy.tribute import USUAL_MONTHS

PAYMENT_OPTIONS = {
    "coin": "A sum paid at sealing, such as 500",
    "tribute": "A sum paid at each month's end",
    "months": f"How many months the tribute lasts; {USUAL_MONTHS} unless you say",
}
THEY_PAY = "The other side pays the coin and tribute, instead of you"


class TributeCommands(Cog):
    group = app_commands.Group(name="tribute", description="Coin that one domain pays another")

    @group.command(description="Demand coin or monthly tribute of another domain, or offer it")
    @app_commands.describe(
        to="The other domain",
        they_pay="True to demand it, or False to offer it",
        words="What your envoy says",
        **PAYMENT_OPTIONS,
    )
    @app_commands.autocomplete(to=other_domains)
    @for_a_domain
    async def propose(
        self,
        interaction: Interaction,
        to: str,
        they_pay: bool,
        tribute: str = "0",
        months: int | None = None,
        coin: str = "0",
        words: str = "",
        domain: str | None = None,
    ) -> None:
        terms = {"coin": coin, "tribute": tribute, "months": months, "they_pay": they_pay}
        await give(interaction, ProposeTribute(domain=domain, to=to, words=words, **terms))

    @group.command(description="Stop paying tribute, or let another domain off")
    @app_commands.describe(partner="The other domain")
    @app_commands.autocomplete(partner=other_domains)
    @for_a_domain
    async def stop(self, interaction: Interaction, partner: str, domain: str | None = None) -> None:
        await give(interaction, StopTribute(domain=domain, partner=partner))
