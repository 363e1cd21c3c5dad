"""One tap on the panel. Nothing is remembered between taps: each brings all that it needs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import TypeVar

from demesne_bot.render.screens import Button
from demesne_bot.service.store import Snapshot, Store
from demesne_rules.engine.audience import EVERYONE, Actor, court
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, ruled_domain

T = TypeVar("T")

HOME = Button("Home", "main")
BACK = Button("Back", "main")


def key_of(*parts: object) -> str:
    """Names and orders do not fit in a control's id."""
    return sha256(repr(parts).encode()).hexdigest()[:10]


@dataclass(frozen=True)
class Visit:
    store: Store
    at: Snapshot
    actor: Actor
    place: str
    """The key of the domain whose panel it is. Empty for the DM's, or before one is chosen."""
    token: str
    """Of the screen that was tapped. The journal takes a token once, so a second tap is idle."""

    @property
    def world(self) -> World:
        return self.at.world

    @property
    def campaign_id(self) -> int:
        return self.at.campaign.id

    @cached_property
    def domain(self) -> Domain:
        """Refuses anyone who may not act for it now, whatever they once could."""
        public = self.world.seen_by(EVERYONE)
        for domain in public.all(Domain):
            if key_of(domain.id) == self.place:
                return ruled_domain(public, self.actor, domain.name)
        raise Refusal("That domain is no more. Type /home.")

    @property
    def view(self) -> World:
        return self.world.seen_by(court(self.domain.id))

    async def work(self, job: Callable[[], T]) -> T:
        return await self.store.work(self.at.campaign, job)
