"""Opening a campaign, to read it or to change it."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from cachetools import LRUCache
from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.storage import campaigns, worlds
from demesne_bot.storage.campaigns import Campaign as Campaign
from demesne_bot.storage.database import Database
from demesne_rules.core.dice import DiceSource
from demesne_rules.core.world import World

_CACHED_WORLDS = 256


@dataclass
class Sitting:
    """One transaction on one campaign. Assign to `campaign` and `world` as they change."""

    db: AsyncConnection
    now: datetime
    dice: DiceSource
    campaign: Campaign
    world: World


class Store:
    def __init__(
        self, path: Path, now: Callable[[], datetime], dice: Callable[[str], DiceSource]
    ) -> None:
        self.database = Database(path)
        self.now = now
        self._dice = dice
        self._worlds: LRUCache[int, tuple[int, World]] = LRUCache(_CACHED_WORLDS)

    @asynccontextmanager
    async def reading(self, campaign_id: int) -> AsyncIterator[Sitting]:
        async with self.database.read() as db:
            sitting = await self.sit(db, await campaigns.get(db, campaign_id))
            self._remember(sitting)
            yield sitting

    @asynccontextmanager
    async def changing(self, campaign_id: int) -> AsyncIterator[Sitting]:
        """An exception, a Refusal included, rolls everything back."""
        async with self.database.write() as db:
            campaign = await campaigns.get(db, campaign_id)
            sitting = await self.sit(db, campaign)
            yield sitting
            if sitting.campaign != campaign:
                await campaigns.save(db, sitting.campaign)
        self._remember(sitting)

    async def sit(self, db: AsyncConnection, campaign: Campaign) -> Sitting:
        revision, world = self._worlds.get(campaign.id, (None, None))
        if world is None or revision != campaign.revision:
            world = await worlds.load(db, campaign.id)
        return Sitting(db, self.now(), self._dice(campaign.secret), campaign, world)

    def _remember(self, sitting: Sitting) -> None:
        self._worlds[sitting.campaign.id] = sitting.campaign.revision, sitting.world
