"""The outbox. A post is one message; it is unsent while its version is ahead of Discord's."""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import chain
from typing import Any

from sqlalchemy import ColumnElement, Result, bindparam, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.render.contents import WITHDRAWN, Contents
from demesne_bot.storage.schema import posts
from demesne_bot.storage.tables import backlog
from demesne_bot.storage.tables.backlog import LATEST_ENTRY, ROWS, Batch
from demesne_bot.storage.tables.plain import fetch, for_each, read_time
from demesne_rules.engine.audience import Audience
from demesne_rules.engine.model import Frozen

_UNSENT = posts.c.version > posts.c.sent_version
_ADD = "INSERT INTO posts (campaign_id, entry_id, kind, key, body, matter, version, sent_version)"
_ADDED_AT_ONCE = 1000
_FILE = (
    "INSERT INTO posts (entry_id, campaign_id, kind, key, body, version, sent_version) "
    f"SELECT {LATEST_ENTRY}, ?1, *, 0, 0 FROM {ROWS}"
)
_CHANGE = update(posts).where(posts.c.id == bindparam("post_id"))
_REVISE = "UPDATE posts SET body = ?, matter = ?, closed_by = ?, version = version + 1 WHERE id = ?"
COLUMNS = [column.name for column in posts.c]
_PLAIN = f"SELECT {', '.join(COLUMNS)} FROM posts"
_OF_CAMPAIGN = f"{_PLAIN} WHERE campaign_id = ?"
_TO_SEND = f"{_OF_CAMPAIGN} AND version > sent_version ORDER BY id"
_OF_MATTERS = f"{_OF_CAMPAIGN} AND matter IN (SELECT value FROM json_each(?)) ORDER BY id"
_EDITABLE = """
    SELECT count(*) FROM posts WHERE entry_id IN (SELECT value FROM json_each(?)) AND version > 0
    AND (message_id IS NOT NULL OR json_type(left_at) = 'array' OR sent_version = 0)
"""
_NEXT_RELEASE = select(func.min(posts.c.not_before)).where(
    _UNSENT, posts.c.not_before > bindparam("since")
)


class Post(Frozen):
    id: int = 0
    campaign_id: int
    entry_id: int | None = None
    audience: Audience
    body: Contents
    matter: str | None = None
    """The matter that this message can answer. Once cleared it is never set again."""
    closed_by: int | None = None
    """The journal entry that answered it."""
    message_id: int | None = None
    left_at: tuple[int, int] | None = None
    """Its channel and message, if its audience has since moved to another channel."""
    version: int = 1
    """0 for one that is only filed: the news of a domain without a court to send it to."""
    sent_version: int = 0
    not_before: datetime | None = None


async def add(db: AsyncConnection, drafts: Sequence[Post]) -> list[Post]:
    """To be sent in order. A turn's dozens take one statement."""
    ids: list[int] = []
    for start in range(0, len(drafts), _ADDED_AT_ONCE):
        rows = [
            (p.campaign_id, p.entry_id, *p.audience, _written(p.body), p.matter)
            for p in drafts[start : start + _ADDED_AT_ONCE]
        ]
        values = ", ".join("(?, ?, ?, ?, ?, ?, 1, 0)" for _ in rows)
        added = await fetch(db, f"{_ADD} VALUES {values} RETURNING id", *chain(*rows))
        ids += sorted(new_id for (new_id,) in added)
    return [post.with_(id=new_id) for post, new_id in zip(drafts, ids, strict=True)]


def filing(drafts: Iterable[Post]) -> Batch:
    """For those that are only filed, to be saved once their entry has been added."""
    return Batch(_FILE, [(*post.audience, _written(post.body)) for post in drafts])


async def unfile(db: AsyncConnection, campaign_id: int, entry_ids: Sequence[int]) -> bool:
    """Delete those that were only filed. Returns whether that has left the campaign behind."""
    return await backlog.sweep(db, campaign_id, posts, entry_ids, "version = 0")


async def revise(db: AsyncConnection, revised: Iterable[Post]) -> None:
    """Store their new contents. One without a prompt can no longer be answered."""
    rows = [
        (_written(post.body), post.matter if post.body.prompt else None, post.closed_by, post.id)
        for post in revised
    ]
    if rows:
        await for_each(db, _REVISE, rows)


async def rewrite(db: AsyncConnection, post: Post, body: Contents) -> None:
    await revise(db, [post.with_(body=body)])


