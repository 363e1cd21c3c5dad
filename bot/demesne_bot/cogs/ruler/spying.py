"""/spy."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, give
from demesne_bot.cogs.options import for_a_domain, other_domains
from demesne_rules.realm.military.sightings.spying import SendSpy


class SpyCommands(Cog):
    @app_commands.command(
        description="Pay to try to place an agent, who reports a domain's troops and treasury"
    )
    @app_commands.describe(target="Which domain")
    @app_commands.autocomplete(target=other_domains)
    @for_a_domain
    async def spy(self, interaction: Interaction, target: str, domain: str | None = None) -> None:
        await give(interaction, SendSpy(domain=domain, target=target))
