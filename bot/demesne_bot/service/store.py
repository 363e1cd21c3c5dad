"""Opening a campaign, to read it or to change it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache
from sqlalchemy.exc import OperationalError
from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.heavy.sharing import giving_way, right_of_way
from demesne_bot.service.previews import Previews
from demesne_bot.storage.database import Database
from demesne_bot.storage.tables import campaigns, worlds
from demesne_bot.storage.tables.campaigns import Campaign as Campaign
from demesne_bot.storage.tables.campaigns import Gone as Gone
from demesne_bot.storage.tables.journal import Entry
from demesne_rules.campaign.rules import RULES
from demesne_rules.engine.dice import DiceSource
from demesne_rules.engine.world import World

T = TypeVar("T")

_CACHED_ENTITIES = 60_000
"""About 80 MB. A larger world is kept too, alone."""
_CHRONICLES = 1000
_LARGE = 6_000
"""Larger worlds are cached apart, or one server's would push out every other."""
_OVERHEAD = 300
"""What a world's shelves, indexes and remembered wordings weigh, in entities."""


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
    behind: bool = False
    """It has left rows in the backlog."""


def _weight(kept: tuple[int, World]) -> int:
    return min(kept[1].size + _OVERHEAD, _CACHED_ENTITIES)


class Store:
    def __init__(
        self, path: Path, now: Callable[[], datetime], dice: Callable[[str], DiceSource]
    ) -> None:
        self.database = Database(path)
        self.now = now
        self.previews: Previews[Any] = Previews()
        self.chronicled: LRUCache[int, tuple[Entry, int]] = LRUCache(_CHRONICLES)
        """How many reports a campaign's chronicle had by an entry that is beyond undo."""
        self._dice = dice
        self._worlds: LRUCache[int, tuple[int, World]] = LRUCache(_CACHED_ENTITIES, _weight)
        self._large_worlds: LRUCache[int, tuple[int, World]] = LRUCache(_CACHED_ENTITIES, _weight)
        self._servers: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._catching_up: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def work(self, campaign: Campaign, job: Callable[[], T]) -> T:
        """For what takes seconds on a large map. A server has one of the threads at a time."""
        async with self._turn_of(campaign):
            with right_of_way():
                return await asyncio.to_thread(giving_way, job)

    def _turn_of(self, campaign: Campaign) -> asyncio.Lock:
        return self._servers.setdefault(campaign.guild_id, asyncio.Lock())

    @asynccontextmanager
    async def reading(self, campaign_id: int) -> AsyncIterator[Sitting]:
        with right_of_way():
            if self._kept(campaign_id) is None:
                await self.snapshot(campaign_id)
            async with self._sitting(campaign_id) as sitting:
                yield sitting

    @asynccontextmanager
    async def _sitting(self, campaign_id: int) -> AsyncIterator[Sitting]:
        while True:
            async with self.database.read() as db:
                campaign = await campaigns.get(db, campaign_id)
                if not campaign.behind:
                    sitting = self.seat(db, campaign, await self._world(db, campaign))
                    self._remember(sitting)
                    yield sitting
                    return
            await self._catch_up(campaign_id)

    async def _world(self, db: AsyncConnection, campaign: Campaign) -> World:
        if (world := self._cached(campaign)) is not None:
            return world
        stored = await worlds.load(db, campaign.id)
        return await asyncio.to_thread(giving_way, partial(World, stored, RULES))

    async def _catch_up(self, campaign_id: int) -> None:
        """However many wait for it, it takes one place in the queue of writers."""
        async with self._catching_up.setdefault(campaign_id, asyncio.Lock()):
            await self.database.catch_up(campaign_id)

    async def snapshot(self, campaign_id: int) -> Snapshot:
        async with self.database.glance() as db:
            campaign = await campaigns.get(db, campaign_id)
        if not campaign.behind and (world := self._cached(campaign)) is not None:
            return Snapshot(self.now(), self._dice(campaign.secret), campaign, world)
        # All who ask while it is being loaded then find it in the cache.
        async with self._turn_of(campaign), self._sitting(campaign_id) as sitting:
            return Snapshot(sitting.now, sitting.dice, sitting.campaign, sitting.world)

    @asynccontextmanager
    async def holding(self, campaign_id: int) -> AsyncIterator[Snapshot]:
        """Nothing else changes this campaign meanwhile, while every other campaign carries on.

        Slow rules run here, and their outcome is then saved with `writing`.
        """
        async with self._locks.setdefault(campaign_id, asyncio.Lock()):
            with right_of_way():
                yield await self.snapshot(campaign_id)

    @asynccontextmanager
    async def writing(self, held: Snapshot) -> AsyncIterator[Sitting]:
        """Once, inside `holding`. An exception, a Refusal included, rolls everything back."""
        async with self.database.write() as db:
            sitting = Sitting(held.now, held.dice, held.campaign, held.world, db)
            yield sitting
            await campaigns.save_changes(db, held.campaign, sitting.campaign)
        await self.settle(sitting)

    async def settle(self, sitting: Sitting) -> None:
        """Once its transaction is committed."""
        self._remember(sitting)
        if sitting.behind:
            # The change is saved, even if the disk is now full. Its next reader will try again.
            with suppress(OperationalError):
                await self._catch_up(sitting.campaign.id)

    @asynccontextmanager
    async def changing(self, campaign_id: int) -> AsyncIterator[Sitting]:
        async with self.holding(campaign_id) as held, self.writing(held) as sitting:
            yield sitting

    def seat(self, db: AsyncConnection, campaign: Campaign, world: World) -> Sitting:
        return Sitting(self.now(), self._dice(campaign.secret), campaign, world, db)

    def blank(self, campaign: Campaign) -> Snapshot:
        """A campaign that has not begun."""
        return Snapshot(self.now(), self._dice(campaign.secret), campaign, World(rules=RULES))

    def _kept(self, campaign_id: int) -> tuple[int, World] | None:
        return self._worlds.get(campaign_id) or self._large_worlds.get(campaign_id)

    def _cached(self, campaign: Campaign) -> World | None:
        revision, world = self._kept(campaign.id) or (None, None)
        return world if revision == campaign.revision else None

    def forget(self, campaign_id: int) -> None:
        self._worlds.pop(campaign_id, None)
        self._large_worlds.pop(campaign_id, None)

    def _remember(self, sitting: Sitting) -> None:
        if self._cached(sitting.campaign) is sitting.world:
            return
        self.forget(sitting.campaign.id)
        cache = self._large_worlds if sitting.world.size > _LARGE else self._worlds
        cache[sitting.campaign.id] = sitting.campaign.revision, sitting.world
