"""/campaign export and /campaign delete, and bringing an export in."""

import io
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import cast

import discord

from demesne_bot.cogs.base import Cog, Interaction, begin
from demesne_bot.cogs.campaign.moving_in import move_in
from demesne_bot.cogs.components import handles
from demesne_bot.cogs.progress import working
from demesne_bot.cogs.tree import subcommand
from demesne_bot.delivery.clearing import clear
from demesne_bot.delivery.faults import DISCORD_FAULTS
from demesne_bot.delivery.premises import actor_of
from demesne_bot.heavy.worker import Stopped, Worker
from demesne_bot.render.cards import escape, first_page, section, written
from demesne_bot.render.messages import buttons, confirmation, embeds
from demesne_bot.service.lifecycle import campaigns, deleting, exporting, importing
from demesne_bot.service.lifecycle.campaigns import Home
from demesne_bot.service.lifecycle.importing import Saved
from demesne_bot.service.store import Campaign
from demesne_rules.engine.audience import Actor
from demesne_rules.engine.refusal import Refusal

_AFTER_IMPORT = """**What to do next**
1. Open matters have been asked again. `/inbox` lists yours, and `/chronicle` has the history.
2. `/campaign check` names rulers who are not on this server, and `/dm handover` replaces them.
3. The clock is paused. `/clock pace` starts it."""


async def read_campaign(worker: Worker, data: bytes, name: str | None, folder: Path) -> Saved:
    job = partial(importing.read, io.BytesIO(data), name, folder)
    try:
        return await worker.run(job, importing.SECONDS_TO_CHECK)
    except Stopped as stop:
        raise Refusal(f"{stop} The bot's host can bring it in with demesne import.") from None


async def import_campaign(interaction: Interaction, saved: Saved, home: Home | None) -> None:
    bot, guild_id = interaction.client, interaction.guild_id or 0
    async with bot.setting_up(guild_id):
        campaign = await importing.bring_in(bot.store, guild_id, saved, home)
        await move_in(interaction, campaign, _AFTER_IMPORT)


class KeepingCommands(Cog):
    @subcommand("campaign export", "Get the whole campaign as one file, to keep or to move it")
    async def export(self, interaction: Interaction) -> None:
        campaign, actor, _ = await begin(interaction)
        await self._send_export(interaction, campaign, actor)

    async def _send_export(
        self, interaction: Interaction, campaign: Campaign, actor: Actor
    ) -> None:
        actor.must_be_dm()
        job = partial(exporting.for_discord, self.bot.store.database.path, campaign.id)
        async with working(interaction, "Writing the export") as worker:
            export = await worker.run(job, exporting.SECONDS_TO_WRITE)
        text = (
            f"This is all of {escape(campaign.name)}, with every secret and the dice to come, so "
            "keep it from players. `/campaign import` opens it on any server. Save it now: "
            "Discord does not keep this message."
        )
        if not export.whole:
            text += (
                "\n**To fit Discord's limit it leaves out what `/dm undo` needs**, so once it is "
                "imported no earlier order can be taken back. The bot's host can make a whole one "
                f"with `demesne export {campaign.id}`."
            )
        file = discord.File(io.BytesIO(export.data), export.name)
        await interaction.edit_original_response(content=text, attachments=[file])

    @subcommand("campaign delete", "Delete the campaign and its channels; you are asked first")
    async def delete(self, interaction: Interaction) -> None:
        campaign, actor, _ = await begin(interaction)
        stack, seal = await deleting.offer(self.bot.store, campaign.id, actor)
        view = buttons({f"export:{campaign.id}": "Export it first"}, discord.ButtonStyle.primary)
        erase = {f"erase:{campaign.id}:{seal}": "Delete for ever"}
        for button in confirmation(erase).children:
            view.add_item(button)
        await interaction.edit_original_response(embeds=embeds(stack), view=view)

    async def _meant(self, interaction: Interaction, campaign_id: str) -> tuple[Campaign, Actor]:
        """The button's own campaign, whichever one its channel has come to mean."""
        campaign = await campaigns.get(self.bot.store, int(campaign_id))
        return campaign, actor_of(cast(discord.Member, interaction.user), campaign)

    @handles("export")
    async def _export_first(self, interaction: Interaction, campaign_id: str) -> None:
        await interaction.response.defer(ephemeral=True, thinking=True)
        await self._send_export(interaction, *await self._meant(interaction, campaign_id))

    @handles("erase")
    async def _erase(self, interaction: Interaction, campaign_id: str, seal: str) -> None:
        await interaction.response.defer()
        guild = cast(discord.Guild, interaction.guild)
        async with self.bot.setting_up(guild.id):
            campaign, actor = await self._meant(interaction, campaign_id)
            # So that no channel is in the making, to be left behind.
            await self.bot.courier.flush(campaign.id)
            made = await deleting.delete(self.bot.store, campaign.id, actor, seal)
            # The reply goes with the channel that it is in, so that one is removed after it.
            here = [place for place in made if place == interaction.channel_id]
            left = await clear(guild, (p for p in made if p not in here), campaign.dm_role_id)
            await _report(interaction, campaign, left)
            if stuck := await clear(guild, here, None):
                await _report(interaction, campaign, stuck + left)
        await self.bot.sync_commands(guild.id)


async def _report(interaction: Interaction, campaign: Campaign, left: list[str]) -> None:
    by_hand = section("Discord would not let me remove these, so delete them yourself", left)
    stack = written(f"{campaign.name} has been deleted", [deleting.IN_BACKUPS, by_hand])
    with suppress(*DISCORD_FAULTS):
        await interaction.edit_original_response(
            embeds=embeds(first_page(stack, "And more.")), view=None
        )
