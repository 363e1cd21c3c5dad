"""Trying the real rules out, for forecasts, quotes and odds."""

from collections.abc import Iterable

from demesne_rules.engine.audience import REFEREE, Actor
from demesne_rules.engine.dice import Address
from demesne_rules.engine.game import Game
from demesne_rules.engine.shelf import Shelf
from demesne_rules.engine.world import E, World


class _MiddlingDice:
    def faces(self, address: Address, number: int, sides: int) -> tuple[int, ...]:
        return (sides // 2 + 1,) * number


class Sandbox(Game):
    """A game that is thrown away. It never has the campaign's dice: each falls just above half.

    Made from a view, it has no secrets either.
    """

    def __init__(self, world: World, actor: Actor = REFEREE, *, listening: bool = False) -> None:
        super().__init__(world, actor, _MiddlingDice(), listening=listening)

    def suppose(self, kind: type[E], entities: Iterable[E]) -> None:
        """These are all that there are of that kind, as if they always had been."""
        self._shelves[kind] = Shelf({entity.key: entity for entity in entities})

    def new_id(self) -> str:
        """A view hides how many have been handed out, so its own must not be like any of them."""
        return f"~{super().new_id()}"
