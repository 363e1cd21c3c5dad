"""What the courier has to do, and its record of having done it."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from demesne_bot.render.cards import Card, escape
from demesne_bot.render.contents import UNSHOWABLE
from demesne_bot.service import summary
from demesne_bot.service.asking import ask_again
from demesne_bot.service.posting import alert_dm
from demesne_bot.service.store import Store
from demesne_bot.storage import campaigns, channels, posts
from demesne_bot.storage.campaigns import Campaign
from demesne_bot.storage.channels import Channel as Channel
from demesne_bot.storage.posts import Post as Post
from demesne_rules.core.audience import DM, Audience

GIVE_UP_AFTER = 24
"""Refusals in a row, most of a day, after which a channel waits for a repair or a restart."""
_HICCUPS = 3


class Work(NamedTuple):
    campaign: Campaign
    channels: list[tuple[Channel, list[Post]]]
    """Each channel that needs attention now, with its unsent posts in order."""


async def campaigns_with_work(store: Store) -> list[int]:
    async with store.database.read() as db:
        return sorted(
            await posts.campaigns_with_unsent(db) | await channels.campaigns_with_stale(db)
        )


async def work(store: Store, campaign_id: int) -> Work:
    now = store.now()
    async with store.database.read() as db:
        campaign = await campaigns.get(db, campaign_id)
        every = await channels.of(db, campaign_id)
        unsent = await posts.unsent(db, campaign_id)
    queues: dict[Audience, list[Post]] = {audience: [] for audience in every}
    waiting = set()
    for post in unsent:
        if post.not_before and post.not_before > now:
            waiting.add(post.audience)
        if post.audience not in waiting:
            queues[post.audience].append(post)
    ready = [
        (channel, queues[channel.audience])
        for channel in sorted(
            every.values(), key=lambda channel: channel.audience.kind, reverse=True
        )
        if (channel.stale or queues[channel.audience])
        and not (channel.disused and channel.channel_id is None)
        and channel.failures < GIVE_UP_AFTER
        and (channel.retry_at is None or channel.retry_at <= now)
    ]
    return Work(campaign, ready)


async def channels_of(store: Store, campaign_id: int) -> dict[Audience, Channel]:
    async with store.database.read() as db:
        return await channels.of(db, campaign_id)


async def next_due(store: Store) -> datetime | None:
    """The soonest turn, retry or held-back post of any campaign."""
    async with store.database.read() as db:
        times = (
            await campaigns.next_waking(db),
            await channels.next_retry(db, GIVE_UP_AFTER),
            await posts.next_release(db),
        )
    return min(filter(None, times), default=None)


async def cut_off(store: Store, campaign_id: int) -> bool:
    """Whether posts are waiting because Discord itself is not answering."""
    return any(channel.outage for channel in (await channels_of(store, campaign_id)).values())


async def message_before(store: Store, post: Post) -> int:
    async with store.database.read() as db:
        return await posts.message_before(db, post)


async def simplify(store: Store, post: Post) -> None:
    """Replace what Discord will not accept, keeping the means to answer it."""
    async with store.database.write() as db:
        current = await posts.find(db, post.id) or post
        await posts.rewrite(db, current, current.body.with_(cards=UNSHOWABLE))


async def mark_sent(
    store: Store, post: Post, message_id: int | None, *, whole: bool = True
) -> None:
    """`whole` is false while the message still lacks its reactions."""
    version = post.version if whole else post.sent_version
    async with store.database.write() as db:
        await posts.change(
            db, post.id, message_id=message_id, sent_version=version, not_before=None
        )


def readers(campaign: Campaign, channel: Channel) -> tuple[int, ...]:
    """Those who must be let in by name. A role, where there is one, lets the DMs in."""
    dms = campaign.dms if channel.audience.kind in ("dm", "court") else ()
    return tuple(dict.fromkeys((*channel.players, *dms)))


async def mark_made(
    store: Store, channel: Channel, channel_id: int, admitting: Iterable[int]
) -> None:
    """Before anyone is let in, so that after a crash they can still be put out."""
    admitted = tuple({*channel.admitted, *admitting})
    async with store.database.write() as db:
        await channels.change(
            db, channel.campaign_id, channel.audience, channel_id=channel_id, admitted=admitted
        )


async def mark_ready(
    store: Store, channel: Channel, channel_id: int, admitted: tuple[int, ...]
) -> None:
    """The channel exists and admits these readers, who may have changed meanwhile."""
    async with store.database.write() as db:
        current = (await channels.of(db, channel.campaign_id))[channel.audience]
        stale = readers(await campaigns.get(db, channel.campaign_id), current) != admitted
        values = {"channel_id": channel_id, "admitted": admitted, "stale": stale}
        await channels.change(db, channel.campaign_id, channel.audience, **values)


async def recheck(store: Store, channel_id: int) -> int | None:
    """Have this channel put right, if it is a campaign's. Returns that campaign's id."""
    async with store.database.read() as db:
        channel = await channels.find(db, channel_id)
    if channel is None or channel.disused:
        return None
    async with store.database.write() as db:
        await channels.change(db, channel.campaign_id, channel.audience, stale=True)
    return channel.campaign_id


async def held_posts(store: Store, campaign_id: int) -> Counter[Audience]:
    async with store.database.read() as db:
        unsent = await posts.unsent(db, campaign_id)
    return Counter(post.audience for post in unsent if post.not_before is None)


async def mark_working(store: Store, channel: Channel) -> None:
    async with store.database.write() as db:
        await channels.change(db, channel.campaign_id, channel.audience, **channels.WORKING)


async def mark_deleted(store: Store, channel: Channel) -> None:
    """The channel is gone. It will be made again, and its open matters asked there."""
    async with store.changing(channel.campaign_id) as sitting:
        values = {
            "channel_id": None,
            "admitted": (),
            "stale": True,
            "failures": channel.failures + 1,
        }
        await channels.change(sitting.db, channel.campaign_id, channel.audience, **values)
        for post in await posts.prompts(sitting.db, channel.campaign_id):
            if post.audience == channel.audience and post.message_id:
                await ask_again(sitting, post, "Asked again")
        if channel.audience == DM and sitting.campaign.summary_id is not None:
            await summary.post(sitting, None, calls_dms=False)


async def hold(store: Store, channel: Channel, cause: str, *, lasting: bool) -> None:
    """Wait longer after each failure, and tell the DM once it is more than a hiccup.

    Discord's own outages end by themselves, so only a `lasting` refusal is ever given up on.
    """
    failures = min(channel.failures + 1, GIVE_UP_AFTER if lasting else GIVE_UP_AFTER - 1)
    held = channel.with_(problem=cause if lasting or failures > _HICCUPS else channel.problem)
    async with store.changing(channel.campaign_id) as sitting:
        retry_at = sitting.now + timedelta(minutes=min(2**channel.failures - 1, 60))
        values = {
            "failures": failures,
            "outage": not lasting,
            "problem": held.problem,
            "retry_at": retry_at,
        }
        await channels.change(sitting.db, channel.campaign_id, channel.audience, **values)
        if held.problem and not channel.problem and channel.audience != DM:
            await alert_dm(sitting, held_card(held))


async def release(store: Store, campaign_id: int, *, recheck_channels: bool = False) -> None:
    """Try every held channel again."""
    async with store.database.write() as db:
        stale = {"stale": True} if recheck_channels else {}
        await channels.change(db, campaign_id, None, **channels.WORKING, **stale)


def place_of(channel: Channel) -> str:
    """Markdown that names the channel, or the player whom it reaches."""
    if channel.audience.kind == "player":
        return f"<@{channel.audience.key}>"
    return f"<#{channel.channel_id}>" if channel.channel_id else escape(channel.name)


def held_card(channel: Channel) -> Card:
    remedy = "Check my permissions, then type /campaign check to try again at once."
    if channel.audience.kind == "player":
        remedy = "They may have direct messages switched off."
    cause = escape(channel.problem or "")
    body = f"I cannot post to {place_of(channel)}: {cause}. Nothing is lost. {remedy}"
    return Card(title="Posts are being held", body=body, tone="bad")
