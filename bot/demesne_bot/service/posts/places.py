"""How each of a campaign's channels stands: who is in it, and whether it is failing."""

from collections.abc import Iterable
from datetime import timedelta

from demesne_bot.render.cards import Card, escape
from demesne_bot.render.contents import Contents
from demesne_bot.service.matters import summary
from demesne_bot.service.matters.asking import ask_again
from demesne_bot.service.posts.pings import pinging_dms
from demesne_bot.service.posts.posting import add, alert_dm, post_cards
from demesne_bot.service.store import Sitting, Store
from demesne_bot.storage.tables import campaigns, channels, posts
from demesne_bot.storage.tables.campaigns import Campaign
from demesne_bot.storage.tables.channels import Channel as Channel
from demesne_bot.storage.tables.posts import Post as Post
from demesne_rules.engine.audience import DM, EVERYONE, Audience

GIVE_UP_AFTER = 24
"""Refusals in a row, most of a day, after which a channel waits for a repair or a restart."""
_HICCUPS = 3
LONGEST_WAIT = timedelta(hours=1)


async def channels_of(store: Store, campaign_id: int) -> dict[Audience, Channel]:
    async with store.database.glance() as db:
        return await channels.of(db, campaign_id)


async def as_it_stands(store: Store, channel: Channel) -> tuple[Campaign, Channel]:
    async with store.database.glance() as db:
        campaign = await campaigns.get(db, channel.campaign_id)
        return campaign, await channels.one(db, campaign.id, channel.audience) or channel


async def has_had_desk(store: Store, campaign_id: int) -> bool:
    """A desk that was deleted since has left what was sent to it."""
    async with store.database.glance() as db:
        desk = (await channels.of(db, campaign_id))[DM]
        return desk.channel_id is not None or await posts.has_sent(db, campaign_id, DM)


async def made_for(store: Store, campaign_id: int) -> list[int]:
    async with store.database.glance() as db:
        return await channels.made_for(db, campaign_id)


async def cut_off(store: Store, campaign_id: int) -> bool:
    """Whether posts are waiting because Discord itself is not answering.

    Once the desk has taken the warning about a channel, the fault is that channel's alone.
    """
    every = await channels_of(store, campaign_id)
    failing = (c for c in every.values() if c.outage and c.failures < GIVE_UP_AFTER)
    return any(every[DM].failures or not channel.problem for channel in failing)


def readers(campaign: Campaign, channel: Channel) -> tuple[int, ...]:
    """Those who must be let in by name. A role, where there is one, lets the DMs in."""
    dms = campaign.dms if channel.is_private else ()
    rulers = (user for user in channel.players if user not in channel.unconfirmed)
    return tuple(dict.fromkeys((*rulers, *dms, *channel.guests)))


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
        values["forgot_reader"] = False
        await channels.change(db, channel.campaign_id, channel.audience, **values)


async def recheck(store: Store, channel_id: int) -> int | None:
    """Have this channel put right, if it is a campaign's. Returns that campaign's id."""
    async with store.database.glance() as db:
        channel = await channels.find(db, channel_id)
    if channel is None or channel.disused:
        return None
    await mark_stale(store, channel)
    return channel.campaign_id


async def mark_stale(store: Store, channel: Channel) -> None:
    async with store.database.write() as db:
        await channels.change(db, channel.campaign_id, channel.audience, stale=True)


async def mark_urgent(store: Store, channel: Channel) -> None:
    """Have it put right now, even if it is held."""
    values = {"stale": True, "failures": min(channel.failures, GIVE_UP_AFTER - 1), "retry_at": None}
    async with store.database.write() as db:
        await channels.change(db, channel.campaign_id, channel.audience, **values)


async def mark_working(store: Store, channel: Channel) -> None:
    # While the desk was held, the DM could not be told of any other channel, so all start afresh.
    audience = None if channel.audience == DM and channel.problem else channel.audience
    async with store.database.write() as db:
        await channels.change(db, channel.campaign_id, audience, **channels.WORKING)


