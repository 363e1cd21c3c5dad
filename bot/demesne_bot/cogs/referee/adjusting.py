"""/dm adjust."""

from collections.abc import Iterable

from discord import app_commands

from demesne_bot.cogs.base import Caller, Cog, Interaction, give, own_view
from demesne_bot.cogs.options import own_domains, suggester
from demesne_bot.cogs.tree import subcommand
from demesne_rules.realm.books.adjusting import Adjust, adjustable


async def _figures(interaction: Interaction, caller: Caller) -> Iterable[str]:
    view = await own_view(interaction, caller)
    return adjustable(view, caller.actor, interaction.namespace.domain or "")


class AdjustingCommands(Cog):
    @subcommand("dm adjust", "Change any number of a domain, with a reason for the journal")
    @app_commands.describe(
        domain="Whose number",
        figure="Which number: type a few letters of it, or of its region, force or fort",
        amount="+200 adds, -1.5k takes away, and 500 or 2 gp 5 sp sets it",
        reason="Why. It goes in the journal",
        tell="Tell the court of the change and its reason; it is told unless you say",
    )
    @app_commands.autocomplete(domain=own_domains, figure=suggester(_figures))
    async def adjust(
        self,
        interaction: Interaction,
        domain: str,
        figure: str,
        amount: str,
        reason: str,
        tell: bool = True,
    ) -> None:
        order = Adjust(domain=domain, figure=figure, amount=amount, reason=reason, tell=tell)
        await give(interaction, order)
