"""How far each ruler has read each of their domains' news. Undo leaves it alone."""

from collections.abc import Iterable

from sqlalchemy import insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.storage.schema import bookmarks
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


async def of(
    db: AsyncConnection, campaign_id: int, domain: str, users: Iterable[int]
) -> list[Bookmark]:
    """These users' bookmarks. One who has read nothing has a blank one."""
    place = {"campaign_id": campaign_id, "domain": domain}
    rows = await db.execute(select(bookmarks).filter_by(**place))
    stored = {row["user_id"]: dict(row) for row in rows.mappings()}
    return [Bookmark.model_validate(stored.get(u, place | {"user_id": u})) for u in users]


async def save(db: AsyncConnection, bookmark: Bookmark) -> None:
    await db.execute(insert(bookmarks).prefix_with("OR REPLACE"), bookmark.model_dump())
