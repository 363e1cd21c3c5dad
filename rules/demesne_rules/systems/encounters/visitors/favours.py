"""Effects that wait for a later check. They queue."""

from typing import Literal

from pydantic import Field

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.model import CourtEntity
from demesne_rules.engine.words.text import capital
from demesne_rules.engine.world import World
from demesne_rules.realm.incidents.effects import Effect

FavourKind = Literal["bard", "diplomat", "trade access"]

SURE_OF_A_VISIT: tuple[FavourKind, ...] = ("bard", "trade access")

EFFECTS: dict[FavourKind, str] = {
    "bard": "the next civilized check brings two visitors, and you choose one",
    "diplomat": "the next wilderness report is rolled twice, and you choose one",
    "trade access": "the next civilized check is sure to bring a visitor",
}


class Favours(CourtEntity, tag="encounters.favours"):
    queue: tuple[FavourKind, ...] = Field(min_length=1)


class Favour(Effect, tag="encounters.favour"):
    in_ledger = False
    kind: FavourKind

    @property
    def in_short(self) -> str:
        return capital(self.kind)

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Change]:
        owe_favour(game, domain, self.kind)
        return []


def favours_of(world: World, domain: DomainId) -> tuple[FavourKind, ...]:
    favours = world.find(Favours, domain)
    return favours.queue if favours else ()


def owe_favour(game: Game, domain: DomainId, kind: FavourKind) -> None:
    game.put(Favours(domain=domain, queue=(*favours_of(game, domain), kind)))


def use_favour(game: Game, domain: DomainId, *kinds: FavourKind) -> FavourKind | None:
    """Spend the oldest favour of these kinds, if there is one."""
    owed = favours_of(game, domain)
    for place, kind in enumerate(owed):
        if kind in kinds:
            queue = owed[:place] + owed[place + 1 :]
            game.set(Favours, domain, Favours(domain=domain, queue=queue) if queue else None)
            return kind
    return None
