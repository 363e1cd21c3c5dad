"""Game state: one JSON document an entity."""

from collections.abc import Iterable, Iterator, Sequence

from sqlalchemy import Connection, select
from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.storage.schema import entities
from demesne_bot.storage.tables.backlog import ROWS, Batch
from demesne_bot.storage.tables.plain import fetch
from demesne_rules.campaign.rules import RULES
from demesne_rules.engine.edits import Edit
from demesne_rules.engine.model import Entity

_WRITE = f"""
    INSERT INTO entities (campaign_id, kind, key, body) SELECT ?1, * FROM {ROWS} WHERE TRUE
    ON CONFLICT DO UPDATE SET body = excluded.body
"""
_REMOVE = f"""
    DELETE FROM entities WHERE rowid IN (
        SELECT entities.rowid FROM {ROWS} CROSS JOIN entities
        ON campaign_id = ?1 AND kind = column1 AND key = column2
    )
"""


Rewrite = tuple[str, str, str | None]
"""An edit as it is stored: a kind, a key, and a body unless the entity is removed."""


async def load(db: AsyncConnection, campaign_id: int) -> Iterator[Entity]:
    """Each is validated as it is asked for, which for a large map takes seconds."""
    kinds = RULES.kinds(Entity)
    rows = await fetch(db, "SELECT kind, body FROM entities WHERE campaign_id = ?", campaign_id)
    return (kinds[kind].model_validate_json(body) for kind, body in rows)


def stream(db: Connection, campaign_id: int, *only: type[Entity]) -> Iterator[Entity]:
    """By kind and key, each read as it is asked for."""
    query = select(entities.c.kind, entities.c.body).where(entities.c.campaign_id == campaign_id)
    if only:
        query = query.where(entities.c.kind.in_(kind.tag for kind in only))
    kinds = RULES.kinds(Entity)
    with db.execute(query.order_by(entities.c.kind, entities.c.key)) as rows:
        for kind, body in rows:
            yield kinds[kind].model_validate_json(body)


def rewrites(edits: Iterable[Edit]) -> list[Rewrite]:
    """Most of the work of saving, which needs no transaction."""
    kinds = RULES.kinds(Entity)
    return [
        (kind.tag, key, None if after is None else _body(kinds[kind.tag], after))
        for kind, key, _, after in edits
    ]


def _body(kind: type[Entity], entity: Entity) -> str:
    body = entity.__pydantic_serializer__.to_json(entity)
    # `with_` does not validate, and a document that cannot be read back must never land.
    kind.__pydantic_validator__.validate_json(body)
    return body.decode()


def batches(rows: Sequence[Rewrite]) -> list[Batch]:
    return [
        Batch(_WRITE, [row for row in rows if row[2]]),
        Batch(_REMOVE, [(kind, key) for kind, key, body in rows if not body]),
    ]
