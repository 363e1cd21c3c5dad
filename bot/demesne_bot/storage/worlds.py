"""Game state: one JSON document an entity."""

import asyncio
from collections.abc import Sequence

from sqlalchemy import bindparam, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.storage.schema import entities
from demesne_rules.campaign.systems import RULES
from demesne_rules.engine.game import Edit
from demesne_rules.engine.model import Entity
from demesne_rules.engine.world import World

_WRITE = insert(entities).prefix_with("OR REPLACE")
_REMOVE = delete(entities).where(*(key == bindparam(key.name) for key in entities.primary_key))


async def load(db: AsyncConnection, campaign_id: int) -> World:
    query = select(entities.c.kind, entities.c.body).where(entities.c.campaign_id == campaign_id)
    kinds, rows = Entity.kinds(), (await db.execute(query)).all()
    # A large map takes seconds to validate, which the event loop cannot spare.
    parsed = (kinds[kind].model_validate_json(body) for kind, body in rows)
    return await asyncio.to_thread(World, parsed, RULES)


async def save(db: AsyncConnection, campaign_id: int, edits: Sequence[Edit]) -> None:
    written, removed = [], []
    for edit in edits:
        row = {"campaign_id": campaign_id, "kind": edit.kind.tag, "key": edit.key}
        if edit.after is None:
            removed.append(row)
        else:
            body = edit.after.model_dump_json()
            # `with_` does not validate, and a document that cannot be read back must never land.
            edit.kind.model_validate_json(body)
            written.append(row | {"body": body})
    for statement, rows in ((_WRITE, written), (_REMOVE, removed)):
        if rows:
            await db.execute(statement, rows)
