"""Sends and edits the outbox's posts: in order within a channel, and each exactly once."""

import asyncio
import logging
from collections import defaultdict

import aiohttp
import discord

from demesne_bot.delivery.permissions import lacking_in
from demesne_bot.delivery.premises import guild_of, has_come_open, prepare_channel
from demesne_bot.delivery.threads import prepare_thread
from demesne_bot.render.contents import UNSHOWABLE
from demesne_bot.render.messages import embeds, message
from demesne_bot.service import outbox, prompts
from demesne_bot.service.outbox import Channel, Post
from demesne_bot.service.store import Campaign, Store
from demesne_rules.core.audience import Audience
from demesne_rules.core.refusal import Refusal

log = logging.getLogger(__name__)

DISCORD_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)
UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
_INVALID_BODY = 50035
_SHUT_THREAD = (50083, 160005)


def is_lasting(fault: Exception) -> bool:
    """Whether Discord refused, rather than failed to answer."""
    return isinstance(fault, discord.HTTPException) and fault.status < 429


class Courier:
    def __init__(self, client: discord.Client, store: Store) -> None:
        self._client = client
        self._store = store
        self._locks: dict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._in_step: set[tuple[int, Audience]] = set()
        """Channels whose last send is known to have been recorded."""

    async def flush(self, campaign_id: int) -> None:
        """Deliver all that can be delivered. A channel that fails holds up no other."""
        async with self._locks[campaign_id]:
            failed: set[Audience] = set()
            # Delivering can add work, such as a warning for the DM, so look until none is left.
            while True:
                campaign, work = await outbox.work(self._store, campaign_id)
                guild = guild_of(self._client, campaign)
                work = [
                    (channel, posts) for channel, posts in work if channel.audience not in failed
                ]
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
            for post in posts:
                await self._deliver(channel, place, post)
        except Refusal as refusal:
            await outbox.hold(self._store, channel, str(refusal), lasting=True)
            return False
        except DISCORD_FAULTS as fault:
            self._in_step.discard((channel.campaign_id, channel.audience))
            http = fault if isinstance(fault, discord.HTTPException) else None
            if http and http.code == UNKNOWN_CHANNEL:
                await outbox.mark_deleted(self._store, channel)
                return True
            if http and http.code in _SHUT_THREAD and not channel.stale:
                await outbox.recheck(self._store, channel.channel_id or 0)
                return True
            log.warning("Holding posts of campaign %s: %r", channel.campaign_id, fault)
            cause = http.text if http else "Discord cannot be reached"
            if lacking := lacking_in(guild, channel.channel_id, threads=campaign.threads):
                cause = f"I lack {lacking} there"
            await outbox.hold(self._store, channel, cause, lasting=is_lasting(fault))
            return False
        if channel.failures:
            await outbox.mark_working(self._store, channel)
        return True

    async def _open(self, guild: discord.Guild, campaign: Campaign, channel: Channel) -> int:
        if channel.channel_id and not channel.stale and not has_come_open(guild, channel):
            return channel.channel_id
        if channel.audience.kind == "player":
            channel_id = (await self._client.create_dm(discord.Object(channel.players[0]))).id
        else:
            prepare = prepare_thread if campaign.threads else prepare_channel
            channel_id = await prepare(self._store, guild, campaign, channel)
        await outbox.mark_ready(self._store, channel, channel_id, outbox.readers(campaign, channel))
        return channel_id

    async def _deliver(
        self, channel: Channel, place: discord.PartialMessageable, post: Post
    ) -> None:
        message_id = post.message_id
        try:
            if message_id is None:
                message_id = await self._send(channel, place, post)
            else:
                await place.get_partial_message(message_id).edit(**message(post.id, post.body))
            if message_id and not post.sent_version and (prompt := post.body.prompt):
                await outbox.mark_sent(self._store, post, message_id, whole=False)
                for emoji in prompt.reactions:
                    await place.get_partial_message(message_id).add_reaction(emoji)
        except discord.HTTPException as fault:
            if fault.code == _INVALID_BODY and post.body.cards != UNSHOWABLE:
                log.exception("Discord will not accept post %s: %s", post.id, post.body.cards)
                await outbox.simplify(self._store, post)
                return
            if fault.code != UNKNOWN_MESSAGE:
                raise
            if post.matter:
                await prompts.reissue(self._store, post, "Asked again")
            if post.message_id is None:
                # Something deletes the bot's posts as they arrive, so asking again must wait.
                raise
        await outbox.mark_sent(self._store, post, message_id)

    async def _send(
        self, channel: Channel, place: discord.PartialMessageable, post: Post
    ) -> int | None:
        if post.body.withdrawn:
            return None
        key = channel.campaign_id, channel.audience
        in_step = key in self._in_step and post.not_before is None
        self._in_step.discard(key)
        sent = None if in_step else await self._find_unrecorded(place, post)
        if sent is None:
            sent = await place.send(**message(post.id, post.body), nonce=f"demesne-{post.id}")
        elif post.version > 1:
            await sent.edit(**message(post.id, post.body))
        self._in_step.add(key)
        return sent.id

    async def _find_unrecorded(
        self, place: discord.PartialMessageable, post: Post
    ) -> discord.Message | None:
        """The post's message, if Discord took it just before a crash or a lost reply.

        The nonce covers only a few minutes. Posts go out in order, so such a message is newer
        than those of all earlier posts.
        """
        recorded = await outbox.message_before(self._store, post)
        wanted = embeds(post.body.cards)
        async for candidate in place.history(limit=200):
            if candidate.id <= recorded:
                break
            if candidate.author == self._client.user and _begin_alike(candidate.embeds, wanted):
                return candidate
        return None


def _begin_alike(sent: list[discord.Embed], wanted: list[discord.Embed]) -> bool:
    """Equal but for the closing line of a prompt, which may have changed since."""
    return len(sent) == len(wanted) and all(
        (a.title, a.footer.text) == (b.title, b.footer.text)
        and (a.description or "").startswith(b.description or "")
        for a, b in zip(sent, wanted, strict=True)
    )
