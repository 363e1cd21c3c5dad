"""Every order given, with its dice, its ledger lines and what it overwrote."""

import json
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from operator import attrgetter

from sqlalchemy import ColumnElement, Table, bindparam, false, func, select, true, update
from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.storage.schema import activity, before_images, journal, ledger
from demesne_bot.storage.tables import backlog
from demesne_bot.storage.tables.backlog import LATEST_ENTRY, Batch
from demesne_bot.storage.tables.plain import fetch
from demesne_bot.storage.tables.worlds import Rewrite
from demesne_rules.campaign.rules import RULES
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.game import Trail
from demesne_rules.engine.ledger import Activity, Change
from demesne_rules.engine.model import Entity, Frozen
from demesne_rules.engine.refusal import Refusal


class Entry(Frozen):
    id: int = 0
    campaign_id: int
    token: str
    """Unique among a campaign's standing entries, so that a repeated order does nothing."""
    at: datetime
    user_id: int | None
    week: int
    turn: int
    tag: str
    summary: str
    undoable: bool
    """Whether the images of what it overwrote are still kept."""


_STANDING = select(*(journal.c[name] for name in Entry.model_fields)).where(
    journal.c.undone == false()
)
_LAST_TAGGED = (
    _STANDING.filter_by(campaign_id=bindparam("campaign_id"), tag=bindparam("tag"))
    .order_by(journal.c.id.desc())
    .limit(1)
)
_LINES = select(*(ledger.c[name] for name in Change._fields)).join(journal).order_by(ledger.c.id)


_REPEATED = "That is already done."
_ADD = """
    INSERT INTO journal
    (campaign_id, token, user_id, week, turn, tag, summary, undoable, at, body, rolls, undone)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0) ON CONFLICT DO NOTHING RETURNING id
"""
_OWN = attrgetter("campaign_id", "token", "user_id", "week", "turn", "tag", "summary", "undoable")


def _adding(table: Table, columns: Sequence[str]) -> str:
    values = ", ".join([LATEST_ENTRY, *("?" for _ in columns)])
    return f"INSERT INTO {table.name} (entry_id, {', '.join(columns)}) VALUES ({values})"


_ADD_LINES = _adding(ledger, Change._fields)
_ADD_DEEDS = _adding(activity, Activity._fields)
_ADD_IMAGES = f"""
    INSERT INTO before_images (entry_id, kind, key, body) VALUES ({LATEST_ENTRY}, ?, ?,
    (SELECT body FROM entities WHERE campaign_id = ?1 AND kind = ?2 AND key = ?3))
"""
_FORGET = """
    UPDATE journal SET undoable = 0 WHERE campaign_id = ?1 AND undoable = 1 AND id NOT IN (
        SELECT id FROM journal WHERE campaign_id = ?1 AND undoable = 1 AND turn >= ?2
        ORDER BY id DESC LIMIT ?3
    ) RETURNING id
"""


async def refuse_repeat(db: AsyncConnection, campaign_id: int, token: str) -> None:
    same = _STANDING.where(journal.c.campaign_id == campaign_id, journal.c.token == token)
    if (await db.execute(same)).first():
        raise Refusal(_REPEATED)


async def add(db: AsyncConnection, entry: Entry, order_json: str, rolls: Sequence[Roll]) -> int:
    at = f"{entry.at.astimezone(UTC):%Y-%m-%d %H:%M:%S.%f}"
    for (entry_id,) in await fetch(db, _ADD, *_OWN(entry), at, order_json, json.dumps(rolls)):
        return int(entry_id)
    raise Refusal(_REPEATED)


def batches(trail: Trail, overwritten: Sequence[Rewrite]) -> list[Batch]:
    """The rows that belong to an entry, to be saved once it has been added.

    They go before the world's own, since the images are copied from the rows that still stand.
    """
    return [
        Batch(_ADD_IMAGES, [(kind, key) for kind, key, _ in overwritten]),
        Batch(_ADD_LINES, trail.ledger),
        Batch(_ADD_DEEDS, trail.activity),
    ]


