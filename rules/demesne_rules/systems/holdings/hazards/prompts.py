"""Drawing from the prompt tables like a deck, so that a domain sees no repeat until it is out."""

from collections.abc import Sequence
from typing import TypeVar

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import Entity
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.systems.holdings.forts.forts import guarded_land, own_fort, place_of

T = TypeVar("T")


class Deck(Entity, tag="holdings.deck"):
    id: str
    drawn: tuple[int, ...] = ()

    @property
    def key(self) -> str:
        return self.id


def draw(game: Game, domain: DomainId, name: str, cards: Sequence[T]) -> T:
    key = f"{domain}/{name}"
    deck = game.find(Deck, key) or Deck(id=key)
    drawn = deck.drawn if len(deck.drawn) < len(cards) else deck.drawn[-1:]
    left = [number for number in range(len(cards)) if number not in drawn]
    number = game.pick(left, f"holdings.{name}", domain)
    game.put(deck.with_(drawn=(*drawn, number)))
    return cards[number]


def draw_scene(game: Game, domain: DomainId, at: HexId) -> tuple[Hex, dict[str, str]]:
    """A hex that the fort or building site guards, and the slots {fort} and {place}."""
    fort = own_fort(game, domain, at)
    hexes = guarded_land(game, fort) if fort else [game.get(Hex, at)]
    hex_ = game.pick(hexes, "holdings.place", at)
    return hex_, {"fort": fort.spoken if fort else "the builders' camp", "place": place_of(hex_)}
