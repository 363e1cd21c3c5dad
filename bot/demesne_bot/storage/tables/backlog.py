"""The rows of a large change that have yet to reach their tables.

SQLite has one writer, and a large map's rows would hold it for a second. So they are saved packed,
in the change's own transaction, and then unpacked a slice to a transaction. Meanwhile the campaign
is `behind`, and whoever would read or change it first helps it to catch up.
"""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat
from typing import NamedTuple

from pydantic_core import from_json, to_json
from sqlalchemy import Connection, Table, bindparam, delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.storage.schema import backlog
from demesne_bot.storage.tables.plain import for_each

LATEST_ENTRY = "(SELECT max(id) FROM journal WHERE campaign_id = ?1)"
"""That of the change itself, since a campaign that is behind takes no other."""

ROWS = "(VALUES ...)"
"""Stands in a batch's statement for its rows, as a table of `column1`, `column2` and so on."""

_AT_ONCE = 3000
_SLICE = 600
_SLICE_LENGTH = 100_000
_SWEPT = 1000
_ADD = "INSERT INTO backlog (campaign_id, statement, rows) VALUES (?, ?, ?)"
_NEXT = select(backlog).filter_by(campaign_id=bindparam("id")).order_by(backlog.c.id).limit(1)
_DROP = delete(backlog).filter_by(id=bindparam("done"))


class Batch(NamedTuple):
    statement: str
    """It reads `ROWS`, and has the campaign's id as `?1`."""
    rows: Sequence[tuple[object, ...]]


class Writes(NamedTuple):
    now: Sequence[Batch] = ()
    later: Sequence[tuple[str, bytes]] = ()


def pack(batches: Sequence[Batch]) -> Writes:
    """Needs no transaction."""
    if sum(len(rows) for _, rows in batches) <= _AT_ONCE:
        return Writes(now=batches)
    slices = [
        (statement, zlib.compress(text, 1)) for statement, rows in batches for text in _sliced(rows)
    ]
    return Writes(later=slices)


def _sliced(rows: Sequence[tuple[object, ...]]) -> Iterator[bytes]:
    """As JSON, in parts that are each short or a single row."""
    done, count = 0, _SLICE
    while part := rows[done : done + count]:
        text = to_json(part)
        if len(text) > _SLICE_LENGTH and len(part) > 1:
            count = len(part) // 2
            continue
        yield text
        done += count
        if len(text) < _SLICE_LENGTH // 3:
            count = min(_SLICE, 2 * count)


async def save(db: AsyncConnection, campaign_id: int, writes: Writes) -> bool:
    """Returns whether that has left the campaign behind."""
    for statement, rows in writes.now:
        if rows:
            one = _taking(statement, 1, len(rows[0]))
            await for_each(db, one, [(campaign_id, *row) for row in rows])
    if writes.later:
        await for_each(db, _ADD, [(campaign_id, *each) for each in writes.later])
    return bool(writes.later)


def _taking(statement: str, rows: int, columns: int) -> str:
    values = ", ".join(repeat(f"({', '.join(repeat('?', columns))})", rows))
    return statement.replace(ROWS, f"(VALUES {values.replace('?', '?2', 1)})")


async def sweep(
    db: AsyncConnection, campaign_id: int, table: Table, entries: Iterable[int], only: str = "TRUE"
) -> bool:
    """Delete these entries' rows. Returns whether that has left the campaign behind."""
    theirs = f"entry_id IN ({', '.join(map(str, entries))}) AND {only}"
    some = f"SELECT rowid FROM {table.name} WHERE {theirs} LIMIT {_SWEPT}"
    statement = f"DELETE FROM {table.name} WHERE rowid IN ({some})"
    if (await db.exec_driver_sql(statement)).rowcount < _SWEPT:
        return False
    await db.exec_driver_sql(_ADD, (campaign_id, statement, None))
    return True


def write_slice(db: Connection, campaign_id: int) -> bool:
    """Returns False if there was none."""
    if (waiting := db.execute(_NEXT, {"id": campaign_id}).first()) is None:
        return False
    if waiting.rows is not None:
        rows = from_json(zlib.decompress(waiting.rows))
        # In one step, since after each the driver has to wait its turn for the interpreter.
        statement = _taking(waiting.statement, len(rows), len(rows[0]))
        db.exec_driver_sql(statement, (campaign_id, *chain.from_iterable(rows)))
    elif db.exec_driver_sql(waiting.statement).rowcount:
        return True
    db.execute(_DROP, {"done": waiting.id})
    return True


def write_all(db: Connection) -> None:
    for campaign_id in db.scalars(select(backlog.c.campaign_id).distinct()).all():
        while write_slice(db, campaign_id):
            pass
