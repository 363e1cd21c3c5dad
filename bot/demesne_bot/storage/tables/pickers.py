"""What each server's command picker was last sent, and what its campaigns play."""

import json
from datetime import datetime

from sqlalchemy import bindparam, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.storage.schema import campaigns, entities, pickers
from demesne_rules.engine.model import Frozen
from demesne_rules.engine.world import Charter


class Sent(Frozen):
    guild_id: int
    systems: frozenset[str] = frozenset()
    digest: str | None = None
    """Of the commands that Discord is known to have."""
    creations: tuple[datetime, ...] = ()
    """When each command of the last day was created."""


_PLAYED = (
    select(campaigns.c.guild_id, func.json_extract(entities.c.body, "$.systems"))
    .join_from(campaigns, entities)
    .where(entities.c.kind == Charter.tag)
)
_ON_A_SERVER = _PLAYED.where(campaigns.c.guild_id == bindparam("id"))
_own = campaigns.alias()
_BESIDE = _PLAYED.where(
    campaigns.c.guild_id
    == select(_own.c.guild_id).where(_own.c.id == bindparam("id")).scalar_subquery()
)


async def played(db: AsyncConnection, guild_id: int) -> frozenset[str]:
    """The systems of all of a server's campaigns, read without loading their worlds."""
    rows = await db.execute(_ON_A_SERVER, {"id": guild_id})
    return frozenset(name for _, systems in rows for name in json.loads(systems))


async def played_beside(db: AsyncConnection, campaign_id: int) -> dict[int, frozenset[str]]:
    """The same, under the id of this campaign's server. Empty if the campaign is gone."""
    found: dict[int, frozenset[str]] = {}
    for guild_id, systems in await db.execute(_BESIDE, {"id": campaign_id}):
        found[guild_id] = found.get(guild_id, frozenset()).union(json.loads(systems))
    return found


async def get(db: AsyncConnection, guild_id: int) -> Sent:
    row = (await db.execute(select(pickers).filter_by(guild_id=guild_id))).mappings().first()
    return Sent.model_validate(dict(row)) if row else Sent(guild_id=guild_id)


async def save(db: AsyncConnection, sent: Sent) -> None:
    await db.execute(insert(pickers).prefix_with("OR REPLACE"), sent.model_dump(mode="json"))


async def remove(db: AsyncConnection, guild_id: int) -> None:
    await db.execute(delete(pickers).filter_by(guild_id=guild_id))


async def doubt_all(db: AsyncConnection) -> None:
    await db.execute(update(pickers).values(digest=None))
