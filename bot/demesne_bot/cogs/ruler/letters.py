"""/letter."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, give
from demesne_bot.cogs.options import for_a_domain, other_domains
from demesne_rules.realm.diplomacy.letters import SendLetter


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
