"""What the courier has to do, and its record of having done it."""

from collections import Counter
from datetime import datetime, timedelta
from typing import NamedTuple

from demesne_bot.render.contents import UNSHOWABLE
from demesne_bot.service import mishaps
from demesne_bot.service.posts.places import GIVE_UP_AFTER, LONGEST_WAIT
from demesne_bot.service.store import Store
from demesne_bot.storage.tables import campaigns, channels, journal, posts
from demesne_bot.storage.tables.campaigns import Campaign
from demesne_bot.storage.tables.channels import Channel as Channel
from demesne_bot.storage.tables.posts import Post as Post
from demesne_rules.engine.audience import Audience

_LONGEST_RELEASE = timedelta(minutes=2)


class Work(NamedTuple):
    campaign: Campaign
    channels: list[tuple[Channel, list[Post]]]
    """Each channel that needs attention now, with its unsent posts in order."""


async def campaigns_with_work(store: Store) -> list[int]:
    async with store.database.glance() as db:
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
        if _is_ahead(post.not_before, now, _LONGEST_RELEASE):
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
        and not _is_ahead(channel.retry_at, now, LONGEST_WAIT)
    ]
    return Work(campaign, ready)


def _is_ahead(moment: datetime | None, now: datetime, longest: timedelta) -> bool:
    """A wait that is longer than any that is ever set means that the host's clock was set back."""
    return moment is not None and now < moment <= now + longest


async def next_due(store: Store) -> datetime | None:
    """The soonest turn, retry or held-back post of any campaign."""
    async with store.database.glance() as db:
        times = (
            await campaigns.next_waking(db),
            await channels.next_retry(db, GIVE_UP_AFTER),
            # One that is long past is stuck in its channel, whose own retries see to it.
            await posts.next_release(db, store.now() - _LONGEST_RELEASE),
        )
    return min(filter(None, times), default=None)


async def whereabouts(store: Store, post: Post) -> tuple[int, int | None]:
    """The newest message of the earlier posts, and the command that this one answers, if any."""
    async with store.database.glance() as db:
        recorded = await posts.message_before(db, post)
        if post.not_before is None or post.entry_id is None:
            return recorded, None
        return recorded, int(await journal.token_of(db, post.entry_id))


async def is_recorded(store: Store, message_id: int) -> bool:
    async with store.database.glance() as db:
        return await posts.by_message(db, message_id) is not None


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


async def mark_replied(store: Store, post: Post, message_id: int) -> None:
    """The post went out as a command's reply. If that cannot be recorded, the courier finds it."""
    try:
        await mark_sent(store, post, message_id)
    except Exception as error:
        # An apology would invite the caller to give an order again that has been carried out.
        mishaps.report(error, f"recording a reply in campaign {post.campaign_id}")


async def held_posts(store: Store, campaign_id: int) -> Counter[Audience]:
    async with store.database.glance() as db:
        unsent = await posts.unsent(db, campaign_id)
    return Counter(post.audience for post in unsent if post.not_before is None)
