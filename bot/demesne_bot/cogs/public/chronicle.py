"""/chronicle."""

import io
from functools import partial

import discord
from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, begin, identify
from demesne_bot.cogs.components import handles
from demesne_bot.cogs.progress import worked_out
from demesne_bot.render.messages import buttons, embeds
from demesne_bot.service.reading import chronicle, keepsake

_KEEP_IT = (
    "Save it and open it in a browser. It holds only what everyone may know, so share it freely."
)


class ChronicleCommands(Cog):
    @app_commands.command(description="Read the realm's public history")
    @app_commands.describe(
        year="Open it at this game year; otherwise at its end",
        export="Get all of it as a Markdown file",
        html="Get all of it as one web page to keep, with maps and charts",
    )
    async def chronicle(
        self,
        interaction: Interaction,
        year: int | None = None,
        export: bool = False,
        html: bool = False,
    ) -> None:
        campaign, _, _ = await begin(interaction)
        if html:
            job = partial(keepsake.write, self.bot.store.database.path, campaign.id)
            page = await worked_out(interaction, "Writing the chronicle", job)
            file = discord.File(io.BytesIO(page), "chronicle.html")
            await interaction.edit_original_response(content=_KEEP_IT, attachments=[file])
        elif export:
            text = await chronicle.as_markdown(self.bot.store, campaign.id, campaign.name)
            file = discord.File(io.BytesIO(text.encode()), "chronicle.md")
            await interaction.edit_original_response(attachments=[file])
        else:
            await _show(interaction, await chronicle.page(self.bot.store, campaign.id, None, year))

    @handles("chronicle")
    async def _turn_page(self, interaction: Interaction, number: str) -> None:
        await interaction.response.defer()
        campaign, _, _ = await identify(interaction)
        await _show(
            interaction, await chronicle.page(self.bot.store, campaign.id, int(number), None)
        )


async def _show(interaction: Interaction, page: chronicle.Page) -> None:
    turns = {page.number - 1: "Earlier", page.number + 1: "Later"}
    labels = {f"chronicle:{n}": label for n, label in turns.items() if 1 <= n <= page.pages}
    view = buttons(labels, discord.ButtonStyle.secondary)
    await interaction.edit_original_response(embeds=embeds(page.cards), view=view)
