"""Starting a campaign, and finding the one that a command is meant for."""

import secrets

from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.service.orders import carry_out
from demesne_bot.service.store import Store
from demesne_bot.storage import campaigns, channels
from demesne_bot.storage.campaigns import Campaign
from demesne_bot.storage.channels import Channel
from demesne_rules.beginning import Begin
from demesne_rules.core.audience import DM, EVERYONE, REFEREE, Audience
from demesne_rules.core.refusal import Refusal
from demesne_rules.core.text import folded
from demesne_rules.core.world import World
from demesne_rules.scenario import Scenario

CAMPAIGNS_A_SERVER = 10


def new_secret() -> str:
    return secrets.token_hex(16)


async def start(
    store: Store, guild_id: int, channel_id: int, scenario: Scenario, *, named: bool
) -> tuple[Campaign, bool]:
    """The campaign of that name, or unless `named` the one meant here; and whether it is new."""
    async with store.database.write() as db:
        standing = await campaigns.in_guild(db, guild_id)
        if standing and not named:
            return (await _locate(db, guild_id, channel_id))[0], False
        for campaign in standing:
            if folded(campaign.name) == folded(scenario.name):
                return campaign, False
        if len(standing) >= CAMPAIGNS_A_SERVER:
            raise Refusal(f"A server holds at most {CAMPAIGNS_A_SERVER} campaigns.")
        campaign = Campaign(guild_id=guild_id, name=scenario.name, secret=new_secret())
        sitting = await store.sit(db, await campaigns.add(db, campaign))
        for audience, name in ((EVERYONE, "chronicle"), (DM, "dm-desk")):
            await channels.want(db, sitting.campaign.id, audience, name, ())
        await carry_out(sitting, REFEREE, Begin(scenario=scenario), "begin")
        await campaigns.save(db, sitting.campaign)
        return sitting.campaign, True


async def locate(store: Store, guild_id: int, channel_id: int) -> tuple[Campaign, Channel | None]:
    """The campaign that owns the channel, or else the server's only one."""
    async with store.database.read() as db:
        return await _locate(db, guild_id, channel_id)


async def _locate(
    db: AsyncConnection, guild_id: int, channel_id: int
) -> tuple[Campaign, Channel | None]:
    if (channel := await channels.find(db, channel_id)) is not None:
        return await campaigns.get(db, channel.campaign_id), channel
    standing = await campaigns.in_guild(db, guild_id)
    if not standing:
        raise Refusal("This server has no campaign yet. A server manager can type /campaign setup.")
    if len(standing) > 1:
        raise Refusal(
            "This server has several campaigns. Type that in a channel of the one you mean."
        )
    return standing[0], None


async def get(store: Store, campaign_id: int) -> Campaign:
    async with store.database.read() as db:
        return await campaigns.get(db, campaign_id)


async def every_id(store: Store) -> list[int]:
    async with store.database.read() as db:
        return await campaigns.ids(db)


async def view(store: Store, campaign_id: int, viewer: Audience) -> World:
    async with store.reading(campaign_id) as sitting:
        return sitting.world.seen_by(viewer)


async def set_dm_role(store: Store, campaign_id: int, role_id: int) -> None:
    async with store.changing(campaign_id) as sitting:
        sitting.campaign = sitting.campaign.with_(dm_role_id=role_id)


async def set_category(store: Store, campaign_id: int, category_id: int) -> None:
    async with store.changing(campaign_id) as sitting:
        sitting.campaign = sitting.campaign.with_(category_id=category_id)
