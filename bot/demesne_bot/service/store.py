"""Opening a campaign, to read it or to change it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from weakref import WeakValueDictionary

from cachetools import LRUCache
from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.storage.database import Database
from demesne_bot.storage.tables import campaigns, worlds
from demesne_bot.storage.tables.campaigns import Campaign as Campaign
from demesne_bot.storage.tables.campaigns import Gone as Gone
from demesne_rules.campaign.rules import RULES
from demesne_rules.engine.dice import DiceSource
from demesne_rules.engine.world import World

_CACHED_ENTITIES = 60_000
"""About 80 MB. A larger world is kept too, alone."""
_OVERHEAD = 150
"""What a world's shelves and indexes weigh, in entities."""


@dataclass
class Snapshot:
    """One campaign at one moment."""

    now: datetime
    dice: DiceSource
    campaign: Campaign
    world: World


@dataclass
class Sitting(Snapshot):
    """One transaction on one campaign. Assign to `campaign` and `world` as they change."""

    db: AsyncConnection


class Store:
    def __init__(
        self, path: Path, now: Callable[[], datetime], dice: Callable[[str], DiceSource]
    ) -> None:
        self.database = Database(path)
        self.now = now
        self._dice = dice
        self._worlds: LRUCache[int, tuple[int, World]] = LRUCache(
            _CACHED_ENTITIES,
            lambda kept: min(kept[1].size + _OVERHEAD, _CACHED_ENTITIES),
        )
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def reading(self, campaign_id: int) -> AsyncIterator[Sitting]:
        async with self.database.read() as db:
            sitting = await self.sit(db, await campaigns.get(db, campaign_id))
            self._remember(sitting)
            yield sitting

    async def snapshot(self, campaign_id: int) -> Snapshot:
        async with self.database.glance() as db:
            campaign = await campaigns.get(db, campaign_id)
        if (world := self._cached(campaign)) is not None:
            return Snapshot(self.now(), self._dice(campaign.secret), campaign, world)
        async with self.reading(campaign_id) as sitting:
            return Snapshot(sitting.now, sitting.dice, sitting.campaign, sitting.world)

    @asynccontextmanager
    async def holding(self, campaign_id: int) -> AsyncIterator[Snapshot]:
        """Nothing else changes this campaign meanwhile, while every other campaign carries on.

        Slow rules run here, and their outcome is then saved with `writing`.
        """
        async with self._locks.setdefault(campaign_id, asyncio.Lock()):
            yield await self.snapshot(campaign_id)

    @asynccontextmanager
    async def writing(self, held: Snapshot) -> AsyncIterator[Sitting]:
        """Once, inside `holding`. An exception, a Refusal included, rolls everything back."""
        async with self.database.write() as db:
            sitting = Sitting(held.now, held.dice, held.campaign, held.world, db)
            yield sitting
            if sitting.campaign != held.campaign:
                await campaigns.save(db, sitting.campaign)
        self._remember(sitting)

    @asynccontextmanager
    async def changing(self, campaign_id: int) -> AsyncIterator[Sitting]:
        async with self.holding(campaign_id) as held, self.writing(held) as sitting:
            yield sitting

    async def sit(self, db: AsyncConnection, campaign: Campaign) -> Sitting:
        if (world := self._cached(campaign)) is None:
            world = await worlds.load(db, campaign.id)
        return Sitting(self.now(), self._dice(campaign.secret), campaign, world, db)

    def blank(self, campaign: Campaign) -> Snapshot:
        """A campaign that has not begun."""
        return Snapshot(self.now(), self._dice(campaign.secret), campaign, World(rules=RULES))

    def _cached(self, campaign: Campaign) -> World | None:
        revision, world = self._worlds.get(campaign.id, (None, None))
        return world if revision == campaign.revision else None

    def forget(self, campaign_id: int) -> None:
        self._worlds.pop(campaign_id, None)

    def _remember(self, sitting: Sitting) -> None:
        self._worlds[sitting.campaign.id] = sitting.campaign.revision, sitting.world
