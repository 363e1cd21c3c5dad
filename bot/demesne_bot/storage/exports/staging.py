"""An import's rows in a scratch database, from which SQLite copies them into the real one."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from operator import itemgetter
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Column, Connection, Integer, Table, insert, literal, select

from demesne_bot.storage.database import Write
from demesne_bot.storage.exports.histories import TABLES, Row, carried, names_an_entry
from demesne_bot.storage.schema import campaigns, entities, journal, posts
from demesne_bot.storage.tables import ids
from demesne_rules.engine.refusal import Refusal

_BATCH = 200
_STAGED_AT_ONCE = 50
_metadata = sa.MetaData()


def _staged(table: Table) -> Table:
    """Its `id` is a row's place in the file, counted from 1."""
    keys = [column.name for column in carried(table) if column.primary_key]
    return Table(
        f"staged_{table.name}",
        _metadata,
        Column("id", Integer, primary_key=True),
        *(Column(column.name, column.type) for column in carried(table)),
        *([sa.UniqueConstraint(*keys)] if keys else []),
    )


_STAGED = {table.name: _staged(table) for table in (entities, *TABLES)}


class Staging:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def add(self, table: str, rows: Iterable[Row]) -> None:
        """Through the driver. Entries go singly, since a turn's dice can fill megabytes."""
        staged, dialect = _STAGED[table], self._db.dialect
        columns = {str(column.name): column.type for column in staged.c if column.name != "id"}
        processors = {
            name: put
            for name, kind in columns.items()
            if (put := kind.dialect_impl(dialect).bind_processor(dialect))
        }
        statement = str(insert(staged).compile(dialect=dialect, column_keys=list(columns)))
        if processors:
            rows = (
                row | {name: put(row[name]) for name, put in processors.items()} for row in rows
            )
        values, another = map(itemgetter(*columns), rows), f", ({', '.join('?' * len(columns))})"
        try:
            while batch := [*islice(values, 1 if table == journal.name else _STAGED_AT_ONCE)]:
                whole = statement + another * (len(batch) - 1)
                self._db.connection.execute(whole, [*chain.from_iterable(batch)])
        except sqlite3.IntegrityError:
            raise Refusal(f"A row of {table} is there twice.") from None

    def values(self, table: str, column: str, **where: object) -> list[Any]:
        """Each that there is, once and in order."""
        wanted = _STAGED[table].c[column]
        query = select(wanted).filter_by(**where).where(wanted.is_not(None))
        return list(self._db.scalars(query.distinct().order_by(wanted)))

    def rows(self, table: str) -> list[Row]:
        query = select(_STAGED[table]).order_by(_STAGED[table].c.id)
        names = [str(column.name) for column in _STAGED[table].c]
        return [dict(zip(names, row, strict=True)) for row in self._db.execute(query).all()]

    def images(self, entry: int) -> list[tuple[int, str, str, str | None]]:
        """Each one's id, kind, key and body."""
        query = "SELECT id, kind, key, body FROM staged_before_images WHERE entry_id = ?"
        found: list[Any] = self._db.connection.execute(query, (entry,)).fetchall()
        return found

    def rewrite_images(self, bodies: Iterable[tuple[str, int]]) -> None:
        """Each with its id."""
        statement = "UPDATE staged_before_images SET body = ? WHERE id = ?"
        self._db.connection.executemany(statement, bodies)

    def check_entries(self) -> None:
        entries = set(self.values(journal.name, "id"))
        for table in TABLES:
            for column in filter(names_an_entry, table.c):
                if not entries.issuperset(self.values(table.name, column.name)):
                    raise Refusal(f"A row of {table.name} names an entry that its journal lacks.")


@contextmanager
def staging_in(file: Path) -> Iterator[Staging]:
    engine = sa.create_engine(sa.URL.create("sqlite", database=str(file)), poolclass=sa.NullPool)
    with engine.begin() as db:
        for pragma in ("synchronous=OFF", "cache_size=-16000"):
            db.exec_driver_sql(f"PRAGMA {pragma}")
        _metadata.create_all(db)
        yield Staging(db)


async def copy_in(write: Write, campaign_id: int) -> None:
    """From the attached file, all but the campaign's own row. Entries get ids never used before.

    Each batch is a transaction of its own, so that other campaigns' orders go in between.
    """
    async with write() as db:
        sizes = {
            name: await db.scalar(select(sa.func.max(staged.c.id))) or 0
            for name, staged in _STAGED.items()
        }
        base = await ids.move_on(db, reserving=sizes[journal.name])
    for table in (entities, *TABLES):
        if table is campaigns:
            continue
        staged = _STAGED[table.name]
        values: dict[str, sa.ColumnElement[Any]] = {
            column.name: staged.c[column.name] + base
            if names_an_entry(column)
            else staged.c[column.name]
            for column in carried(table)
        }
        if "campaign_id" in table.c:
            values["campaign_id"] = literal(campaign_id)
        if table is journal:
            # The old token named a post or an interaction of the former host's.
            place = staged.c.id + base
            values |= {"id": place, "token": sa.func.printf("import:%d", place)}
        if table is posts:
            # History is never sent.
            values |= {"version": literal(0), "sent_version": literal(0)}
        rows = select(*values.values()).order_by(staged.c.id)
        for done in range(0, sizes[table.name], _BATCH):
            batch = rows.where(staged.c.id.between(done + 1, done + _BATCH))
            async with write() as db:
                await db.execute(insert(table).from_select(list(values), batch))
