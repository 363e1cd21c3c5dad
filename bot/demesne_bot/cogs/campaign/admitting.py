"""/campaign admit: a DM's word that someone may read a court or the desk."""

import discord
from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, begin, conclude, identify, name_all
from demesne_bot.cogs.components import handles
from demesne_bot.cogs.tree import subcommand
from demesne_bot.render.cards import escape, first_page, written
from demesne_bot.render.messages import confirmation, embeds
from demesne_bot.service.posts import access, places
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import listed


class AdmittingCommands(Cog):
    @subcommand("campaign admit", "Let a guest read this court, or a ruler back in after a restore")
    @app_commands.describe(
        member="They will read every secret here",
        role="All who hold it will read every secret here",
        remove="Put the guest out again",
    )
    async def admit(
        self,
        interaction: Interaction,
        member: discord.User | None = None,
        role: discord.Role | None = None,
        remove: bool = False,
    ) -> None:
        caller, store = await begin(interaction), self.bot.store
        caller.actor.must_be_dm()
        campaign, channel, who = caller.campaign, caller.room.channel, member or role
        if member and role:
            raise Refusal("Name a member or a role, not both.")
        if who is None:
            await self._list_waiting(interaction, campaign.id)
            return
        if member and not remove and (courts := await access.confirm(store, campaign.id, who.id)):
            where = listed(map(places.place_of, courts))
            await conclude(interaction, caller, f"{who.mention} is back in {where}.")
            return
        if channel is None or not channel.is_private:
            raise Refusal("Type that in the court, or on the desk, that you mean.")
        if role and (campaign.threads or role.is_default() or role.id == campaign.dm_role_id):
            raise Refusal("That role cannot be a guest here. Name each member instead.")
        if who == self.bot.user:
            raise Refusal("I can read it already. Name someone else.")
        await access.set_guest(store, campaign.id, channel.audience, who.id, is_guest=not remove)
        state = "no longer" if remove else "now"
        await conclude(
            interaction, caller, f"{who.mention} is {state} a guest in {places.place_of(channel)}."
        )

    async def _list_waiting(self, interaction: Interaction, campaign_id: int) -> None:
        lines = [
            f"<@{user}>, to rule {escape(court.name)}"
            for court in await access.unconfirmed(self.bot.store, campaign_id)
            for user in court.unconfirmed
        ]
        if not lines:
            raise Refusal("No ruler is waiting to be let back in. To admit a guest, name one.")
        advice = "The backup has them as rulers. To admit just one, name them in /campaign admit."
        stack = await name_all(interaction, written("Let these in?", ["\n".join(lines), advice]))
        await interaction.edit_original_response(
            embeds=embeds(first_page(stack, "And more.")),
            view=confirmation({"admit": "Confirm"}),
        )

    @handles("admit")
    async def _admit_all(self, interaction: Interaction) -> None:
        await interaction.response.defer()
        caller = await identify(interaction)
        caller.actor.must_be_dm()
        await access.confirm(self.bot.store, caller.campaign.id, None)
        await interaction.edit_original_response(embeds=[], content="Confirmed.", view=None)
        await self.bot.deliver(caller.campaign.id)
