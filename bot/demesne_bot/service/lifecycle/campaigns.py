"""Starting a campaign, and finding the one that a command is meant for."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.service.orders import judge, record
from demesne_bot.service.store import Store
from demesne_bot.storage.tables import campaigns, channels, posts
from demesne_bot.storage.tables.campaigns import Campaign
from demesne_bot.storage.tables.channels import Channel
from demesne_rules.campaign.scenario import Scenario
from demesne_rules.campaign.setup import Begin
from demesne_rules.engine.audience import DM, EVERYONE, REFEREE, Audience
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import listed, namesake
from demesne_rules.engine.world import World

CAMPAIGNS_A_SERVER = 10
MOST_DMS = 10


def new_secret() -> str:
    return secrets.token_hex(16)


class Home(NamedTuple):
    """Where a campaign that lives in threads has them, and who its first DM is."""

    channel_id: int
    dm: int


async def standing(
    store: Store, guild_id: int, here: Sequence[int], name: str | None
) -> Campaign | None:
    """The campaign of that name, or without a name the one meant here, if there is any."""
    async with store.database.read() as db:
        every = await campaigns.in_guild(db, guild_id)
        if every and name is None:
            return (await _locate(db, guild_id, here))[0]
    return namesake(every, name or "")


async def start(store: Store, guild_id: int, scenario: Scenario, home: Home | None) -> Campaign:
    campaign = Campaign(guild_id=guild_id, name=scenario.name, secret=new_secret())
    ruling = await judge(store, store.blank(campaign), REFEREE, Begin(scenario=scenario))
    async with store.database.write() as db:
        await check_room(db, guild_id)
        campaign = await enrol(db, await campaigns.add(db, campaign), home)
        sitting = store.seat(db, campaign, store.blank(campaign).world)
        await record(sitting, ruling, "begin")
        await campaigns.save(db, sitting.campaign)
    await store.settle(sitting)
    return sitting.campaign


async def check_room(db: AsyncConnection, guild_id: int) -> None:
    if len(await campaigns.in_guild(db, guild_id)) >= CAMPAIGNS_A_SERVER:
        raise Refusal(f"A server holds at most {CAMPAIGNS_A_SERVER} campaigns.")


async def enrol(db: AsyncConnection, campaign: Campaign, home: Home | None) -> Campaign:
    """Ask for a new campaign's chronicle and desk. What is returned has yet to be saved."""
    if home is not None:
        campaign = campaign.with_(threads=True, dms=(home.dm,))
    for audience, name in ((EVERYONE, "chronicle"), (DM, "dm-desk")):
        await channels.want(db, campaign.id, audience, name, ())
    if home is not None:
        await _adopt(db, campaign.id, home.channel_id)
    return campaign


async def move_into_threads(store: Store, campaign_id: int, home: Home) -> Campaign:
    """For a campaign that has no role yet, such as one that the host has imported."""
    async with store.changing(campaign_id) as sitting:
        await _adopt(sitting.db, campaign_id, home.channel_id)
        sitting.campaign = sitting.campaign.with_(threads=True, dms=(home.dm,))
        return sitting.campaign


async def move_chronicle(store: Store, campaign_id: int, channel_id: int) -> None:
    async with store.changing(campaign_id) as sitting:
        await _adopt(sitting.db, campaign_id, channel_id)
        # What could not be made for want of a home can be now.
        await channels.change(sitting.db, campaign_id, None, **channels.WORKING)


async def _adopt(db: AsyncConnection, campaign_id: int, channel_id: int) -> None:
    if (taken := await channels.find(db, channel_id)) is not None:
        owner = await campaigns.get(db, taken.campaign_id)
        raise Refusal(f"That channel already belongs to {owner.name}. Choose another.")
    former = (await channels.of(db, campaign_id))[EVERYONE].channel_id
    await channels.adopt(db, campaign_id, channel_id)
    await posts.leave_behind(db, campaign_id, EVERYONE, former)


async def set_dms(store: Store, campaign_id: int, user: int, *, is_dm: bool) -> None:
    """For a campaign in threads, which has no role to give."""
    async with store.changing(campaign_id) as sitting:
        others = tuple(dm for dm in sitting.campaign.dms if dm != user)
        if not (others or is_dm):
            raise Refusal("A campaign needs a DM. Add another first.")
        if len(others) >= MOST_DMS:
            raise Refusal(f"A campaign in threads has at most {MOST_DMS} DMs.")
        sitting.campaign = sitting.campaign.with_(dms=(*others, user) if is_dm else others)
        await channels.change(sitting.db, campaign_id, None, stale=True, **channels.WORKING)


async def locate(
    store: Store, guild_id: int, here: Sequence[int]
) -> tuple[Campaign, Channel | None]:
    """The campaign that owns the place, or else the server's only one.

    `here` is a channel's id, or a thread's and then its channel's.
    """
    async with store.database.glance() as db:
        return await _locate(db, guild_id, here)


async def _locate(
    db: AsyncConnection, guild_id: int, here: Sequence[int]
) -> tuple[Campaign, Channel | None]:
    for channel_id in here:
        if (channel := await channels.find(db, channel_id)) is not None:
            return await campaigns.get(db, channel.campaign_id), channel
    every = await campaigns.in_guild(db, guild_id)
    if not every:
        raise Refusal("This server has no campaign yet. A server manager can type /campaign setup.")
    if len(every) > 1:
        raise Refusal(
            "This server has several campaigns. Type that in a channel of the one you mean: "
            f"{listed((each.name for each in every), 'or')}."
        )
    return every[0], None


async def get(store: Store, campaign_id: int) -> Campaign:
    async with store.database.glance() as db:
        return await campaigns.get(db, campaign_id)


async def every(store: Store) -> list[Campaign]:
    async with store.database.glance() as db:
        return await campaigns.every(db)


async def guilds(store: Store) -> dict[int, int]:
    """Each campaign's server, by the campaign's id."""
    async with store.database.glance() as db:
        return await campaigns.guilds(db)


async def view(store: Store, campaign_id: int, viewer: Audience) -> World:
    return (await store.snapshot(campaign_id)).world.seen_by(viewer)


async def set_dm_role(store: Store, campaign_id: int, role_id: int) -> None:
    async with store.changing(campaign_id) as sitting:
        sitting.campaign = sitting.campaign.with_(dm_role_id=role_id)


async def set_category(store: Store, campaign_id: int, category_id: int) -> None:
    async with store.changing(campaign_id) as sitting:
        await channels.vacate(sitting.db, campaign_id, sitting.campaign.category_id)
        sitting.campaign = sitting.campaign.with_(category_id=category_id)
