"""How far each ruler has read each of their domains' news. Undo leaves it alone."""

from collections.abc import Iterable

from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.storage.tables.plain import fetch, fetch_named
from demesne_rules.engine.model import Frozen


class Bookmark(Frozen):
    campaign_id: int
    user_id: int
    domain: str
    turn: int = 0
    """In which they last read."""
    read_after: int | None = None
    read_through: int | None = None
    """That reading covered the journal entries after the one, up to and including the other."""

    def start(self, turn: int) -> int | None:
        """The entry after which a recap begins. It holds for a turn, so a recap can be reread."""
        return self.read_through if turn > self.turn else self.read_after


_FIELDS = list(Bookmark.model_fields)
_OF_DOMAIN = f"SELECT {', '.join(_FIELDS)} FROM bookmarks WHERE campaign_id = ? AND domain = ?"
_SAVE = f"""
    INSERT OR REPLACE INTO bookmarks ({", ".join(_FIELDS)})
    VALUES ({", ".join("?" for _ in _FIELDS)})
"""


async def of(
    db: AsyncConnection, campaign_id: int, domain: str, users: Iterable[int]
) -> list[Bookmark]:
    """These users' bookmarks. One who has read nothing has a blank one."""
    place = {"campaign_id": campaign_id, "domain": domain}
    rows = await fetch_named(db, _FIELDS, _OF_DOMAIN, campaign_id, domain)
    stored = {row["user_id"]: row for row in rows}
    return [Bookmark.model_validate(stored.get(u, place | {"user_id": u})) for u in users]


async def save(db: AsyncConnection, bookmark: Bookmark) -> None:
    await fetch(db, _SAVE, *bookmark.model_dump().values())
