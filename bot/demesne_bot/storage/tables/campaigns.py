"""What a campaign is outside the game: its server, its secret and its schedule."""

import json
from datetime import datetime
from typing import Self

from pydantic import Field
from sqlalchemy import JSON, bindparam, exists, func, insert, select, update
from sqlalchemy.dialects.sqlite import dialect
from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.pace import Pace
from demesne_bot.storage.schema import backlog, campaigns
from demesne_bot.storage.tables.plain import fetch, fetch_named, read_time
from demesne_rules.engine.model import Frozen
from demesne_rules.engine.refusal import Refusal

NOWHERE = 0
"""The server of a campaign whose rows are being copied in or deleted. Nothing can open it."""


class Gone(Refusal):
    """The campaign was deleted while something was on its way to it."""


class Agenda(Frozen):
    """What the clock has to do besides the next turn."""

    remind_at: datetime | None = None
    reminded_turn: int = 0
    early_at: datetime | None = None
    """When the turn runs because every ruler is ready."""
    paused_deadline: datetime | None = None
    """When the turn would have ended, had the DM not paused the clock."""
    extended_to: datetime | None = None
    """The deadline that the DM last asked for, which outlasts a change of pace."""
    held: bool = False
    """The turn is due, and waits for the DM to approve its weather or harvest."""
    ran_at: datetime | None = None
    """When the last turn was run, by the clock or by hand."""
    ended: bool = False
    """The campaign has, so its clock cannot be started."""
    absent: bool = False
    """The bot has been removed from the server, so nothing falls due."""
    absent_since: datetime | None = None
    """When that was noticed, if it was recorded."""
    approvals: dict[str, datetime | None] = Field(default_factory=dict)
    """When each event that waits only so many hours is approved, by its matter's id.

    None once that has been tried in vain.
    """


class Campaign(Frozen):
    id: int = 0
    guild_id: int
    name: str
    secret: str = Field(repr=False)
    """Seeds every roll."""
    revision: int = 0
    """Counts the changes to its world."""
    threads: bool = False
    """It lives in private threads of its chronicle's channel, with `dms` in place of a role."""
    dms: tuple[int, ...] = ()
    dm_role_id: int | None = None
    category_id: int | None = None
    pace: Pace = Pace()
    next_turn_at: datetime | None = None
    """None while the clock is paused."""
    agenda: Agenda = Agenda()
    summary_id: int | None = None
    """The post on the desk that is kept to list all that waits there."""
    behind: bool = Field(False, exclude=True)
    """Its last change is saved, but some of the rows are still in the backlog."""

    @property
    def wake_at(self) -> datetime | None:
        agenda = self.agenda
        turn = None if agenda.held else self.next_turn_at
        times = (turn, agenda.early_at, agenda.remind_at, *agenda.approvals.values())
        return None if agenda.absent else min(filter(None, times), default=None)

    def planning(self, **changes: object) -> Self:
        return self.with_(agenda=self.agenda.with_(**changes))


BEHIND = exists().where(backlog.c.campaign_id == campaigns.c.id).label("behind")
_STORED = [column for column in campaigns.c if column.name in Campaign.model_fields]
_ALL = select(*_STORED, BEHIND).order_by(campaigns.c.id)
SOMEWHERE = campaigns.c.guild_id != NOWHERE
_FIELDS = [*(column.name for column in _STORED), BEHIND.name]
_IN_JSON = [column.name for column in _STORED if isinstance(column.type, JSON)]
_BY_ID = str(_ALL.where(campaigns.c.id == bindparam("id"), SOMEWHERE).compile(dialect=dialect()))
_BY_GUILD = _ALL.where(campaigns.c.guild_id == bindparam("guild_id"))
_NEXT_WAKING = select(func.min(campaigns.c.wake_at))
_SAVE = update(campaigns).where(campaigns.c.id == bindparam("campaign_id"))


async def add(db: AsyncConnection, campaign: Campaign) -> Campaign:
    new_id = await db.scalar(insert(campaigns).returning(campaigns.c.id), _row(campaign))
    return campaign.with_(id=new_id)


async def save(db: AsyncConnection, campaign: Campaign) -> None:
    await db.execute(_SAVE, _row(campaign) | {"campaign_id": campaign.id})


async def save_changes(db: AsyncConnection, old: Campaign, new: Campaign) -> None:
    if new != old.with_(revision=new.revision):
        await save(db, new)
    elif new.revision != old.revision:
        await fetch(db, "UPDATE campaigns SET revision = ? WHERE id = ?", new.revision, new.id)


async def get(db: AsyncConnection, campaign_id: int) -> Campaign:
    for row in await fetch_named(db, _FIELDS, _BY_ID, campaign_id, NOWHERE):
        documents = {name: json.loads(row[name]) for name in _IN_JSON}
        return Campaign(**row | documents | {"next_turn_at": read_time(row["next_turn_at"])})
    raise Gone("That campaign has been deleted.")


async def in_guild(db: AsyncConnection, guild_id: int) -> list[Campaign]:
    rows = await db.execute(_BY_GUILD, {"guild_id": guild_id})
    return [Campaign.model_validate(dict(row)) for row in rows.mappings()]


async def every(db: AsyncConnection) -> list[Campaign]:
    rows = await db.execute(_ALL.where(SOMEWHERE))
    return [Campaign.model_validate(dict(row)) for row in rows.mappings()]


async def guilds(db: AsyncConnection) -> dict[int, int]:
    return {
        row.id: row.guild_id
        for row in await db.execute(select(campaigns.c.id, campaigns.c.guild_id).where(SOMEWHERE))
    }


async def due(db: AsyncConnection, now: datetime) -> list[int]:
    query = select(campaigns.c.id).where(campaigns.c.wake_at <= now)
    return list(await db.scalars(query.order_by(campaigns.c.wake_at)))


async def count_due(db: AsyncConnection, since: datetime, now: datetime) -> int:
    """How many wait for a turn that fell due in that time."""
    query = select(func.count()).where(
        campaigns.c.wake_at <= now, campaigns.c.next_turn_at.between(since, now)
    )
    return (await db.execute(query)).scalar_one()


async def next_waking(db: AsyncConnection) -> datetime | None:
    soonest: datetime | None = await db.scalar(_NEXT_WAKING)
    return soonest


def _row(campaign: Campaign) -> dict[str, object]:
    times = {"next_turn_at": campaign.next_turn_at, "wake_at": campaign.wake_at}
    return campaign.model_dump(mode="json", exclude={"id"}) | times
