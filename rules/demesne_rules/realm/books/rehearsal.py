"""Playing ahead for one domain, on what its court knows."""

from typing import cast

from demesne_rules.engine.audience import REFEREE, DomainId, court
from demesne_rules.engine.dice import Address
from demesne_rules.engine.game import Game
from demesne_rules.engine.world import E, World
from demesne_rules.realm.domains.domains import Domain


class _MiddlingDice:
    def faces(self, address: Address, number: int, sides: int) -> tuple[int, ...]:
        return (sides // 2 + 1,) * number


class Rehearsal(Game):
    """A game that is thrown away. It has neither the campaign's secrets nor its dice.

    A step of the turn that runs for every domain finds only this one.
    """

    def __init__(self, world: World, domain: DomainId) -> None:
        super().__init__(world.seen_by(court(domain)), REFEREE, _MiddlingDice(), listening=False)
        self._domain = domain

    def all(self, kind: type[E]) -> list[E]:
        if kind is Domain:
            return cast(list[E], [self.get(Domain, self._domain)])
        return super().all(kind)
