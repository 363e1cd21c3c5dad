"""Every order given, with its dice, its ledger lines and what it overwrote."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import TypeVar

from sqlalchemy import delete, false, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.storage.schema import activity, before_images, journal, ledger
from demesne_rules.core.game import Outcome
from demesne_rules.core.ledger import Change
from demesne_rules.core.model import Entity, Frozen
from demesne_rules.core.orders import Order

T = TypeVar("T")

_BATCH = 1000


class Entry(Frozen):
    id: int = 0
    campaign_id: int
    token: str
    """Unique among a campaign's standing entries, so that a repeated order does nothing."""
    at: datetime
    user_id: int | None
    week: int
    tag: str
    summary: str


_STANDING = select(*(journal.c[name] for name in Entry.model_fields)).where(
    journal.c.undone == false()
)


def batches(rows: Sequence[T]) -> Iterator[Sequence[T]]:
    """A large map is written in parts, between which the event loop gets a turn."""
    return (rows[start : start + _BATCH] for start in range(0, len(rows), _BATCH))


async def add(db: AsyncConnection, entry: Entry, order: Order, outcome: Outcome) -> int:
    row = entry.model_dump(exclude={"id"})
    row |= {"body": order.model_dump_json(), "rolls": outcome.trail.rolls, "undone": False}
    entry_id: int = (await db.execute(insert(journal).returning(journal.c.id), row)).scalar_one()
    for edits in batches(outcome.edits):
        images = [
            {
                "entry_id": entry_id,
                "kind": edit.kind.tag,
                "key": edit.key,
                "body": edit.before and edit.before.model_dump_json(),
            }
            for edit in edits
        ]
        await db.execute(insert(before_images), images)
    lines = [{"entry_id": entry_id, **change._asdict()} for change in outcome.trail.ledger]
    deeds = [{"entry_id": entry_id, **deed._asdict()} for deed in outcome.trail.activity]
    for table, rows in ((ledger, lines), (activity, deeds)):
        if rows:
            await db.execute(insert(table), rows)
    return entry_id


async def stands(db: AsyncConnection, campaign_id: int, token: str) -> bool:
    query = _STANDING.where(journal.c.campaign_id == campaign_id, journal.c.token == token)
    return await db.scalar(query) is not None


async def last(db: AsyncConnection, campaign_id: int) -> Entry:
    query = _STANDING.where(journal.c.campaign_id == campaign_id).order_by(journal.c.id.desc())
    return Entry.model_validate(dict((await db.execute(query.limit(1))).mappings().one()))


async def ledger_of(db: AsyncConnection, entry_id: int) -> list[Change]:
    query = select(*(ledger.c[name] for name in Change._fields)).where(
        ledger.c.entry_id == entry_id
    )
    return [Change(*row) for row in await db.execute(query.order_by(ledger.c.id))]


async def strike(
    db: AsyncConnection, entry_id: int
) -> list[tuple[type[Entity], str, Entity | None]]:
    """Mark the entry as undone, and return what stood before it."""
    await db.execute(update(journal).where(journal.c.id == entry_id).values(undone=True))
    for table in (ledger, activity):
        await db.execute(delete(table).where(table.c.entry_id == entry_id))
    images = before_images.c
    taken = delete(before_images).where(images.entry_id == entry_id)
    kinds = Entity.kinds()
    return [
        (kinds[kind], key, body and kinds[kind].model_validate_json(body))
        for kind, key, body in await db.execute(
            taken.returning(images.kind, images.key, images.body)
        )
    ]
