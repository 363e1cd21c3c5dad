"""A campaign's rows as JSON values, and back. Which tables and columns is read from the schema."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import (
    JSON,
    Column,
    Integer,
    Table,
    Text,
    insert,
    literal_column,
    select,
    type_coerce,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.storage import ids
from demesne_bot.storage.journal import batches
from demesne_bot.storage.schema import campaigns, entities, journal, metadata
from demesne_rules.campaign.document import exact, portable

Row = dict[str, Any]
History = dict[str, list[Row]]
"""Rows by their table's name. Journal entries are numbered from 1, in order."""

TABLES = [t for t in metadata.sorted_tables if t is not entities and not t.info.get("local")]


def carried(table: Table) -> list[Column[Any]]:
    """Not a row's own id, for which its place in the list stands, nor whose campaign it is."""
    return [
        column
        for column in table.c
        if column.name not in ("id", "campaign_id") and not column.info.get("local")
    ]


def names_an_entry(column: Column[Any]) -> bool:
    return column.references(journal.c.id) or bool(column.info.get("entry"))


async def fetch(db: AsyncConnection, campaign_id: int) -> dict[Table, Sequence[Sequence[Any]]]:
    """As they are stored, each led by its rowid. `as_history` does the slow part."""
    found: dict[Table, Sequence[Sequence[Any]]] = {}
    for table in TABLES:
        rowid = literal_column(f"{table.name}.rowid", Integer)
        unparsed = (type_coerce(c, Text) if isinstance(c.type, JSON) else c for c in carried(table))
        query = select(rowid, *unparsed).order_by(rowid)
        if table is campaigns:
            query = query.where(table.c.id == campaign_id)
        elif "campaign_id" in table.c:
            query = query.where(table.c.campaign_id == campaign_id)
        else:
            query = query.join_from(table, journal).where(journal.c.campaign_id == campaign_id)
        found[table] = (await db.execute(query)).all()
    return found


def as_history(found: Mapping[Table, Sequence[Sequence[Any]]]) -> History:
    numbers = {row[0]: number for number, row in enumerate(found[journal], 1)}

    def reader(column: Column[Any]) -> Callable[[Any], object]:
        if names_an_entry(column):
            return numbers.__getitem__
        return portable if isinstance(column.type, JSON) or column.info.get("entity") else _plain

    history = {}
    for table, rows in found.items():
        readers = {column.name: reader(column) for column in carried(table)}
        history[table.name] = [
            {
                name: None if value is None else read(value)
                for (name, read), value in zip(readers.items(), row[1:], strict=True)
            }
            for row in rows
        ]
    return history


def _plain(value: object) -> object:
    if isinstance(value, datetime):
        return value.isoformat()
    return exact(value) if type(value) is int else value


async def add(db: AsyncConnection, campaign_id: int, history: History) -> None:
    """All but the campaign's own row. The entries get ids that have never been handed out."""
    base = await ids.move_on(db)
    for table in TABLES:
        if table is campaigns:
            continue
        pointers = [column.name for column in table.c if names_an_entry(column)]
        own = {"campaign_id": campaign_id} if "campaign_id" in table.c else {}
        for batch in batches(list(enumerate(history[table.name], base + 1))):
            rows = [
                row
                | own
                | {name: row[name] and row[name] + base for name in pointers}
                # The old token named a post or an interaction of the former host's.
                | ({"id": place, "token": f"import:{place}"} if table is journal else {})
                for place, row in batch
            ]
            await db.execute(insert(table), rows)