async def mark_deleted(store: Store, channel: Channel) -> None:
    """The channel is gone. It will be made again, and its open matters asked there."""
    async with store.changing(channel.campaign_id) as sitting:
        values = {
            "channel_id": None,
            "admitted": (),
            "stale": True,
            "failures": channel.failures + 1,
            "outage": False,
            "retry_at": None,
        }
        await channels.change(sitting.db, channel.campaign_id, channel.audience, **values)
        for post in await posts.prompts(sitting.db, channel.campaign_id):
            if post.audience == channel.audience and post.message_id:
                await ask_again(sitting, post, "Asked again")
        if channel.audience == DM and sitting.campaign.summary_id is not None:
            await summary.post(sitting, None, calls_dms=False)
        await posts.leave_behind(sitting.db, channel.campaign_id, channel.audience)


async def hold(
    store: Store,
    channel: Channel,
    cause: str,
    *,
    lasting: bool,
    limited_for: timedelta = timedelta(),
) -> None:
    """Wait longer after each failure, and tell the DM once it is more than a hiccup.

    Discord's own outages end by themselves, so they are not given up on while the desk fails too.
    A rate limit is waited out. It stops the clock only on the desk, where a veto may be wanted.
    """
    async with store.changing(channel.campaign_id) as sitting:
        every = await channels.of(sitting.db, channel.campaign_id)
        old, desk = every[channel.audience], every[DM]
        if lasting and old.audience.kind == "player":
            await _pass_to_the_dm(sitting, old)
            return
        patient = not lasting and (desk.failures or old.audience == DM)
        failures = min(old.failures + 1, GIVE_UP_AFTER - 1 if patient else GIVE_UP_AFTER)
        wait = max(timedelta(minutes=2**old.failures - 1), limited_for)
        values = {
            "failures": failures,
            "outage": not lasting and (not limited_for or old.audience == DM),
            "problem": cause if lasting or failures > _HICCUPS else old.problem,
            "retry_at": sitting.now + min(wait, LONGEST_WAIT),
        }
        await channels.change(sitting.db, old.campaign_id, old.audience, **values)
        held = old.with_(**values)
        if not held.problem or (old.problem and not (lasting and old.outage)):
            return
        if old.audience != DM and not desk.problem:
            await alert_dm(sitting, held_card(held))
        elif old.audience == DM and lasting and not every[EVERYONE].problem:
            # The chronicle is the one other place that a DM is sure to read.
            warning = pinging_dms(sitting.campaign, Contents(cards=(held_card(held),)))
            await add(sitting, EVERYONE, warning, None)


async def _pass_to_the_dm(sitting: Sitting, channel: Channel) -> None:
    """Only the player can open their direct messages, so trying again would never end."""
    db, campaign_id = sitting.db, channel.campaign_id
    stack: list[Card] = []
    for post in await posts.unsent(db, campaign_id):
        if post.audience == channel.audience:
            await posts.change(db, post.id, sent_version=post.version)
            if not post.body.withdrawn:
                stack += post.body.cards
    await channels.change(db, campaign_id, channel.audience, stale=False, **channels.WORKING)
    body = (
        f"{place_of(channel)} has left the server, or has direct messages switched off. "
        "This was for them, should you want to pass it on."
    )
    if stack:
        await post_cards(sitting, DM, [Card(title="I could not reach a player", body=body), *stack])


async def retry_held(store: Store, campaign_id: int) -> bool:
    """Give each held channel one more try, of which the DM hears nothing. False if none is held."""
    held = [c for c in (await channels_of(store, campaign_id)).values() if c.failures]
    for channel in held:
        values = {"failures": min(channel.failures, GIVE_UP_AFTER - 1), "retry_at": None}
        async with store.database.write() as db:
            await channels.change(db, campaign_id, channel.audience, **values)
    return bool(held)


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
    cause = escape(channel.problem or "")
    body = f"I cannot post to {place_of(channel)}: {cause}. Nothing is lost. {remedy}"
    return Card(title="Posts are being held", body=body, tone="bad")
