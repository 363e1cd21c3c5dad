"""Every order given, with its dice, its ledger lines and what it overwrote."""

import json
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from operator import attrgetter

from sqlalchemy import Table, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.storage.schema import activity, before_images, journal, ledger
from demesne_bot.storage.tables import backlog
from demesne_bot.storage.tables.backlog import LATEST_ENTRY, ROWS, Batch
from demesne_bot.storage.tables.plain import fetch, fetch_named, read_time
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


_FIELDS = list(Entry.model_fields)
_STANDING = f"SELECT {', '.join(_FIELDS)} FROM journal WHERE undone = 0 AND campaign_id = ?"
_LINES = f"""
    SELECT {", ".join(f"ledger.{name}" for name in Change._fields)}
    FROM ledger JOIN journal ON journal.id = entry_id WHERE campaign_id = ? AND journal.id >= ?
"""


_REPEATED = "That is already done."
_ADD = """
    INSERT INTO journal
    (campaign_id, token, user_id, week, turn, tag, summary, undoable, at, body, rolls, undone)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0) ON CONFLICT DO NOTHING RETURNING id
"""
_OWN = attrgetter("campaign_id", "token", "user_id", "week", "turn", "tag", "summary", "undoable")


def _adding(table: Table, columns: Sequence[str]) -> str:
    names = ", ".join(columns)
    return f"INSERT INTO {table.name} (entry_id, {names}) SELECT {LATEST_ENTRY}, * FROM {ROWS}"


_ADD_LINES = _adding(ledger, Change._fields)
_ADD_DEEDS = _adding(activity, Activity._fields)
_ADD_IMAGES = f"""
    INSERT INTO before_images (entry_id, kind, key, body)
    SELECT {LATEST_ENTRY}, column1, column2, body FROM {ROWS}
    LEFT JOIN entities ON campaign_id = ?1 AND kind = column1 AND key = column2
"""
_FORGET = """
    UPDATE journal SET undoable = 0 WHERE campaign_id = ?1 AND undoable = 1 AND id NOT IN (
        SELECT id FROM journal WHERE campaign_id = ?1 AND undoable = 1 AND turn >= ?2
        ORDER BY id DESC LIMIT ?3
    ) RETURNING id
"""


async def refuse_repeat(db: AsyncConnection, campaign_id: int, token: str) -> None:
    if await fetch(db, f"{_STANDING} AND token = ?", campaign_id, token):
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
    return next(iter(await _latest(db, campaign_id, 1, id=entry_id)), None)


async def token_of(db: AsyncConnection, entry_id: int) -> str:
    """Even of an entry that has been undone."""
    return str(await db.scalar(select(journal.c.token).where(journal.c.id == entry_id)))


async def last(db: AsyncConnection, campaign_id: int) -> Entry:
    return (await _latest(db, campaign_id, 1))[0]


async def last_tagged(db: AsyncConnection, campaign_id: int, tag: str) -> Entry | None:
    return next(iter(await _latest(db, campaign_id, 1, tag=tag)), None)


async def last_by(db: AsyncConnection, campaign_id: int, user_id: int) -> Entry | None:
    return next(iter(await _latest(db, campaign_id, 1, user_id=user_id)), None)


async def span_of(db: AsyncConnection, campaign_id: int, turn: int) -> tuple[int, int]:
    """The turn's entries are those after the first id, up to and including the second."""
    query = select(func.min(journal.c.id), func.max(journal.c.id))
    found = await db.execute(query.filter_by(campaign_id=campaign_id, turn=turn, undone=False))
    first, last = found.one()
    return (first - 1, last) if first else (0, 0)


async def undoable(db: AsyncConnection, campaign_id: int) -> list[Entry]:
    """Newest first."""
    return await _latest(db, campaign_id, -1, undoable=True)


async def last_beyond_undo(db: AsyncConnection, campaign_id: int) -> Entry:
    return (await _latest(db, campaign_id, 1, undoable=False))[0]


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
    bounds = {"AND domain = ?": domain, "AND journal.id <= ?": through}
    given = {sql: value for sql, value in bounds.items() if value is not None}
    query = f"{_LINES} {' '.join(given)} ORDER BY ledger.id"
    return [*map(Change._make, await fetch(db, query, campaign_id, entry_id, *given.values()))]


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


async def _latest(db: AsyncConnection, campaign_id: int, most: int, **equal: object) -> list[Entry]:
    """Those whose columns have these values. With a `most` of −1, all of them."""
    query = f"{_STANDING} {' '.join(f'AND {name} = ?' for name in equal)} ORDER BY id DESC LIMIT ?"
    rows = await fetch_named(db, _FIELDS, query, campaign_id, *equal.values(), most)
    return [Entry.model_validate(row | {"at": read_time(row["at"])}) for row in rows]
