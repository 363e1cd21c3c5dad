"""Where each audience reads: what its channel should be, and how Discord's copy stands."""

from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Result, bindparam, delete, func, select, update
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.storage.schema import channels, vacated
from demesne_bot.storage.tables.plain import fetch
from demesne_rules.engine.audience import EVERYONE, Audience
from demesne_rules.engine.model import Frozen

WORKING: dict[str, object] = {"failures": 0, "outage": False, "problem": None, "retry_at": None}

_OF_A_CAMPAIGN = select(channels).where(channels.c.campaign_id == bindparam("campaign_id"))
_BY_ID = select(channels).where(channels.c.channel_id == bindparam("channel_id"))
_NEXT_RETRY = select(func.min(channels.c.retry_at)).where(channels.c.failures < bindparam("most"))


class Channel(Frozen):
    campaign_id: int
    audience: Audience
    name: str
    players: tuple[int, ...]
    admitted: tuple[int, ...]
    """Those whom the bot has let in, or may have."""
    guests: tuple[int, ...]
    """The members and roles that a DM has allowed to watch."""
    unconfirmed: tuple[int, ...]
    """Those whom only a restored backup admits. They are kept out until a DM says otherwise."""
    restored: bool
    """It is from a backup, and has yet to be compared with Discord's."""
    forgot_reader: bool
    """The host has erased one of its readers, who has yet to be put out."""
    stale: bool
    """It has yet to be created, or its permissions have yet to be set."""
    channel_id: int | None
    adopted_id: int | None
    """The server's own channel that it was given. Should that be deleted, the bot makes one."""
    failures: int
    outage: bool
    """Its last failure was Discord's own, and not a refusal."""
    problem: str | None
    """Why it is failing, once that has become worth the DM's attention."""
    retry_at: datetime | None

    @property
    def is_private(self) -> bool:
        return self.audience.kind in ("dm", "court")

    @property
    def disused(self) -> bool:
        """A court whose domain was undone, or has no players."""
        return self.audience.kind == "court" and not self.players

    @property
    def made_id(self) -> int | None:
        """Its channel or thread, if the bot made that."""
        is_own = self.audience.kind != "player" and self.channel_id != self.adopted_id
        return self.channel_id if is_own else None


async def want(
    db: AsyncConnection, campaign_id: int, audience: Audience, name: str, players: tuple[int, ...]
) -> None:
    key = {"campaign_id": campaign_id, **audience._asdict()}
    doubted = await db.scalar(select(channels.c.unconfirmed).filter_by(**key)) or ()
    unconfirmed = [user for user in doubted if user in players]
    wanted = {"name": name, "players": players, "unconfirmed": unconfirmed, "stale": True} | WORKING
    new = insert(channels).values(admitted=(), **key, **wanted)
    await db.execute(new.on_conflict_do_update(index_elements=channels.primary_key, set_=wanted))


async def change(
    db: AsyncConnection, campaign_id: int, audience: Audience | None, **values: object
) -> None:
    """Update one audience's channel, or with None all of the campaign's."""
    query = update(channels).filter_by(campaign_id=campaign_id).values(**values)
    await db.execute(query.filter_by(**audience._asdict()) if audience else query)


async def adopt(db: AsyncConnection, campaign_id: int, channel_id: int) -> None:
    """Make it the chronicle. From now on it is the server's, whoever made it."""
    await vacate(db, campaign_id, (await of(db, campaign_id))[EVERYONE].made_id)
    await db.execute(delete(vacated).filter_by(channel_id=channel_id))
    await change(
        db, campaign_id, EVERYONE, channel_id=channel_id, adopted_id=channel_id, stale=True
    )


async def vacate(db: AsyncConnection, campaign_id: int, channel_id: int | None) -> None:
    """Remember a channel or category that the bot made, and is moving on from."""
    if channel_id is not None:
        row = insert(vacated).values(campaign_id=campaign_id, channel_id=channel_id)
        await db.execute(row.on_conflict_do_nothing())


async def made_for(db: AsyncConnection, campaign_id: int) -> list[int]:
    """The channels and threads that the bot made for it, and all that it has vacated."""
    in_use = (channel.made_id for channel in (await of(db, campaign_id)).values())
    former = await db.scalars(select(vacated.c.channel_id).filter_by(campaign_id=campaign_id))
    return [*filter(None, in_use), *former]


async def of(db: AsyncConnection, campaign_id: int) -> dict[Audience, Channel]:
    found = _read(await db.execute(_OF_A_CAMPAIGN, {"campaign_id": campaign_id}))
    return {channel.audience: channel for channel in found}


async def ids_of(db: AsyncConnection, campaign_id: int) -> dict[Audience, int]:
    query = "SELECT kind, key, channel_id FROM channels WHERE campaign_id = ?"
    return {Audience(kind, key): id_ for kind, key, id_ in await fetch(db, query, campaign_id)}


async def one(db: AsyncConnection, campaign_id: int, audience: Audience) -> Channel | None:
    whose = (channels.c.kind == audience.kind) & (channels.c.key == audience.key)
    return next(iter(await _select(db, whose & (channels.c.campaign_id == campaign_id))), None)


async def courts_unconfirmed(db: AsyncConnection, campaign_id: int) -> list[Channel]:
    courts = (channels.c.campaign_id == campaign_id) & (channels.c.kind == "court")
    return await _select(db, courts & (func.json_array_length(channels.c.unconfirmed) > 0))


async def find(db: AsyncConnection, channel_id: int) -> Channel | None:
    return next(iter(_read(await db.execute(_BY_ID, {"channel_id": channel_id}))), None)


async def next_retry(db: AsyncConnection, most_failures: int) -> datetime | None:
    retry_at: datetime | None = await db.scalar(_NEXT_RETRY, {"most": most_failures})
    return retry_at


async def campaigns_with_stale(db: AsyncConnection) -> set[int]:
    return set(await db.scalars(select(channels.c.campaign_id).where(channels.c.stale).distinct()))


async def _select(db: AsyncConnection, condition: ColumnElement[bool]) -> list[Channel]:
    return _read(await db.execute(select(channels).where(condition)))


def _read(found: Result[*tuple[Any, ...]]) -> list[Channel]:
    rows = map(dict, found.mappings())
    return [Channel(audience=Audience(row.pop("kind"), row.pop("key")), **row) for row in rows]
