"""Sends and edits the outbox's posts: in order within a channel, and each exactly once."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

import discord

from demesne_bot.delivery.faults import (
    DISCORD_FAULTS,
    SHUT_THREAD,
    UNKNOWN_CHANNEL,
    UNKNOWN_MESSAGE,
    cause_of,
    is_lasting,
)
from demesne_bot.delivery.illustrating import pictures_of
from demesne_bot.delivery.names import Names
from demesne_bot.delivery.permissions import shortfall
from demesne_bot.delivery.premises import guild_of, has_moved
from demesne_bot.delivery.privacy import has_come_open, is_secluded
from demesne_bot.delivery.readying import make_ready
from demesne_bot.delivery.strays import find_stray
from demesne_bot.heavy.queue import HeavyQueue
from demesne_bot.render.contents import UNSHOWABLE
from demesne_bot.render.messages import edited_message, new_message
from demesne_bot.service import mishaps
from demesne_bot.service.matters import prompts
from demesne_bot.service.posts import outbox, places
from demesne_bot.service.posts.outbox import Channel, Post
from demesne_bot.service.store import Campaign, Gone, Store
from demesne_rules.engine.audience import Audience
from demesne_rules.engine.refusal import Refusal

log = logging.getLogger(__name__)

_INVALID_BODY = 50035


def _for_readers(post: Post, campaign: Campaign, channel: Channel) -> Post:
    """To mention a former ruler in a private thread would let them back in."""
    if channel.audience.kind == "everyone":
        return post
    readers = places.readers(campaign, channel)
    pinged = tuple(user for user in post.body.ping_users if user in readers)
    return post.with_(body=post.body.with_(ping_users=pinged))


class Courier:
    def __init__(
        self,
        client: discord.Client,
        store: Store,
        heavy: Callable[[], HeavyQueue],
        hears: Callable[[int], bool],
    ) -> None:
        self._client = client
        self._hears = hears
        self._heavy = heavy
        self._store = store
        self.names = Names(client)
        self._locks: dict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._in_step: set[tuple[int, Audience]] = set()
        """Channels whose last send is known to have been recorded."""

    async def flush(self, campaign_id: int) -> None:
        """Deliver all that can be delivered. A channel that fails holds up no other."""
        async with self._locks[campaign_id]:
            try:
                await self._flush(campaign_id)
            except Gone:
                return
            except Exception as error:
                if not mishaps.disk_is_full(error):
                    raise
                # What the caller did is saved, and its posts wait for a later flush.
                mishaps.report(error, f"recording the posts of campaign {campaign_id}")

    async def _flush(self, campaign_id: int) -> None:
        failed: set[Audience] = set()
        # Delivering can add work, such as a warning for the DM, so look until none is left.
        while True:
            campaign, work = await outbox.work(self._store, campaign_id)
            # Without the gateway, nothing would tell of a private channel that has come open.
            if not self._hears(campaign.guild_id):
                return
            if await has_moved(self._client, self._store, campaign):
                continue
            guild = guild_of(self._client, campaign)
            work = [(channel, posts) for channel, posts in work if channel.audience not in failed]
            if not work or guild is None:
                return
            for channel, posts in work:
                if not await self._serve(guild, campaign, channel, posts):
                    failed.add(channel.audience)

    async def _serve(
        self, guild: discord.Guild, campaign: Campaign, channel: Channel, posts: list[Post]
    ) -> bool:
        """False if the channel should be left alone for now."""
        try:
            place = self._client.get_partial_messageable(await self._open(guild, campaign, channel))
            if channel.restored:
                # Its readers have only now been settled.
                return True
            for post in (_for_readers(each, campaign, channel) for each in posts):
                named = post.with_(body=await self.names.in_post(guild, post.body))
                if has_come_open(guild, campaign, channel):
                    await make_ready(self._client, self._store, guild, channel)
                if not (self._hears(guild.id) and await self._deliver(channel, place, named)):
                    return True
        except Refusal as refusal:
            await places.hold(self._store, channel, str(refusal), lasting=True)
            return False
        except discord.RateLimited as limit:
            wait = timedelta(seconds=limit.retry_after)
            await places.hold(
                self._store, channel, cause_of(limit), lasting=False, limited_for=wait
            )
            return False
        except DISCORD_FAULTS as fault:
            http = fault if isinstance(fault, discord.HTTPException) else None
            if http and http.code == UNKNOWN_CHANNEL:
                await places.mark_deleted(self._store, channel)
                return True
            if http and http.code in SHUT_THREAD and not channel.stale:
                await places.mark_stale(self._store, channel)
                return True
            log.warning("Holding posts of campaign %s: %r", channel.campaign_id, fault)
            cause = shortfall(guild, campaign, channel.channel_id) or cause_of(fault)
            await places.hold(self._store, channel, cause, lasting=is_lasting(fault))
            return False
        except Exception as error:
            if mishaps.disk_is_full(error):
                raise
            apology = mishaps.report(error, f"a post of campaign {channel.campaign_id}")
            await places.hold(self._store, channel, apology.removesuffix("."), lasting=True)
            return False
        if channel.failures:
            await places.mark_working(self._store, channel)
        return True

    async def _open(self, guild: discord.Guild, campaign: Campaign, channel: Channel) -> int:
        if channel.channel_id and not channel.stale and await is_secluded(guild, campaign, channel):
            return channel.channel_id
        return await make_ready(self._client, self._store, guild, channel)

    async def _deliver(
        self, channel: Channel, place: discord.PartialMessageable, post: Post
    ) -> bool:
        """False if it has had to be rewritten, so that later posts must wait behind it."""
        key = channel.campaign_id, channel.audience
        in_step = key in self._in_step
        # Whatever stops this short, be it Discord or the disk, leaves the channel in doubt.
        self._in_step.discard(key)
        message_id, is_new = post.message_id, post.message_id is None and not post.sent_version
        try:
            if is_new:
                message_id = await self._send(place, post, in_step)
            elif message_id is not None:
                await place.get_partial_message(message_id).edit(
                    **edited_message(post.id, post.body)
                )
            elif post.left_at is not None:
                await self._edit_left_behind(post, *post.left_at)
            if message_id and not post.sent_version and (prompt := post.body.prompt):
                await outbox.mark_sent(self._store, post, message_id, whole=False)
                for emoji in prompt.reactions:
                    await place.get_partial_message(message_id).add_reaction(emoji)
        except discord.HTTPException as fault:
            if fault.code == _INVALID_BODY and post.body.cards != UNSHOWABLE:
                log.exception("Discord will not accept post %s: %s", post.id, post.body.cards)
                await outbox.simplify(self._store, post)
                return False
            if fault.code != UNKNOWN_MESSAGE:
                raise
            if post.matter or post.body.docket:
                await prompts.reissue(self._store, post, "Asked again")
            if is_new:
                # Something deletes the bot's posts as they arrive, so asking again must wait.
                raise
        await outbox.mark_sent(self._store, post, message_id)
        if in_step or is_new:
            self._in_step.add(key)
        return True

    async def _edit_left_behind(self, post: Post, channel_id: int, message_id: int) -> None:
        """The channel is no longer the campaign's, so a refusal there holds nothing up."""
        left = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
        with suppress(discord.Forbidden, discord.NotFound):
            await left.edit(**edited_message(post.id, post.body))

    async def _send(
        self, place: discord.PartialMessageable, post: Post, in_step: bool
    ) -> int | None:
        sure = in_step and post.not_before is None
        stray = None if sure else await find_stray(self._client, self._store, place, post)
        if stray is not None:
            if post.version > 1:
                await stray.edit(**edited_message(post.id, post.body))
            return stray.id
        if post.body.withdrawn:
            return None
        pictures = {}
        if isinstance(room := self._client.get_channel(place.id), discord.abc.GuildChannel):
            pictures = await pictures_of(post, room, self._store, self._heavy())
        made = new_message(post.id, post.body, pictures)
        return (await place.send(**made, nonce=f"demesne-{post.id}")).id
