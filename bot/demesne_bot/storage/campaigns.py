"""What a campaign is outside the game: its server, its secret and its schedule."""

from datetime import datetime

from pydantic import Field
from sqlalchemy import ColumnElement, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.pace import Pace
from demesne_bot.storage.schema import campaigns
from demesne_rules.core.model import Frozen


class Campaign(Frozen):
    id: int = 0
    guild_id: int
    name: str
    secret: str = Field(repr=False)
    """Seeds every roll."""
    revision: int = 0
    """Counts the changes to its world."""
    dm_role_id: int | None = None
    category_id: int | None = None
    pace: Pace = Pace()
    next_turn_at: datetime | None = None
    """None while the clock is paused."""


async def add(db: AsyncConnection, campaign: Campaign) -> Campaign:
    new_id = await db.scalar(insert(campaigns).returning(campaigns.c.id), _row(campaign))
    return campaign.with_(id=new_id)


async def save(db: AsyncConnection, campaign: Campaign) -> None:
    await db.execute(update(campaigns).where(campaigns.c.id == campaign.id), _row(campaign))


async def get(db: AsyncConnection, campaign_id: int) -> Campaign:
    return (await _select(db, campaigns.c.id == campaign_id))[0]


async def in_guild(db: AsyncConnection, guild_id: int) -> list[Campaign]:
    return await _select(db, campaigns.c.guild_id == guild_id)


async def ids(db: AsyncConnection) -> list[int]:
    return list(await db.scalars(select(campaigns.c.id)))


async def due(db: AsyncConnection, now: datetime) -> list[int]:
    query = select(campaigns.c.id).where(campaigns.c.next_turn_at <= now)
    return list(await db.scalars(query.order_by(campaigns.c.next_turn_at)))


async def next_turn(db: AsyncConnection) -> datetime | None:
    soonest: datetime | None = await db.scalar(select(func.min(campaigns.c.next_turn_at)))
    return soonest


async def _select(db: AsyncConnection, condition: ColumnElement[bool]) -> list[Campaign]:
    rows = await db.execute(select(campaigns).where(condition).order_by(campaigns.c.id))
    return [Campaign.model_validate(dict(row)) for row in rows.mappings()]


def _row(campaign: Campaign) -> dict[str, object]:
    return campaign.model_dump(exclude={"id"}) | {"pace": campaign.pace.model_dump(mode="json")}
