"""/domain: gaining one, and reading its records."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, give, show
from demesne_bot.cogs.options import for_a_domain, from_campaign
from demesne_bot.cogs.tree import subcommand
from demesne_rules.core.domains import Domain
from demesne_rules.core.founding import Found
from demesne_rules.core.sheet import domain_sheet
from demesne_rules.systems import SYSTEMS

_unruled = from_campaign(lambda view, _: (d.name for d in view.all(Domain) if not d.players))


class DomainCommands(Cog):
    @subcommand("domain found", "Ask the DM for a domain to rule")
    @app_commands.describe(name="A new name, or that of a domain without a player")
    @app_commands.autocomplete(name=_unruled)
    async def found(self, interaction: Interaction, name: str) -> None:
        await give(interaction, Found(name=name, ruler=interaction.user.display_name))

    @subcommand("domain sheet", "Show your land, people, money and forces")
    @for_a_domain
    async def sheet(self, interaction: Interaction, domain: str | None = None) -> None:
        await show(interaction, domain, lambda view, own: domain_sheet(view, SYSTEMS, own))
