"""The outbox. A post is one message; it is unsent while its version is ahead of Discord's."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, delete, func, insert, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.render.contents import WITHDRAWN, Contents
from demesne_bot.storage.schema import posts
from demesne_rules.core.audience import Audience
from demesne_rules.core.model import Frozen

_UNSENT = posts.c.version > posts.c.sent_version
_ADD = insert(posts).returning(posts.c.id)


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
    version: int = 1
    """0 for one that is only filed: the news of a domain without a court to send it to."""
    sent_version: int = 0
    not_before: datetime | None = None


async def add(db: AsyncConnection, post: Post) -> Post:
    row = post.model_dump(exclude={"id", "audience", "body"}) | post.audience._asdict()
    row["body"] = post.body.model_dump(mode="json", exclude_defaults=True)
    return post.with_(id=await db.scalar(_ADD, row))


async def rewrite(db: AsyncConnection, post: Post, body: Contents, **values: object) -> None:
    """Give it new contents. Without a prompt it can no longer be answered."""
    matter = post.matter if body.prompt else None
    text = body.model_dump(mode="json", exclude_defaults=True)
    await change(db, post.id, body=text, matter=matter, version=posts.c.version + 1, **values)


async def withdraw(db: AsyncConnection, post: Post) -> None:
    if post.version:
        await rewrite(db, post, WITHDRAWN)
    else:
        await db.execute(delete(posts).where(posts.c.id == post.id))


async def change(db: AsyncConnection, post_id: int, **values: object) -> None:
    await db.execute(update(posts).where(posts.c.id == post_id).values(**values))


async def find(db: AsyncConnection, post_id: int) -> Post | None:
    return next(iter(await _select(db, posts.c.id == post_id)), None)


async def by_message(db: AsyncConnection, message_id: int) -> Post | None:
    return next(iter(await _select(db, posts.c.message_id == message_id)), None)


async def of_entries(db: AsyncConnection, entry_ids: Sequence[int]) -> list[Post]:
    return await _select(db, posts.c.entry_id.in_(entry_ids))


async def closed_by(db: AsyncConnection, entry_ids: Sequence[int]) -> list[Post]:
    return await _select(db, posts.c.closed_by.in_(entry_ids))


async def news(
    db: AsyncConnection, campaign_id: int, audience: Audience, after: int = 0
) -> list[Post]:
    """What the audience was told, or saw settled, by the journal entries later than `after`."""
    later = or_(posts.c.entry_id > after, posts.c.closed_by > after)
    told = (posts.c.kind == audience.kind, posts.c.key == audience.key, posts.c.matter.is_(None))
    found = await _select(db, posts.c.campaign_id == campaign_id, later, *told)
    # A prompt that no entry closed was asked again, and would be told twice.
    return [p for p in found if not p.body.withdrawn and (p.closed_by or not p.body.verdict)]


async def prompts(db: AsyncConnection, campaign_id: int, matter: str | None = None) -> list[Post]:
    """The posts that can still be answered: all of them, or one matter's."""
    wanted = posts.c.matter.is_not(None) if matter is None else posts.c.matter == matter
    return await _select(db, posts.c.campaign_id == campaign_id, wanted)


async def unsent(db: AsyncConnection, campaign_id: int) -> list[Post]:
    return await _select(db, posts.c.campaign_id == campaign_id, _UNSENT)


async def campaigns_with_unsent(db: AsyncConnection) -> set[int]:
    return set(await db.scalars(select(posts.c.campaign_id).where(_UNSENT).distinct()))


async def next_release(db: AsyncConnection, since: datetime) -> datetime | None:
    query = select(func.min(posts.c.not_before)).where(_UNSENT, posts.c.not_before > since)
    soonest: datetime | None = await db.scalar(query)
    return soonest


async def message_before(db: AsyncConnection, post: Post) -> int:
    """The newest message among the earlier posts to the same audience."""
    query = select(func.max(posts.c.message_id)).where(posts.c.id < post.id)
    same = query.filter_by(campaign_id=post.campaign_id, **post.audience._asdict())
    return await db.scalar(same) or 0


async def _select(db: AsyncConnection, *conditions: ColumnElement[bool]) -> list[Post]:
    found = await db.execute(select(posts).where(*conditions).order_by(posts.c.id))
    rows = map(dict, found.mappings())
    return [Post(audience=Audience(row.pop("kind"), row.pop("key")), **row) for row in rows]
