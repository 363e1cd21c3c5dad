"""Every order given, with its dice, its ledger lines and what it overwrote."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, delete, false, func, select, true, update
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.storage.schema import activity, before_images, journal, ledger
from demesne_bot.storage.tables.worlds import Rewrite
from demesne_rules.campaign.rules import RULES
from demesne_rules.engine.game import Outcome
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.model import Entity, Frozen
from demesne_rules.engine.orders import Order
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


_REPEATED = "That is already done."
_ADD = insert(journal).on_conflict_do_nothing().returning(journal.c.id)
_ADD_LINES, _ADD_DEEDS = map(insert, (ledger, activity))
_ADD_IMAGES = "INSERT INTO before_images (entry_id, kind, key, body) VALUES (?, ?, ?, ?)"


async def refuse_repeat(db: AsyncConnection, campaign_id: int, token: str) -> None:
    same = _STANDING.where(journal.c.campaign_id == campaign_id, journal.c.token == token)
    if (await db.execute(same)).first():
        raise Refusal(_REPEATED)


async def add(
    db: AsyncConnection, entry: Entry, order: Order, outcome: Outcome, rewrites: Sequence[Rewrite]
) -> int:
    row = entry.model_dump(exclude={"id"})
    row |= {"body": order.model_dump_json(), "rolls": outcome.trail.rolls, "undone": False}
    entry_id: int | None = await db.scalar(_ADD, row)
    if entry_id is None:
        raise Refusal(_REPEATED)
    if entry.undoable and rewrites:
        images = [(entry_id, kind, key, before) for kind, key, before, _ in rewrites]
        await db.exec_driver_sql(_ADD_IMAGES, images)
    lines = [{"entry_id": entry_id, **change._asdict()} for change in outcome.trail.ledger]
    deeds = [{"entry_id": entry_id, **deed._asdict()} for deed in outcome.trail.activity]
    for statement, rows in ((_ADD_LINES, lines), (_ADD_DEEDS, deeds)):
        if rows:
            await db.execute(statement, rows)
    return entry_id


async def find(db: AsyncConnection, campaign_id: int, entry_id: int) -> Entry | None:
    """The entry, unless it has been undone."""
    return next(iter(await _latest(db, campaign_id, 1, journal.c.id == entry_id)), None)


async def token_of(db: AsyncConnection, entry_id: int) -> str:
    """Even of an entry that has been undone."""
    return str(await db.scalar(select(journal.c.token).where(journal.c.id == entry_id)))


async def last(db: AsyncConnection, campaign_id: int) -> Entry:
    return (await _latest(db, campaign_id, 1))[0]


async def last_tagged(db: AsyncConnection, campaign_id: int, tag: str) -> Entry | None:
    return next(iter(await _latest(db, campaign_id, 1, journal.c.tag == tag)), None)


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


async def forget_images(db: AsyncConnection, campaign_id: int, turn: int, most: int) -> None:
    """Leave undoable only the entries from this turn on, and only the latest `most` of them."""
    kept = select(journal.c.id).where(
        journal.c.campaign_id == campaign_id, journal.c.undoable == true()
    )
    recent = kept.where(journal.c.turn >= turn).order_by(journal.c.id.desc()).limit(most)
    old = kept.where(journal.c.id.not_in(recent.correlate(None))).correlate(None)
    await db.execute(delete(before_images).where(before_images.c.entry_id.in_(old)))
    await db.execute(update(journal).where(journal.c.id.in_(old)).values(undoable=False))


async def ledger_since(
    db: AsyncConnection,
    campaign_id: int,
    entry_id: int,
    domain: str | None = None,
    through: int | None = None,
) -> list[Change]:
    """The lines of this entry and later ones, up to `through`: every domain's, or one's."""
    query = select(*(ledger.c[name] for name in Change._fields)).join(journal)
    query = query.where(journal.c.campaign_id == campaign_id, journal.c.id >= entry_id)
    query = query if domain is None else query.where(ledger.c.domain == domain)
    query = query if through is None else query.where(journal.c.id <= through)
    return [Change(*row) for row in await db.execute(query.order_by(ledger.c.id))]


async def images(
    db: AsyncConnection, entry_id: int
) -> Iterator[tuple[type[Entity], str, Entity | None]]:
    """What stood before the entry. Each is validated as it is asked for."""
    query = select(before_images.c.kind, before_images.c.key, before_images.c.body)
    kinds, rows = RULES.kinds(Entity), await db.execute(query.filter_by(entry_id=entry_id))
    return (
        (kinds[kind], key, body and kinds[kind].model_validate_json(body))
        for kind, key, body in rows
    )


async def strike(db: AsyncConnection, entry_id: int) -> None:
    """Mark the entry as undone."""
    await db.execute(
        update(journal).where(journal.c.id == entry_id).values(undone=True, undoable=False)
    )
    for table in (ledger, activity, before_images):
        await db.execute(delete(table).where(table.c.entry_id == entry_id))


async def _latest(
    db: AsyncConnection, campaign_id: int, most: int | None, *conditions: ColumnElement[bool]
) -> list[Entry]:
    query = _STANDING.where(journal.c.campaign_id == campaign_id, *conditions)
    rows = await db.execute(query.order_by(journal.c.id.desc()).limit(most))
    return [Entry.model_validate(dict(row)) for row in rows.mappings()]
