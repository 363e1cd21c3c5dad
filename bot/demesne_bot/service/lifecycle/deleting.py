"""Deleting a campaign."""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from sqlalchemy.exc import OperationalError

from demesne_bot.render.cards import Card, escape, written
from demesne_bot.service.store import Sitting, Store
from demesne_bot.storage.tables import campaigns, channels, journal, pickers
from demesne_bot.storage.upkeep import erasing
from demesne_rules.engine.audience import Actor
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import counted
from demesne_rules.realm.domains.domains import Domain

log = logging.getLogger(__name__)

_TIME_TO_DECIDE = timedelta(minutes=15)

IN_BACKUPS = "The host's backups keep it until they age out, or the host removes them."


class Offer(NamedTuple):
    cards: list[Card]
    seal: str
    """Whom it was made to, when, and of what."""


async def offer(store: Store, campaign_id: int, actor: Actor) -> Offer:
    actor.must_be_dm()
    async with store.reading(campaign_id) as sitting:
        campaign, world = sitting.campaign, sitting.world
        seal = f"{await _state(sitting, actor)}/{int(sitting.now.timestamp())}"
    played = f"{counted(len(world.all(Domain)), 'domain')} and {counted(world.turn - 1, 'turn')}"
    premises = "threads" if campaign.threads else "role, channels and category"
    blocks = [
        f"This removes all of **{escape(campaign.name)}**, with its {played} of history, and the "
        f"{premises} that I made for it, with every message there. A channel that was yours stays.",
        f"**It cannot be undone.** Export it first if you may want it back. {IN_BACKUPS}",
    ]
    return Offer(written(f"Delete {campaign.name}?", blocks, "bad"), seal)


async def delete(store: Store, campaign_id: int, actor: Actor, seal: str) -> list[int]:
    """Returns the ids of the channels, threads and categories that the bot had made for it."""
    actor.must_be_dm()
    state, _, offered = seal.rpartition("/")
    async with store.changing(campaign_id) as sitting:
        late = sitting.now - datetime.fromtimestamp(int(offered), UTC) > _TIME_TO_DECIDE
        if late or state != await _state(sitting, actor):
            raise Refusal(
                "Nothing was deleted: that button is old, or not yours, or the campaign has "
                "changed since. Type /campaign delete again."
            )
        made = await channels.made_for(sitting.db, campaign_id)
        await erasing.condemn(sitting.db, campaign_id)
    store.forget(campaign_id)
    # It is gone, even if the disk is full. The next start then clears its rows.
    with suppress(OperationalError):
        await erasing.erase_in_slices(store.database, campaign_id)
    await erasing.scrub_if_quick(store.database)
    return [*made, *filter(None, [sitting.campaign.category_id])]


async def remove_traces(store: Store) -> None:
    """Of the campaigns that DMs have deleted from a large database."""
    await erasing.scrub_if_owed(store.database)


async def delete_for_host(store: Store, campaign_id: int) -> None:
    """What the bot made on Discord stays there."""
    async with store.changing(campaign_id) as sitting:
        await erasing.erase(sitting.db, campaign_id)
        await pickers.remove(sitting.db, sitting.campaign.guild_id)
    store.forget(campaign_id)
    await erasing.scrub(store.database)


async def delete_departed(store: Store, days: int | None, is_away: Callable[[int], bool]) -> None:
    """The campaigns whose servers removed the bot so long ago, and are known not to have it now."""
    if days is None:
        return
    async with store.database.glance() as db:
        every = await campaigns.every(db)
    for campaign in every:
        if not (campaign.agenda.absent and is_away(campaign.guild_id)):
            continue
        if (since := campaign.agenda.absent_since) is None:
            async with store.changing(campaign.id) as sitting:
                sitting.campaign = sitting.campaign.planning(absent_since=sitting.now)
        elif store.now() - since >= timedelta(days=days):
            await delete_for_host(store, campaign.id)
            log.info("Deleted campaign %s: its server removed the bot on %s", campaign.id, since)


async def _state(sitting: Sitting, actor: Actor) -> str:
    last = await journal.last(sitting.db, sitting.campaign.id)
    return f"{actor.user}/{last.id}/{sitting.campaign.revision}"
