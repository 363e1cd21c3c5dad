"""Deleting a campaign or a user, so that nothing of either can be read from the file."""

import json
import logging
import secrets
import sqlite3
from collections.abc import Iterable
from typing import Any

from sqlalchemy import JSON, ColumnElement, Integer, Table, delete, literal_column, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.storage.database import Database
from demesne_bot.storage.schema import (
    activity,
    before_images,
    campaigns,
    channels,
    drafts,
    entities,
    journal,
    ledger,
    members,
    metadata,
    pickers,
    posts,
    vacated,
)
from demesne_bot.storage.tables.campaigns import NOWHERE
from demesne_bot.storage.tables.plain import driver
from demesne_bot.storage.upkeep.redacting import Redactor, names_in, words_in
from demesne_rules.engine.audience import UserId, player

log = logging.getLogger(__name__)

_STAND_INS = 10**12
"""Far below any id that Discord has given out."""
_SCRUB = "VACUUM; PRAGMA user_version = 0; PRAGMA wal_checkpoint(TRUNCATE);"
_SIZE = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
_QUICKLY_SCRUBBED = 2 * 2**20
_SLICE = 300
_ROW = literal_column("rowid", Integer)


async def erase(db: AsyncConnection, campaign_id: int) -> None:
    """Every other table's rows follow by their foreign keys."""
    await db.exec_driver_sql("PRAGMA secure_delete=ON")
    await db.execute(delete(campaigns).where(campaigns.c.id == campaign_id))
    # The file's own header notes that it is owed a `scrub`, so no restart can lose that.
    await db.exec_driver_sql("PRAGMA user_version = 1")


async def condemn(db: AsyncConnection, campaign_id: int) -> None:
    """From now on it is gone. Its rows wait for `erase_in_slices`, or else for the next start."""
    await db.execute(delete(channels).filter_by(campaign_id=campaign_id))
    its_row = update(campaigns).filter_by(id=campaign_id)
    await db.execute(its_row.values(guild_id=NOWHERE, wake_at=None))


async def erase_in_slices(database: Database, campaign_id: int) -> None:
    """Of one that is on no server. Other writers go in between."""
    for table in (posts, ledger, activity, before_images, entities, journal):
        some = select(_ROW).select_from(table).where(_of_campaign(table, campaign_id)).limit(_SLICE)
        deleted = _SLICE
        while deleted == _SLICE:
            async with database.write() as db:
                await db.exec_driver_sql("PRAGMA secure_delete=ON")
                gone = await db.execute(delete(table).where(_ROW.in_(some.correlate(None))))
            deleted = gone.rowcount
            await database.checkpoint()
    async with database.write() as db:
        await erase(db, campaign_id)


async def mistaken_for_a_user(db: AsyncConnection, number: int) -> str | None:
    """What else the id belongs to. Discord's ids all look the same."""
    for column, what in (
        (campaigns.c.guild_id, "server"),
        (campaigns.c.dm_role_id, "role"),
        (campaigns.c.category_id, "category"),
        (channels.c.channel_id, "channel"),
        (vacated.c.channel_id, "channel"),
        (posts.c.message_id, "message"),
    ):
        if await db.scalar(select(column).where(column == number).limit(1)):
            return what
    return None


async def erase_user(
    db: AsyncConnection, campaign_id: int, user: UserId, domains: Iterable[str]
) -> int:
    """From every column of every table. Returns how many rows were changed or deleted."""
    words: list[str] = []
    names: list[str] = []
    orders = select(journal.c.user_id, journal.c.body).filter_by(campaign_id=campaign_id)
    for sender, body in await db.execute(orders):
        if sender == user or str(user) in body:
            order = json.loads(body)
            names += names_in(order, sender, user)
            words += words_in(order) if sender == user else ()
    # A number that leads back to nobody, for the ids of the domains that they founded.
    redactor = Redactor(user, _STAND_INS + secrets.randbelow(_STAND_INS), words, names, domains)
    rows = 0
    theirs: dict[str, object] = player(user)._asdict()
    for table, which in (
        (drafts, {"user_id": user}),
        (members, {"user_id": user}),
        (channels, theirs),
        (posts, theirs),
    ):
        gone = await db.execute(delete(table).filter_by(campaign_id=campaign_id, **which))
        rows += gone.rowcount
    for draft in (await db.execute(select(drafts).filter_by(campaign_id=campaign_id))).all():
        # Confirming it would put the stand-in where they were to be.
        if draft.body["order"].get("user") == user:
            await db.execute(delete(drafts).filter_by(campaign_id=campaign_id, token=draft.token))
            rows += 1
    for table in metadata.sorted_tables:
        if table is not pickers:
            rows += await _redact(db, table, campaign_id, redactor)
    return rows


async def _redact(db: AsyncConnection, table: Table, campaign_id: int, redactor: Redactor) -> int:
    changed = 0
    found = await db.execute(select(_ROW, table).where(_of_campaign(table, campaign_id)))
    for number, *values in found.all():
        changes: dict[str, Any] = {}
        for column, value in zip(table.c, values, strict=True):
            is_json_text = column.name == "body" and value and not isinstance(column.type, JSON)
            old = json.loads(value) if is_json_text else value
            if (new := redactor.clean(old, column.name)) != old:
                changes[column.name] = json.dumps(new, ensure_ascii=False) if is_json_text else new
        if changes:
            await db.execute(update(table).where(number == _ROW).values(changes))
            changed += 1
    return changed


def _of_campaign(table: Table, campaign_id: int) -> ColumnElement[bool]:
    if table is campaigns:
        return campaigns.c.id == campaign_id
    if "campaign_id" in table.c:
        return table.c.campaign_id == campaign_id
    return table.c.entry_id.in_(select(journal.c.id).filter_by(campaign_id=campaign_id))


async def scrub(database: Database) -> None:
    """Rebuild the file and empty its log, in both of which rows' earlier versions linger."""
    async with database.write() as db:
        try:
            # Neither can run in a transaction. A script ends the open one, and writers still wait.
            await driver(db).executescript(_SCRUB)
        except sqlite3.Error as error:
            log.warning("Traces of what was deleted may remain in the file: %s", error)


async def scrub_if_owed(database: Database) -> None:
    async with database.glance() as db:
        is_owed = (await db.exec_driver_sql("PRAGMA user_version")).scalar_one()
    if is_owed:
        await scrub(database)


async def scrub_if_quick(database: Database) -> None:
    """Every order waits for a scrub, so no DM may bring on a long one at will."""
    async with database.glance() as db:
        size = (await db.exec_driver_sql(_SIZE)).scalar_one()
    if size <= _QUICKLY_SCRUBBED:
        await scrub(database)
