"""Moving against a domain's own people in arms, whichever system has raised them."""

from abc import abstractmethod
from collections.abc import Callable

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.system import Slot
from demesne_rules.engine.words.text import Words
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.incidents.sorties import Quarry, send_troops
from demesne_rules.realm.land.hexes import Hex, move_people
from demesne_rules.realm.military.combat.sides import Side, band_of
from demesne_rules.realm.military.combat.tables import WarTables


class Uprising(Quarry):
    @abstractmethod
    def name(self, world: World) -> str:
        """To follow “moves against”."""

    @abstractmethod
    def put_to_the_dm(self, game: Game, plan: str) -> None: ...

    @abstractmethod
    def homes(self, world: World) -> list[Hex]:
        """The land whose people have risen."""

    def count_the_dead(self, game: Game, dead: int) -> None:
        move_people(game, self.homes(game), -dead, "Fell in arms against their ruler")


UPRISINGS = Slot[Callable[[World, DomainId, str | None], Uprising | None]]()
"""The system's uprising against a domain, if it has one, in the region that was typed."""


def people_in_arms(world: World, name: str, heads: int) -> Side:
    tables = world.tables(WarTables)
    return band_of(name, heads, tables.foes.rebel, tables.morale.rebels)


class Suppress(RulerOrder, tag="suppress"):
    """By force of arms, or else by a plan on which the DM rules."""

    region: str | None = None
    plan: Words = ""

    def rule(self, game: Game, domain: Domain) -> str:
        found = (find(game, domain.id, self.region) for find in game.provided(UPRISINGS))
        if (uprising := next(filter(None, found), None)) is None:
            raise Refusal(f"No region of {domain.name} is in revolt.")
        summary = f"{domain.name} moves against {uprising.name(game)}."
        if self.plan:
            uprising.put_to_the_dm(game, self.plan)
            return f"{summary} The DM will rule on it."
        send_troops(game, uprising)
        return summary
