"""A DM's reactions as answers, whether they arrive live or were added while the bot was away."""

import logging
from collections.abc import Mapping
from datetime import datetime

import discord

from demesne_bot.delivery.faults import (
    DISCORD_FAULTS,
    UNKNOWN_CHANNEL,
    UNKNOWN_MESSAGE,
    is_lasting,
)
from demesne_bot.delivery.premises import actor_of, guild_of, has_moved
from demesne_bot.delivery.readying import is_amiss
from demesne_bot.render.contents import REACTIONS
from demesne_bot.service import mishaps
from demesne_bot.service.lifecycle import campaigns
from demesne_bot.service.matters import prompts
from demesne_bot.service.posts import places
from demesne_bot.service.posts.outbox import Channel, Post
from demesne_bot.service.store import Campaign, Gone, Store
from demesne_rules.engine.audience import DM, Actor, Audience
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.desk.answers import Answer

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
    except Exception as error:
        if mishaps.disk_is_full(error):
            raise
        apology = mishaps.report(error, f"a reaction in campaign {post.campaign_id}")
        await prompts.reissue(store, post, f"Not done, and asked again below. {apology}")


async def catch_up(client: discord.Client, store: Store, campaign_id: int) -> bool:
    """Read the reactions on every open prompt, and replace the prompts that were deleted.

    False if Discord could not be asked or the disk is full, so that an answer may still be unread.
    """
    try:
        return await _catch_up(client, store, await campaigns.get(store, campaign_id))
    except Gone:
        return True
    except Exception as error:
        mishaps.report(error, f"reading the prompts of campaign {campaign_id}")
        return not mishaps.disk_is_full(error)


async def _catch_up(client: discord.Client, store: Store, campaign: Campaign) -> bool:
    await has_moved(client, store, campaign)
    guild = guild_of(client, campaign)
    if guild is None:
        # Only a server that is down comes back without a word.
        server = client.get_guild(campaign.guild_id)
        return client.is_ready() and not (server and server.unavailable)
    channels = await places.channels_of(store, campaign.id)
    # A new connection is not told of what was changed meanwhile.
    for channel in channels.values():
        if not channel.stale and is_amiss(guild, campaign, channel):
            await places.mark_stale(store, channel)
    for post in await prompts.answerable(store, campaign):
        channel_id = channels[post.audience].channel_id
        if channel_id is None or post.message_id is None or _can_wait(post, campaign, store.now()):
            continue
        try:
            place = client.get_partial_messageable(channel_id)
            message = await place.fetch_message(post.message_id)
            await _settle(store, post, await _answers_on(guild, campaign, post, message))
        except DISCORD_FAULTS as fault:
            if getattr(fault, "code", 0) in (UNKNOWN_MESSAGE, UNKNOWN_CHANNEL):
                await prompts.reissue(store, post, "Asked again")
                continue
            log.warning("Cannot read a prompt of campaign %s: %r", campaign.id, fault)
            if is_lasting(fault):
                # The courier then lets the bot back in, or tells the DM.
                await places.mark_stale(store, channels[post.audience])
            # Only the desk holds reactions. A court that fails alone must not stop the clock.
            elif post.audience == DM or await _is_down(guild, channels):
                return False
    return True


def _can_wait(post: Post, campaign: Campaign, now: datetime) -> bool:
    """A decision has no reactions to read, so no request is spent on it while a turn is due.

    That turn settles it, or else its message is looked for when the next reminders are due.
    """
    prompt = post.body.prompt
    if prompt is None or prompt.reactions:
        return False
    due = prompt.deadline if campaign.agenda.held else campaign.next_turn_at
    return due is not None and due <= now


async def _is_down(guild: discord.Guild, channels: Mapping[Audience, Channel]) -> bool:
    try:
        await guild.fetch_channel(channels[DM].channel_id or 0)
    except DISCORD_FAULTS as fault:
        return not is_lasting(fault)
    return False


async def _settle(store: Store, post: Post, answers: dict[str, Actor]) -> None:
    if len(answers) > 1:
        why = "This got more than one answer while the bot was away, so it is asked again below."
        await prompts.reissue(store, post, why)
    elif answers:
        option, dm = answers.popitem()
        await act_on(store, post, dm, option)


async def _answers_on(
    guild: discord.Guild, campaign: Campaign, post: Post, message: discord.Message
) -> dict[str, Actor]:
    answers = {}
    for reaction in message.reactions:
        option = option_meant(post, reaction.emoji)
        if option is None or reaction.count == reaction.me:
            continue
        kinds = [discord.ReactionType.normal]
        if reaction.burst_count:
            kinds.append(discord.ReactionType.burst)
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
