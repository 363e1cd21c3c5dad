"""Who fights: the two sides as they stand, and the ground between them."""

from abc import abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, Self

from pydantic import NonNegativeInt, PositiveInt

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import Frozen, Packed, Tagged
from demesne_rules.engine.system import System
from demesne_rules.engine.world import World
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Terrain
from demesne_rules.realm.military.combat.tables import WallKind, WarTables
from demesne_rules.realm.military.forces import HORSE, Arm, Force, by_arm


class Contingent(Frozen):
    """Those of one arm in one force, or creatures or rebels of one kind."""

    name: str
    heads: PositiveInt
    each: Fraction
    """The strength of one, in this fight."""
    morale: NonNegativeInt
    force: str | None = None
    arm: Arm | None = None

    @property
    def strength(self) -> Fraction:
        return self.heads * self.each


class Might(NamedTuple):
    """All of a side that its odds depend on, in whole numbers, since fractions are slow."""

    parts: int = 0
    parts_in_one: int = 1
    spirit: int = 0
    """Each part of its strength, times the morale of those whose part it is."""
    hungry: bool = False

    def joined_by(self, heads: int, each: Fraction | int, morale: int) -> "Might":
        numerator, denominator = each.as_integer_ratio()
        more = heads * numerator * self.parts_in_one
        return Might(
            self.parts * denominator + more,
            self.parts_in_one * denominator,
            self.spirit * denominator + more * morale,
            self.hungry,
        )

    def beside(self, other: "Might") -> tuple[int, int]:
        """The two strengths, in the same parts."""
        return self.parts * other.parts_in_one, other.parts * self.parts_in_one

    @property
    def strength(self) -> Fraction:
        return Fraction(self.parts, self.parts_in_one)

    @property
    def morale(self) -> int:
        """The mean by strength, rounded down."""
        return self.spirit // self.parts if self.parts else 0


class Side(Frozen):
    domain: DomainId | None
    """Whose banner leads it. None for monsters and rebels."""
    contingents: tuple[Contingent, ...]
    hungry: bool = False

    @property
    def heads(self) -> int:
        return sum(each.heads for each in self.contingents)

    @property
    def strength(self) -> Fraction:
        return self.might.strength

    @property
    def morale(self) -> int:
        return self.might.morale

    @property
    def might(self) -> Might:
        might = Might(hungry=self.hungry)
        for each in self.contingents:
            might = might.joined_by(each.heads, each.each, each.morale)
        return might

    @property
    def forces(self) -> list[str]:
        return list(dict.fromkeys(each.force for each in self.contingents if each.force))


class Stakes(Tagged):
    """What hangs on a fight besides its troops, such as a lair, a revolt or a town's gates."""

    @abstractmethod
    def decided(self, game: Game, fight: "Fight", *, attacker_won: bool) -> None:
        """Called once losses and morale are in the books."""

    def belongs_to(self, system: System) -> bool:
        """If so, switching that system off closes a waiting fight."""
        return type(self) in system.kinds

    def count_the_dead(self, game: Game, dead: int) -> None:
        """The defenders', whoever won. For those that are no force, but somebody's people."""

    def thinned(self, game: Game, losses: Sequence[int]) -> Self:
        """The defenders have held, at this cost to each contingent. For those that are no force."""
        return self

    def stands(self, world: World) -> bool:
        """Whether there is still something to fight for. If not, a waiting fight is closed."""
        return True

    def called_off(self, game: Game, fight: "Fight") -> None:
        """The DM has ruled that there is no fight, or its cause or one of its sides has gone."""


class Fight(Frozen):
    hex: HexId
    terrain: Terrain
    attacker: Side
    defender: Side
    walls: WallKind | None = None
    """Given only for an assault."""
    plan: int = 0
    """What the DM gives the attacker for the rulers' plans."""
    stakes: Packed[Stakes] | None = None

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.attacker, self.defender

    @property
    def is_between_domains(self) -> bool:
        return all(side.domain for side in self.sides)


class BattleDecided(NamedTuple):
    """A signal, sent once the losses are in the books and the loser has fallen back."""

    fight: Fight
    attacker_won: bool


def side_of(
    world: World, forces: Sequence[Force], *, assault: bool = False, on_walls: bool = False
) -> Side:
    """The first force leads. Wagons do not fight."""
    tables = world.tables(WarTables)

    def each(arm: Arm) -> Fraction:
        if on_walls and arm is Arm.ARCHERS:
            return tables.assault.archer_on_walls
        if (assault or on_walls) and arm in HORSE:
            return tables.strength[arm] * tables.assault.horse_share
        return tables.strength[arm]

    contingents = tuple(
        Contingent(
            name=force.name,
            heads=heads,
            each=each(arm),
            morale=force.morale,
            force=force.id,
            arm=arm,
        )
        for force in forces
        for arm, heads in by_arm(force.units).items()
    )
    hungry = any(force.hungry_days for force in forces)
    return Side(domain=forces[0].domain, contingents=contingents, hungry=hungry)


def band_of(name: str, heads: int, each: Fraction, morale: int) -> Side:
    """Monsters or rebels."""
    return Side(
        domain=None, contingents=(Contingent(name=name, heads=heads, each=each, morale=morale),)
    )
