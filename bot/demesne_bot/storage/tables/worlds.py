"""Game state: one JSON document an entity."""

import asyncio
from collections.abc import Iterator, Sequence

from sqlalchemy import Connection, bindparam, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.storage.schema import entities
from demesne_rules.campaign.rules import RULES
from demesne_rules.engine.game import Edit
from demesne_rules.engine.model import Entity
from demesne_rules.engine.world import World

_WRITE = insert(entities).prefix_with("OR REPLACE")
_REMOVE = delete(entities).where(*(key == bindparam(key.name) for key in entities.primary_key))


async def load(db: AsyncConnection, campaign_id: int) -> World:
    query = select(entities.c.kind, entities.c.body).where(entities.c.campaign_id == campaign_id)
    kinds, rows = RULES.kinds(Entity), (await db.execute(query)).all()
    # A large map takes seconds to validate, which the event loop cannot spare.
    parsed = (kinds[kind].model_validate_json(body) for kind, body in rows)
    return await asyncio.to_thread(World, parsed, RULES)


def stream(db: Connection, campaign_id: int, *only: type[Entity]) -> Iterator[Entity]:
    """By kind and key, each read as it is asked for."""
    query = select(entities.c.kind, entities.c.body).where(entities.c.campaign_id == campaign_id)
    if only:
        query = query.where(entities.c.kind.in_(kind.tag for kind in only))
    kinds = RULES.kinds(Entity)
    with db.execute(query.order_by(entities.c.kind, entities.c.key)) as rows:
        for kind, body in rows:
            yield kinds[kind].model_validate_json(body)


async def save(db: AsyncConnection, campaign_id: int, edits: Sequence[Edit]) -> None:
    written, removed = [], []
    for edit in edits:
        row = {"campaign_id": campaign_id, "kind": edit.kind.tag, "key": edit.key}
        if edit.after is None:
            removed.append(row)
        else:
            body = edit.after.model_dump_json()
            # `with_` does not validate, and a document that cannot be read back must never land.
            RULES.kinds(Entity)[edit.kind.tag].model_validate_json(body)
            written.append(row | {"body": body})
    for statement, rows in ((_WRITE, written), (_REMOVE, removed)):
        if rows:
            await db.execute(statement, rows)
