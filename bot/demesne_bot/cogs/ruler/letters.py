"""/letter and /withdraw-offer."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, give
from demesne_bot.cogs.options import for_a_domain, other_domains
from demesne_rules.realm.diplomacy.letters import SendLetter
from demesne_rules.realm.diplomacy.offers import WithdrawOffer


class LetterCommands(Cog):
    @app_commands.command(
        description="Write to another ruler; only your two courts and the DM read it"
    )
    @app_commands.describe(to="Which domain", text="What you have to say")
    @app_commands.autocomplete(to=other_domains)
    @for_a_domain
    async def letter(
        self, interaction: Interaction, to: str, text: str, domain: str | None = None
    ) -> None:
        await give(interaction, SendLetter(domain=domain, to=to, words=text))

    @app_commands.command(
        name="withdraw-offer", description="Take back an offer that has not been answered"
    )
    @app_commands.describe(
        to="The domain that you made it to", offer="Which, if you made several, such as alliance"
    )
    @app_commands.autocomplete(to=other_domains)
    @for_a_domain
    async def withdraw_offer(
        self, interaction: Interaction, to: str, offer: str = "", domain: str | None = None
    ) -> None:
        await give(interaction, WithdrawOffer(domain=domain, to=to, offer=offer))
