"""The record of what each server's command picker was sent."""

from demesne_bot.service.store import Store
from demesne_bot.storage.tables import pickers
from demesne_bot.storage.tables.pickers import Sent


async def played_beside(store: Store, campaign_id: int) -> dict[int, frozenset[str]]:
    async with store.database.glance() as db:
        return await pickers.played_beside(db, campaign_id)


async def standing(store: Store, guild_id: int) -> tuple[frozenset[str], Sent]:
    """What the server plays, and what it was last sent."""
    async with store.database.glance() as db:
        return await pickers.played(db, guild_id), await pickers.get(db, guild_id)


async def note(store: Store, sent: Sent) -> None:
    async with store.database.write() as db:
        await pickers.save(db, sent)


async def forget(store: Store, guild_id: int) -> None:
    async with store.database.write() as db:
        await pickers.remove(db, guild_id)
