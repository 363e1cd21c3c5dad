"""Orders that wait to be confirmed. A user has at most one in a campaign: their latest."""

import json

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.render.cards import Card
from demesne_bot.storage.schema import drafts
from demesne_bot.storage.tables.plain import fetch
from demesne_rules.engine.model import Frozen, Packed
from demesne_rules.engine.orders import Order


class Draft(Frozen):
    order: Packed[Order]
    warning: tuple[Card, ...]


def read(body: str) -> Draft:
    return Draft.model_validate(json.loads(body))


async def put(db: AsyncConnection, campaign_id: int, user_id: int, token: str, body: str) -> None:
    """`body` is a draft's JSON. It may hold a whole map, so it is written and `read` elsewhere."""
    put = "INSERT OR REPLACE INTO drafts (campaign_id, user_id, token, body) VALUES (?, ?, ?, ?)"
    await fetch(db, put, campaign_id, user_id, token, body)


async def find(db: AsyncConnection, campaign_id: int, user_id: int, token: str) -> str | None:
    query = "SELECT body FROM drafts WHERE campaign_id = ? AND user_id = ? AND token = ?"
    return next((body for (body,) in await fetch(db, query, campaign_id, user_id, token)), None)


async def owner(db: AsyncConnection, campaign_id: int, token: str) -> int | None:
    query = select(drafts.c.user_id).filter_by(campaign_id=campaign_id, token=token)
    user_id: int | None = await db.scalar(query)
    return user_id


async def drop(db: AsyncConnection, campaign_id: int, user_id: int) -> None:
    await db.execute(delete(drafts).filter_by(campaign_id=campaign_id, user_id=user_id))
