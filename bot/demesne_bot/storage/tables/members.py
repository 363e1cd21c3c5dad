"""What is kept of each player outside the game, where undo leaves it alone."""

import json
from collections.abc import Iterable

from sqlalchemy import insert, update
from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.storage.schema import members
from demesne_bot.storage.tables.plain import fetch_named
from demesne_rules.engine.model import Frozen


class Member(Frozen):
    campaign_id: int
    user_id: int
    reminders: bool = True
    pinged_turn: int = 0
    ready_turn: int = 0
    seated_turn: int = 0
    """When they last came to a domain."""


_FIELDS = list(Member.model_fields)
_OF_USERS = f"""
    SELECT {", ".join(_FIELDS)} FROM members
    WHERE campaign_id = ? AND user_id IN (SELECT value FROM json_each(?))
"""
_SAVE = insert(members).prefix_with("OR REPLACE")


async def of(db: AsyncConnection, campaign_id: int, users: Iterable[int]) -> dict[int, Member]:
    """These users' records. One who has none yet has the defaults."""
    users = list(users)
    rows = await fetch_named(db, _FIELDS, _OF_USERS, campaign_id, json.dumps(users))
    stored = {row["user_id"]: Member.model_validate(row) for row in rows}
    return {
        user: stored.get(user) or Member(campaign_id=campaign_id, user_id=user) for user in users
    }


async def save(db: AsyncConnection, changed: Iterable[Member]) -> None:
    if rows := [member.model_dump() for member in changed]:
        await db.execute(_SAVE, rows)


async def forget_turn(db: AsyncConnection, campaign_id: int) -> None:
    await db.execute(
        update(members).filter_by(campaign_id=campaign_id).values(ready_turn=0, pinged_turn=0)
    )
