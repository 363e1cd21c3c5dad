"""Where each audience reads: what its channel should be, and how Discord's copy stands."""

from datetime import datetime

from sqlalchemy import ColumnElement, func, select, update
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.storage.schema import channels
from demesne_rules.core.audience import Audience
from demesne_rules.core.model import Frozen

WORKING = {"failures": 0, "outage": False, "problem": None, "retry_at": None}


class Channel(Frozen):
    campaign_id: int
    audience: Audience
    name: str
    players: tuple[int, ...]
    admitted: tuple[int, ...]
    """Those whom the bot has let in, or may have."""
    stale: bool
    """It has yet to be created, or its permissions have yet to be set."""
    channel_id: int | None
    failures: int
    outage: bool
    """Its last failure was Discord's own, and not a refusal."""
    problem: str | None
    """Why it is failing, once that has become worth the DM's attention."""
    retry_at: datetime | None

    @property
    def disused(self) -> bool:
        """A court whose domain was undone, or has no players."""
        return self.audience.kind == "court" and not self.players


async def want(
    db: AsyncConnection, campaign_id: int, audience: Audience, name: str, players: tuple[int, ...]
) -> None:
    wanted = {"name": name, "players": players, "stale": True, **WORKING}
    new = insert(channels).values(
        campaign_id=campaign_id, admitted=(), **audience._asdict(), **wanted
    )
    await db.execute(new.on_conflict_do_update(index_elements=channels.primary_key, set_=wanted))


async def change(
    db: AsyncConnection, campaign_id: int, audience: Audience | None, **values: object
) -> None:
    """Update one audience's channel, or with None all of the campaign's."""
    query = update(channels).filter_by(campaign_id=campaign_id).values(**values)
    await db.execute(query.filter_by(**audience._asdict()) if audience else query)


async def of(db: AsyncConnection, campaign_id: int) -> dict[Audience, Channel]:
    found = await _select(db, channels.c.campaign_id == campaign_id)
    return {channel.audience: channel for channel in found}


async def find(db: AsyncConnection, channel_id: int) -> Channel | None:
    return next(iter(await _select(db, channels.c.channel_id == channel_id)), None)


async def next_retry(db: AsyncConnection, most_failures: int) -> datetime | None:
    query = select(func.min(channels.c.retry_at)).where(channels.c.failures < most_failures)
    retry_at: datetime | None = await db.scalar(query)
    return retry_at


async def campaigns_with_stale(db: AsyncConnection) -> set[int]:
    return set(await db.scalars(select(channels.c.campaign_id).where(channels.c.stale).distinct()))


async def _select(db: AsyncConnection, condition: ColumnElement[bool]) -> list[Channel]:
    rows = map(dict, (await db.execute(select(channels).where(condition))).mappings())
    return [Channel(audience=Audience(row.pop("kind"), row.pop("key")), **row) for row in rows]
