"""Answering matters by button, form and reaction."""

from collections.abc import Callable
from contextlib import suppress

import discord

from demesne_bot.cogs.base import Cog, Interaction, identify
from demesne_bot.cogs.components import handles
from demesne_bot.cogs.forms import open_form
from demesne_bot.delivery.faults import DISCORD_FAULTS
from demesne_bot.delivery.premises import actor_of
from demesne_bot.delivery.reactions import act_on, option_meant
from demesne_bot.render.messages import typed_into
from demesne_bot.service import mishaps
from demesne_bot.service.lifecycle import campaigns
from demesne_bot.service.matters import prompts
from demesne_rules.engine.orders import Order
from demesne_rules.engine.words.forms import Blank
from demesne_rules.realm.desk.answers import Amend, Answer


class MatterListeners(Cog):
    @Cog.listener()
    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        store, member = self.bot.store, event.member
        if member is None or member == self.bot.user:
            return
        post = await prompts.prompt_on(store, event.message_id)
        if post is None or (option := option_meant(post, event.emoji)) is None:
            return
        actor = actor_of(member, await campaigns.get(store, post.campaign_id))
        if not actor.is_dm:
            return
        try:
            await act_on(store, post, actor, option)
        except Exception as error:
            # The outbox cannot be written to either, so this goes straight to the channel.
            apology = mishaps.report(error, f"a reaction in campaign {post.campaign_id}")
            with suppress(*DISCORD_FAULTS):
                await self.bot.get_partial_messageable(event.channel_id).send(
                    f"{apology} Leave your reaction there, and I will read it again."
                )
            await self.bot.get_in_touch(post.campaign_id)
        await self.bot.deliver(post.campaign_id)

    @handles("answer")
    async def _answer(self, interaction: Interaction, post_id: str, option: str) -> None:
        is_form = interaction.type is discord.InteractionType.modal_submit
        words = typed_into(interaction.data).get("words", "") if is_form else ""
        await self._give(
            interaction, post_id, lambda m: Answer(matter=m, option=option, words=words)
        )

    @handles("write")
    async def _ask_for_words(self, interaction: Interaction, post_id: str, option: str) -> None:
        campaign, actor, _ = await identify(interaction)
        await prompts.check_answerable(self.bot.store, campaign.id, actor, int(post_id))
        blanks = [Blank("words", "What do you do? The DM will rule on it.", "")]
        await open_form(interaction, f"answer:{post_id}:{option}", "Your orders", blanks)

    @handles("edit")
    async def _offer_edit(self, interaction: Interaction, post_id: str) -> None:
        campaign, actor, _ = await identify(interaction)
        blanks = await prompts.edit_form(self.bot.store, campaign.id, actor, int(post_id))
        await open_form(interaction, f"amend:{post_id}", "Edit", blanks)

    @handles("amend")
    async def _amend(self, interaction: Interaction, post_id: str) -> None:
        values = typed_into(interaction.data)
        await self._give(interaction, post_id, lambda matter: Amend(matter=matter, values=values))

    async def _give(
        self, interaction: Interaction, post_id: str, order_for: Callable[[str], Order]
    ) -> None:
        # No reply is needed: the courier edits the prompt and posts whatever follows from it.
        await interaction.response.defer()
        campaign, actor, _ = await identify(interaction)
        await prompts.answer(self.bot.store, campaign.id, actor, int(post_id), order_for)
        await self.bot.deliver(campaign.id)
        if interaction.message is not None and interaction.message.flags.ephemeral:
            # The form was opened again from its refusal, which is now out of date.
            with suppress(*DISCORD_FAULTS):
                await interaction.edit_original_response(content="Done.", embeds=[], view=None)