async def find(db: AsyncConnection, campaign_id: int, entry_id: int) -> Entry | None:
    """The entry, unless it has been undone."""
    return next(iter(await _latest(db, campaign_id, 1, journal.c.id == entry_id)), None)


async def token_of(db: AsyncConnection, entry_id: int) -> str:
    """Even of an entry that has been undone."""
    return str(await db.scalar(select(journal.c.token).where(journal.c.id == entry_id)))


async def last(db: AsyncConnection, campaign_id: int) -> Entry:
    return (await _latest(db, campaign_id, 1))[0]


async def last_tagged(db: AsyncConnection, campaign_id: int, tag: str) -> Entry | None:
    rows = await db.execute(_LAST_TAGGED, {"campaign_id": campaign_id, "tag": tag})
    return next((Entry.model_validate(dict(row)) for row in rows.mappings().all()), None)


async def last_by(db: AsyncConnection, campaign_id: int, user_id: int) -> Entry | None:
    return next(iter(await _latest(db, campaign_id, 1, journal.c.user_id == user_id)), None)


async def span_of(db: AsyncConnection, campaign_id: int, turn: int) -> tuple[int, int]:
    """The turn's entries are those after the first id, up to and including the second."""
    query = select(func.min(journal.c.id), func.max(journal.c.id))
    found = await db.execute(query.filter_by(campaign_id=campaign_id, turn=turn, undone=False))
    first, last = found.one()
    return (first - 1, last) if first else (0, 0)


async def undoable(db: AsyncConnection, campaign_id: int) -> list[Entry]:
    """Newest first."""
    return await _latest(db, campaign_id, None, journal.c.undoable == true())


async def forget_images(db: AsyncConnection, campaign_id: int, turn: int, most: int) -> bool:
    """Leave undoable only the entries from this turn on, and only the latest `most` of them.

    Returns whether that has left the campaign behind.
    """
    entries = [entry_id for (entry_id,) in await fetch(db, _FORGET, campaign_id, turn, most)]
    return bool(entries) and await backlog.sweep(db, campaign_id, before_images, entries)


async def ledger_since(
    db: AsyncConnection,
    campaign_id: int,
    entry_id: int,
    domain: str | None = None,
    through: int | None = None,
) -> list[Change]:
    """The lines of this entry and later ones, up to `through`: every domain's, or one's."""
    query = _LINES.where(journal.c.campaign_id == campaign_id, journal.c.id >= entry_id)
    query = query if domain is None else query.where(ledger.c.domain == domain)
    query = query if through is None else query.where(journal.c.id <= through)
    return [Change(*row) for row in await db.execute(query)]


async def images(
    db: AsyncConnection, entry_id: int
) -> Iterator[tuple[type[Entity], str, Entity | None]]:
    """What stood before the entry. Each is validated as it is asked for."""
    query = "SELECT kind, key, body FROM before_images WHERE entry_id = ?"
    kinds, rows = RULES.kinds(Entity), await fetch(db, query, entry_id)
    return (
        (kinds[kind], key, body and kinds[kind].model_validate_json(body))
        for kind, key, body in rows
    )


async def strike(db: AsyncConnection, campaign_id: int, entries: Sequence[int]) -> bool:
    """Mark them as undone. Returns whether that has left the campaign behind."""
    await db.execute(
        update(journal).where(journal.c.id.in_(entries)).values(undone=True, undoable=False)
    )
    tables = (ledger, activity, before_images)
    unfinished = [await backlog.sweep(db, campaign_id, table, entries) for table in tables]
    return any(unfinished)


async def _latest(
    db: AsyncConnection, campaign_id: int, most: int | None, *conditions: ColumnElement[bool]
) -> list[Entry]:
    query = _STANDING.where(journal.c.campaign_id == campaign_id, *conditions)
    rows = await db.execute(query.order_by(journal.c.id.desc()).limit(most))
    return [Entry.model_validate(dict(row)) for row in rows.mappings()]
