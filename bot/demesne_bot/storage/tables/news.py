"""The posts that stand, read back for the inbox and the chronicle."""

from sqlalchemy import Connection
from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.render.cards import Card
from demesne_bot.storage.tables.plain import fetch
from demesne_bot.storage.tables.posts import COLUMNS, Post, from_plain
from demesne_rules.engine.audience import Audience

# An import stores a field that has its default, where the bot leaves it out.
# A prompt that no entry closed was asked again, and would be told twice.
_TOLD = """
    posts.campaign_id = ?1 AND posts.kind = ?2 AND posts.key = ?3
    AND coalesce(closed_by, entry_id) > ?4 AND matter IS NULL
    AND coalesce(json_extract(body, '$.withdrawn'), 0) = 0
    AND (closed_by IS NOT NULL OR coalesce(json_extract(body, '$.verdict'), '') = '')
"""
_LATER = "SELECT id FROM journal WHERE campaign_id = ?1 AND id > ?4"
_TOLD_LATELY = f"""
    {_TOLD} AND posts.id IN (
        SELECT id FROM posts AS made WHERE made.entry_id IN ({_LATER})
        UNION ALL SELECT id FROM posts AS closed WHERE closed.closed_by IN ({_LATER})
    )
"""
"""The same posts, but it spares SQLite a walk through all the earlier years."""
_POSTS = f"SELECT {', '.join(COLUMNS)} FROM posts WHERE"
_REPORTS = """
    FROM posts, json_each(body, '$.cards') AS card
    WHERE coalesce(json_extract(card.value, '$.title'), '') != ''
    AND coalesce(json_extract(card.value, '$.body'), '') != '' AND
"""
"""A report is a card with a title and something under it."""


def _told(after: int) -> str:
    return _TOLD_LATELY if after else _TOLD


async def of(
    db: AsyncConnection,
    campaign_id: int,
    audience: Audience,
    after: int = 0,
    through: int | None = None,
) -> list[Post]:
    """What the audience was told, or saw settled, by the entries from `after` to `through`."""
    in_time = "(?5 IS NULL OR coalesce(closed_by, entry_id) <= ?5)"
    query = f"{_POSTS} {_told(after)} AND {in_time} ORDER BY id"
    return [*map(from_plain, await fetch(db, query, campaign_id, *audience, after, through))]


def every(db: Connection, campaign_id: int, audience: Audience) -> list[Post]:
    """For a worker."""
    rows = db.exec_driver_sql(f"{_POSTS} {_TOLD} ORDER BY id", (campaign_id, *audience, 0))
    return [*map(from_plain, rows)]


async def latest(
    db: AsyncConnection, campaign_id: int, audience: Audience, most: int
) -> list[Post]:
    """Oldest first."""
    query = f"{_POSTS} {_TOLD} ORDER BY id DESC LIMIT ?5"
    return [*map(from_plain, await fetch(db, query, campaign_id, *audience, 0, most))][::-1]


async def count_reports(
    db: AsyncConnection, campaign_id: int, audience: Audience, after: int = 0
) -> int:
    query = f"SELECT count(*) {_REPORTS} {_told(after)}"
    ((count,),) = await fetch(db, query, campaign_id, *audience, after)
    return int(count)


async def report_weeks(db: AsyncConnection, campaign_id: int, audience: Audience) -> list[int]:
    """The date of each report, in the order that they were told."""
    dated = "coalesce(json_extract(card.value, '$.week'), 0)"
    query = f"SELECT {dated} {_REPORTS} {_TOLD} ORDER BY posts.id, card.key"
    return [week for (week,) in await fetch(db, query, campaign_id, *audience, 0)]


async def latest_reports(
    db: AsyncConnection,
    campaign_id: int,
    audience: Audience,
    most: int,
    *,
    skip: int = 0,
    after: int = 0,
) -> list[tuple[Post, Card]]:
    """Oldest first, without the `skip` newest. Only their own posts are read."""
    query = f"""
        SELECT post, place, {", ".join(COLUMNS)} FROM (
            SELECT posts.id AS post, card.key AS place {_REPORTS} {_told(after)}
            ORDER BY posts.id DESC, card.key DESC LIMIT ?5 OFFSET ?6
        ) JOIN posts ON id = post ORDER BY post, place
    """
    rows = list(await fetch(db, query, campaign_id, *audience, after, most, skip))
    told = {key: from_plain(row) for key, row in {row[0]: row[2:] for row in rows}.items()}
    return [(told[key], told[key].body.cards[place]) for key, place, *_ in rows]
