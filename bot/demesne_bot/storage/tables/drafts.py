"""Orders that wait to be confirmed. A user has at most one in a campaign: their latest."""

import asyncio

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.render.cards import Card
from demesne_bot.storage.schema import drafts
from demesne_rules.engine.model import Frozen, Packed
from demesne_rules.engine.orders import Order


class Draft(Frozen):
    order: Packed[Order]
    warning: tuple[Card, ...]


async def put(
    db: AsyncConnection, campaign_id: int, user_id: int, token: str, draft: Draft
) -> None:
    row = {"campaign_id": campaign_id, "user_id": user_id, "token": token}
    await db.execute(
        insert(drafts).prefix_with("OR REPLACE"), row | {"body": draft.model_dump(mode="json")}
    )


async def find(db: AsyncConnection, campaign_id: int, user_id: int, token: str) -> Draft | None:
    query = select(drafts.c.body).filter_by(campaign_id=campaign_id, user_id=user_id, token=token)
    body = await db.scalar(query)
    # It may hold a whole map.
    return None if body is None else await asyncio.to_thread(Draft.model_validate, body)


async def owner(db: AsyncConnection, campaign_id: int, token: str) -> int | None:
    query = select(drafts.c.user_id).filter_by(campaign_id=campaign_id, token=token)
    user_id: int | None = await db.scalar(query)
    return user_id


async def drop(db: AsyncConnection, campaign_id: int, user_id: int) -> None:
    await db.execute(delete(drafts).filter_by(campaign_id=campaign_id, user_id=user_id))