async def withdraw(db: AsyncConnection, unwanted: Sequence[Post]) -> None:
    await revise(db, (post.with_(body=WITHDRAWN, closed_by=None) for post in unwanted))


def _written(body: Contents) -> str:
    return body.model_dump_json(exclude_defaults=True)


async def change(db: AsyncConnection, post_id: int, **values: object) -> None:
    await db.execute(_CHANGE, {"post_id": post_id, **values})


async def leave_behind(
    db: AsyncConnection, campaign_id: int, audience: Audience, channel_id: int | None = None
) -> None:
    """Their channel is no longer this audience's, so nothing links to their messages.

    If it still stands, its id lets undo withdraw them there.
    """
    query = update(posts).filter_by(campaign_id=campaign_id, **audience._asdict())
    left_at = func.json_array(channel_id, posts.c.message_id) if channel_id else None
    sent = query.where(posts.c.message_id.is_not(None))
    await db.execute(sent.values(message_id=None, left_at=left_at))


async def find(db: AsyncConnection, post_id: int) -> Post | None:
    return next(map(from_plain, await fetch(db, f"{_PLAIN} WHERE id = ?", post_id)), None)


async def by_message(db: AsyncConnection, message_id: int) -> Post | None:
    return next(iter(await _select(db, posts.c.message_id == message_id)), None)


async def of_entries(db: AsyncConnection, entry_ids: Sequence[int]) -> list[Post]:
    """Without those that are only filed."""
    return await _select(db, posts.c.entry_id.in_(entry_ids), posts.c.version > 0)


async def count_editable(db: AsyncConnection, entry_ids: Sequence[int]) -> int:
    """Without those that are only filed, or whose message the bot has lost sight of."""
    ((count,),) = await fetch(db, _EDITABLE, json.dumps(entry_ids))
    return int(count)


async def closed_by(db: AsyncConnection, entry_ids: Sequence[int]) -> list[Post]:
    """Without those that are only filed."""
    return await _select(db, posts.c.closed_by.in_(entry_ids), posts.c.version > 0)


async def prompts(db: AsyncConnection, campaign_id: int) -> list[Post]:
    """The posts that can still be answered."""
    return await _select(db, posts.c.campaign_id == campaign_id, posts.c.matter.is_not(None))


async def prompts_of(db: AsyncConnection, campaign_id: int, matters: Iterable[str]) -> list[Post]:
    if not (wanted := list(matters)):
        return []
    return [*map(from_plain, await fetch(db, _OF_MATTERS, campaign_id, json.dumps(wanted)))]


async def unsent(db: AsyncConnection, campaign_id: int) -> list[Post]:
    return [*map(from_plain, await fetch(db, _TO_SEND, campaign_id))]


async def has_sent(db: AsyncConnection, campaign_id: int, audience: Audience) -> bool:
    query = select(posts.c.id).filter_by(campaign_id=campaign_id, **audience._asdict())
    return await db.scalar(query.where(posts.c.sent_version > 0).limit(1)) is not None


async def campaigns_with_unsent(db: AsyncConnection) -> set[int]:
    return set(await db.scalars(select(posts.c.campaign_id).where(_UNSENT).distinct()))


async def next_release(db: AsyncConnection, since: datetime) -> datetime | None:
    soonest: datetime | None = await db.scalar(_NEXT_RELEASE, {"since": since})
    return soonest


async def message_before(db: AsyncConnection, post: Post) -> int:
    """The newest message among the earlier posts to the same audience."""
    query = select(func.max(posts.c.message_id)).where(posts.c.id < post.id)
    same = query.filter_by(campaign_id=post.campaign_id, **post.audience._asdict())
    return await db.scalar(same) or 0


async def _select(db: AsyncConnection, *conditions: ColumnElement[bool]) -> list[Post]:
    return _read(await db.execute(select(posts).where(*conditions).order_by(posts.c.id)))


def _read(found: Result[*tuple[Any, ...]]) -> list[Post]:
    rows = map(dict, found.mappings())
    return [Post(audience=Audience(row.pop("kind"), row.pop("key")), **row) for row in rows]


def from_plain(values: Sequence[Any]) -> Post:
    """A row as the driver gives it."""
    row = dict(zip(COLUMNS, values, strict=True))
    body, left_at, not_before = row.pop("body"), row.pop("left_at"), row.pop("not_before")
    return Post(
        audience=Audience(row.pop("kind"), row.pop("key")),
        body=Contents.model_validate_json(body),
        left_at=left_at and json.loads(left_at),
        not_before=read_time(not_before),
        **row,
    )
