"""A DM's reactions as answers, whether they arrive live or were added while the bot was away."""

import logging

import discord

from demesne_bot.delivery.courier import (
    DISCORD_FAULTS,
    UNKNOWN_CHANNEL,
    UNKNOWN_MESSAGE,
    is_lasting,
)
from demesne_bot.delivery.premises import actor_of, guild_of
from demesne_bot.render.contents import REACTIONS
from demesne_bot.service import campaigns, outbox, prompts
from demesne_bot.service.outbox import Post
from demesne_bot.service.store import Campaign, Store
from demesne_rules.core.answers import Answer
from demesne_rules.core.audience import Actor
from demesne_rules.core.refusal import Refusal

log = logging.getLogger(__name__)


def option_meant(post: Post, emoji: object) -> str | None:
    # Some clients add a variation selector to the same emoji.
    plain = str(emoji).replace("\ufe0f", "")
    return REACTIONS[plain] if post.body.prompt and plain in post.body.prompt.reactions else None


async def act_on(store: Store, post: Post, dm: Actor, option: str) -> None:
    try:
        await prompts.answer(
            store,
            post.campaign_id,
            dm,
            post.id,
            lambda matter: Answer(matter=matter, option=option),
        )
    except Refusal as refusal:
        # The reaction stays on its message, so only a fresh one can take another answer.
        await prompts.reissue(store, post, f"Not done, and asked again below. {refusal}")


async def catch_up(client: discord.Client, store: Store, campaign_id: int) -> bool:
    """Read the reactions on every open prompt, and replace the prompts that were deleted.

    False if Discord could not be asked, so that an answer may still be unread.
    """
    campaign = await campaigns.get(store, campaign_id)
    guild = guild_of(client, campaign)
    if guild is None:
        return False
    channels = await outbox.channels_of(store, campaign_id)
    for channel in channels.values() if campaign.threads else ():
        if channel.audience.kind == "player":
            continue
        # A new connection is told nothing of the threads that were archived meanwhile.
        found = guild.get_channel_or_thread(channel.channel_id or 0)
        if channel.channel_id and (found is None or getattr(found, "archived", False)):
            await outbox.recheck(store, channel.channel_id)
    for post in await prompts.open_prompts(store, campaign_id):
        channel_id = channels[post.audience].channel_id
        if channel_id is None or post.message_id is None:
            continue
        try:
            message = await client.get_partial_messageable(channel_id).fetch_message(
                post.message_id
            )
            answers = await _answers_on(guild, campaign, post, message)
        except DISCORD_FAULTS as fault:
            if getattr(fault, "code", 0) in (UNKNOWN_MESSAGE, UNKNOWN_CHANNEL):
                await prompts.reissue(store, post, "Asked again")
            else:
                log.warning("Cannot read a prompt of campaign %s: %r", campaign_id, fault)
                if not is_lasting(fault):
                    return False
            continue
        if len(answers) > 1:
            why = (
                "This got more than one answer while the bot was away, so it is asked again below."
            )
            await prompts.reissue(store, post, why)
        elif answers:
            option, dm = answers.popitem()
            await act_on(store, post, dm, option)
    return True


async def _answers_on(
    guild: discord.Guild, campaign: Campaign, post: Post, message: discord.Message
) -> dict[str, Actor]:
    answers = {}
    for reaction in message.reactions:
        option = option_meant(post, reaction.emoji)
        if option is None or reaction.count == reaction.me:
            continue
        kinds = [discord.ReactionType.normal] + [discord.ReactionType.burst] * bool(
            reaction.burst_count
        )
        for user in [user for kind in kinds async for user in reaction.users(type=kind)]:
            if user.id != guild.me.id and (dm := await _as_dm(guild, campaign, user.id)):
                answers[option] = dm
    return answers


async def _as_dm(guild: discord.Guild, campaign: Campaign, user_id: int) -> Actor | None:
    try:
        actor = actor_of(await guild.fetch_member(user_id), campaign)
    except discord.NotFound:
        return None
    return actor if actor.is_dm else None
