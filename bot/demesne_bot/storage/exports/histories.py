"""A campaign's rows as JSON values. Which tables and columns is read from the schema."""

from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import chain
from typing import Any

from sqlalchemy import (
    JSON,
    Column,
    Connection,
    Executable,
    Table,
    Text,
    literal_column,
    select,
    type_coerce,
)

from demesne_bot.storage.schema import campaigns, entities, journal, metadata
from demesne_rules.campaign.document import exact, portable

Row = dict[str, Any]

_AT_A_TIME = 20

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


def stored_world(db: Connection, campaign_id: int) -> Iterator[tuple[str, str, str]]:
    """Each entity's tag, key and JSON, in that order."""
    query = select(entities.c.kind, entities.c.key, entities.c.body)
    query = query.filter_by(campaign_id=campaign_id).order_by(entities.c.kind, entities.c.key)
    with db.execute(query) as found:
        # Straight from the driver, since making rows of them would take as long again.
        yield from iter(found.cursor.fetchone, None)


def stream(db: Connection, campaign_id: int) -> dict[str, Iterator[Row]]:
    """By their table's name, each read as it is asked for. Entries are numbered from 1."""
    entries = select(journal.c.id).filter_by(campaign_id=campaign_id).order_by(journal.c.id)
    numbers = {entry: number for number, entry in enumerate(db.scalars(entries), 1)}

    def reader(column: Column[Any]) -> Callable[[Any], object] | None:
        if names_an_entry(column):
            return numbers.__getitem__
        if isinstance(column.type, JSON) or column.info.get("entity"):
            return portable
        return None if isinstance(column.type, Text) else _plain

    def rows(table: Table) -> Iterator[Row]:
        # A name is of a subclass of str, which is slow to write.
        names = [str(column.name) for column in carried(table)]
        readers = [(str(c.name), read) for c in carried(table) if (read := reader(c))]
        with db.execute(_as_stored(table, campaign_id)) as found:
            for values in chain.from_iterable(
                found.partitions(1 if table is journal else _AT_A_TIME)
            ):
                row = dict(zip(names, values, strict=True))
                for name, read in readers:
                    if row[name] is not None:
                        row[name] = read(row[name])
                yield row

    return {table.name: rows(table) for table in TABLES}


def _as_stored(table: Table, campaign_id: int) -> Executable:
    unparsed = (type_coerce(c, Text) if isinstance(c.type, JSON) else c for c in carried(table))
    query = select(*unparsed).order_by(literal_column(f"{table.name}.rowid"))
    if table is campaigns:
        return query.where(table.c.id == campaign_id)
    if "campaign_id" in table.c:
        return query.where(table.c.campaign_id == campaign_id)
    return query.join_from(table, journal).where(journal.c.campaign_id == campaign_id)


def _plain(value: object) -> object:
    if isinstance(value, datetime):
        return value.isoformat()
    return exact(value) if type(value) is int else value
