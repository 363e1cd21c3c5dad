"""Deciding a map's import once, for both its preview and its confirmation."""

from collections.abc import Callable
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from demesne_bot.storage.tables import drafts
from demesne_bot.storage.tables.campaigns import Campaign
from demesne_bot.storage.tables.drafts import Draft
from demesne_rules.campaign.map_import import ImportMap
from demesne_rules.engine.audience import Actor
from demesne_rules.engine.orders import Order
from demesne_rules.engine.world import World

T = TypeVar("T")


class Asked(NamedTuple):
    campaign: Campaign
    world: World
    """It equals only itself, so any order given meanwhile makes this another question."""
    actor: Actor
    order: Order


class Previews(Generic[T]):
    """One can take 150 MB, so the bot keeps only its latest. Others are decided again."""

    def __init__(self) -> None:
        self._latest: tuple[Asked, Callable[[], T]] | None = None
        self._written: tuple[str, Draft] | None = None

    def write(self, draft: Draft) -> str:
        body = draft.model_dump_json()
        if isinstance(draft.order, ImportMap):
            self._written = body, draft
        return body

    def read(self, body: str) -> Draft:
        written = self._written
        return written[1] if written and written[0] == body else drafts.read(body)

    def keep(self, asked: Asked, finish: Callable[[], T]) -> None:
        """`finish` does what is left to do before it can be saved."""
        self._latest = asked, cache(finish)

    def get_ready(self, campaign_id: int) -> None:
        if (latest := self._latest) and latest[0].campaign.id == campaign_id:
            latest[1]()

    def take(self, asked: Asked) -> Callable[[], T] | None:
        latest = self._latest
        self.forget()
        return latest[1] if latest and latest[0] == asked else None

    def forget(self) -> None:
        self._latest = self._written = None
